import { RigError } from '../common/errors.ts';
import { median } from '../common/lists.ts';
import { logError } from '../common/log.ts';
import { Random } from '../common/random.ts';
import { listed } from '../common/text.ts';
import { connectProbe, type ProbeOptions } from '../probe/connect.ts';
import { pinName } from '../probe/model.ts';
import type { Probe, ProbeEvent } from '../probe/probe.ts';
import { loopbackWiring } from '../probe/wiring.ts';
import { fitClock } from '../trace/clock-fit.ts';
import type { EventOf } from '../trace/events.ts';
import { firmwareFinding } from './doctor.ts';
import { fault, type Finding, ok, unsure } from './finding.ts';

const [WAVEFORMS_PER_PIN, EDGES] = [4, 24];
/** As a bouncing button's, and slow enough that no pin is muted. */
const GAP_US = { least: 500, most: 3000 };
/** For a probe with no clock of its own. */
const SLOW_GAP_US = { least: 40_000, most: 50_000 };
const SETTLE_US = 60_000;
const CLOCK_US = 6e6;
/** Through 4.7 kΩ. */
const RISE_US = 2;

type Stamp = Extract<ProbeEvent, { type: 'edge' | 'played' }>;

interface Deviation {
  offUs: number;
  allowedUs: number;
}

/** Plays waveforms into one sense pin. With no `sensed`, the pin did not follow the line. */
async function exercise(
  probe: Probe,
  line: number,
  sense: number,
): Promise<{ played: Deviation[]; sensed?: Deviation[] }> {
  const random = new Random(sense);
  const { least, most } = probe.firmware.stock ? SLOW_GAP_US : GAP_US;
  await probe.watch([sense]);
  await probe.until(probe.earliestUs() + SETTLE_US);
  const played: Deviation[] = [];
  const sensed: Deviation[] = [];
  const stamps: Stamp[] = [];
  const unsubscribe = probe.subscribe((event) => {
    if (event.type === 'edge' || event.type === 'played') stamps.push(event);
  });
  let follows = true;
  for (let count = 0; count < WAVEFORMS_PER_PIN; count++) {
    let us = probe.earliestUs() + SETTLE_US;
    const askedUs = Array.from({ length: EDGES }, () => (us += random.between(least, most)));
    probe.play(line, askedUs);
    await probe.until(us + SETTLE_US);
    const taken = stamps.splice(0);
    const pulls = taken.filter(({ type }) => type === 'played');
    const edges = taken.filter(({ type }) => type === 'edge');
    // A waveform that a busy computer sent too late shows nothing of the probe.
    if (pulls.length === 0) continue;
    follows &&= edges.length === pulls.length;
    pulls.forEach((pull, at) => {
      const edge = edges[at] ?? pull;
      played.push({ offUs: Math.abs(pull.us - (askedUs[at] ?? 0)), allowedUs: probe.edgeErrorUs });
      sensed.push({
        offUs: Math.abs(edge.us - pull.us),
        allowedUs: edge.errorUs + pull.errorUs + RISE_US,
      });
    });
    if (pulls.length !== EDGES) played.push({ offUs: Infinity, allowedUs: probe.edgeErrorUs });
  }
  unsubscribe();
  return { played, sensed: follows ? sensed : undefined };
}

function judge(what: string, deviations: Deviation[]): Finding {
  const [worst] = deviations.toSorted((a, b) => b.offUs - b.allowedUs - (a.offUs - a.allowedUs));
  if (!worst) return unsure('timing', `${what}: none was played. Run again on a quieter computer.`);
  const offsUs = deviations.map(({ offUs }) => offUs);
  const [medianUs = 0, mostUs] = [median(offsUs), Math.max(...offsUs)];
  const furthest =
    mostUs === Infinity ? 'some were never played' : `the worst ${mostUs.toFixed(0)} µs`;
  const figures = `${what}, over ${offsUs.length}: the median is ${medianUs.toFixed(0)} µs off, and ${furthest}`;
  const bound = `${worst.allowedUs.toFixed(0)} µs`;
  return worst.offUs <= worst.allowedUs
    ? ok('timing', `${figures}; it states ${bound}.`)
    : fault(
        'timing',
        `${figures}, though it states ${bound}. Its verdicts on short times cannot be trusted.`,
      );
}

function judgeClock(pings: EventOf<'ping'>[], { clockError }: Probe): Finding {
  // The fit keeps within the tolerance that it is given, so it is given a wide one.
  const { scale, scaleError } = fitClock(pings, 0.1);
  const percent = (fraction: number): string => `${(100 * fraction).toFixed(2)} %`;
  const off = Math.abs(1 / scale - 1);
  const figures = `Its clock is ${percent(off)} ${scale < 1 ? 'fast' : 'slow'}, give or take ${percent(scaleError)}`;
  return off - scaleError <= clockError
    ? ok('timing', `${figures}; it states ${percent(clockError)}.`)
    : fault('timing', `${figures}, though it states ${percent(clockError)}. Use another probe.`);
}

async function* measure(probe: Probe): AsyncGenerator<Finding> {
  const { model } = probe.firmware;
  const {
    buttons: [line = 0],
    outputs: senses,
  } = loopbackWiring(model);
  const names = (pins: number[]): string => listed(pins.map((pin) => pinName(model, pin)));
  const pings: EventOf<'ping'>[] = [];
  probe.subscribe((event) => event.type === 'ping' && pings.push(event));
  const startUs = probe.seenUs;
  await probe.until(probe.earliestUs() + SETTLE_US);
  const how = `With no board wired, join ${names([line, ...senses])} on one row of a breadboard, and put 4.7 kΩ from that row to the probe's own 3.3 V pin.`;
  if (!probe.isHigh(line) || (await probe.testRise(line)) === 'absent')
    return yield fault(
      'buttons',
      `Nothing pulls ${names([line])} up, and the probe never does that itself. ${how}`,
    );

  const results = [];
  for (const sense of senses) results.push({ sense, ...(await exercise(probe, line, sense)) });
  const deaf = results.filter(({ sensed }) => !sensed).map(({ sense }) => sense);
  yield deaf.length > 0
    ? fault('outputs', `${names(deaf)} did not follow ${names([line])} edge for edge. ${how}`)
    : ok('outputs', `${names(senses)} follow ${names([line])}.`);
  yield judge(
    'Played edges against the times asked for',
    results.flatMap(({ played }) => played),
  );
  if (deaf.length < senses.length)
    yield judge(
      'Sensed edges against those played',
      results.flatMap(({ sensed = [] }) => sensed),
    );
  if (probe.firmware.stock) return;
  await probe.until(startUs + CLOCK_US);
  yield judgeClock(pings, probe);
}

/** Measures a probe that is wired to itself, against the bounds that it states. */
export async function* selfTest(options: ProbeOptions): AsyncGenerator<Finding> {
  let probe: Probe | undefined;
  try {
    probe = await connectProbe(options);
    yield firmwareFinding(probe.firmware);
    yield* measure(probe);
  } catch (error) {
    if (!(error instanceof RigError)) throw error;
    logError('testing the probe', error);
    yield fault('probe', error.message);
  } finally {
    await probe?.close();
  }
}
