import type { EventOf } from './events.ts';

/** A true duration is a raw one times `scale`, give or take the fraction `scaleError`. */
export interface ClockFit {
  scale: number;
  scaleError: number;
}

type Ping = Pick<EventOf<'ping'>, 'us' | 'sentUs' | 'receivedUs'>;

/** The host's own crystal, and how far a resonator's rate wanders as it warms. */
const WANDER = 0.0001;
/** Every pair of pings is compared, so a long run keeps only so many. */
const MOST_PINGS = 1000;

/**
 * Fits the bench's clock to the host's. Between any two pings, the host's clock moved at least from
 * the first's answer to the second's question, and at most from the first's question to the second's
 * answer. The fit is the range of rates that no pair rules out, so a slow round trip can widen it
 * but never bias it. Where no steady rate fits, only the nominal error holds.
 */
export function fitClock(pings: readonly Ping[], nominalError: number): ClockFit {
  const kept = quickest(pings.toSorted((a, b) => a.us - b.us));
  let [low, high] = [0, Infinity];
  kept.forEach((later, index) => {
    for (const earlier of kept.slice(0, index)) {
      const rawUs = later.us - earlier.us;
      if (rawUs === 0) continue;
      low = Math.max(low, (later.sentUs - earlier.receivedUs) / rawUs - WANDER);
      high = Math.min(high, (later.receivedUs - earlier.sentUs) / rawUs + WANDER);
    }
  });
  const [least, most] = [1 / (1 + nominalError), 1 / (1 - nominalError)];
  if (low > high) return { scale: 1, scaleError: most - 1 };
  // A steady rate that no resonator should have: either clock may be the wrong one.
  if (low > most || high < least) return { scale: 1, scaleError: Math.max(high - 1, 1 - low) };
  if (high - low > most - least) [low, high] = [Math.max(low, least), Math.min(high, most)];
  return { scale: (low + high) / 2, scaleError: (high - low) / (low + high) };
}

/** The quickest round trip of each stretch, if there are too many. */
function quickest(pings: Ping[]): Ping[] {
  const stretch = Math.ceil(pings.length / MOST_PINGS);
  const tripUs = ({ sentUs, receivedUs }: Ping): number => receivedUs - sentUs;
  const kept: Ping[] = [];
  for (let start = 0; start < pings.length; start += stretch) {
    const candidates = pings.slice(start, start + stretch);
    kept.push(candidates.reduce((best, ping) => (tripUs(ping) < tripUs(best) ? ping : best)));
  }
  return kept;
}
