// A sketch that asked for a device which the bench lacks is never failed for what followed.
import { printable } from '../common/text.ts';
import { hex } from '../parts/fields.ts';
import { partOf } from '../parts/parts.ts';
import type { Profile } from '../profile/profile.ts';
import { pinNameOf } from '../profile/signal.ts';
import type { EventOf, TraceEvent } from '../trace/events.ts';
import { eventsOf } from '../trace/trace.ts';
import type { Draft } from './draft.ts';
import { inSource } from './phrases.ts';
import { groupOf } from './result.ts';

type Call = EventOf<'i2c'>;

/** A sketch that calls this many addresses is looking round, and wants none of them in particular. */
const SCAN_ADDRESSES = 16;
/** A driver tries a part's other addresses within this time of its right one. */
const SEARCH_US = 100_000;

/** What usually answers at an address, in the kits that courses use. */
const USUAL: [name: string, ...addresses: number[]][] = [
  ['a BMM150 compass', 0x10],
  ['a compass', 0x1c, 0x1e],
  ['a BH1750 light sensor', 0x23],
  ["an LCD's backpack", 0x27, 0x3f],
  ['a distance or colour sensor', 0x29],
  ['an AHT20 humidity sensor', 0x38],
  ['an APDS9960 gesture sensor', 0x39],
  ['an OLED', 0x3c, 0x3d],
  ['a humidity sensor', 0x44, 0x5f],
  ['a thermometer or an ADS1115', 0x48],
  ['an EEPROM', 0x50],
  ['an accelerometer', 0x18, 0x1d, 0x53],
  ['a pressure sensor', 0x5c, 0x76, 0x77],
  ['a motion sensor or a clock', 0x68],
  ['a motion sensor', 0x69, 0x6a, 0x6b],
];

/** The calls of one power-up that got no answer, and were no search for a part that is there. */
function unansweredAmong(calls: Call[], { signals }: Profile): Call[] {
  const [answered, unanswered] = [
    calls.filter(({ signal }) => signal),
    calls.filter(({ signal }) => !signal),
  ];
  if (unanswered.length >= SCAN_ADDRESSES) return answered.length > 0 ? [] : unanswered.slice(0, 1);
  const isSearch = (call: Call, found: Call): boolean => {
    const signal = signals.find(({ name }) => name === found.signal);
    const isOwn = signal && partOf(signal).addresses?.includes(call.address);
    return isOwn === true && Math.abs(found.us - call.us) <= SEARCH_US;
  };
  return unanswered.filter((call) => !answered.some((found) => isSearch(call, found)));
}

/** `isScan`: it stands for a call of every address. */
export function unansweredIn(
  events: TraceEvent[],
  profile: Profile,
): (Call & { isScan: boolean })[] {
  const powerUps: Call[][] = [[]];
  for (const event of events) {
    if (event.type === 'reset' && !event.isRestart) powerUps.push([]);
    if (event.type === 'i2c') powerUps.at(-1)?.push(event);
  }
  return powerUps.flatMap((calls) =>
    unansweredAmong(calls, profile).map((call) => ({
      ...call,
      isScan: calls.length >= SCAN_ADDRESSES,
    })),
  );
}

/** The first thing that the sketch asked for and the bench lacks, as a sentence. */
export function firstLack(
  events: TraceEvent[],
  profile: Profile,
): { us: number; text: string } | undefined {
  const { board } = profile;
  const devices = unansweredIn(events, profile).map(({ address, sda, isScan, ...call }) => {
    const [usual] = USUAL.find(([, ...addresses]) => addresses.includes(address)) ?? [];
    const bus =
      sda === board.sensor?.sda
        ? "the board's own I2C bus"
        : `I2C (SDA on ${pinNameOf(board, sda)})`;
    const which = isScan ? 'any device' : `a device at ${hex(address)}`;
    return { ...call, what: `${which} on ${bus}${usual && !isScan ? `, usually ${usual}` : ''}` };
  });
  const [first] = [...devices, ...eventsOf(events, 'lacking')].sort((a, b) => a.us - b.us);
  if (!first) return undefined;
  const text = `The sketch${inSource(first)} asked for ${first.what}, which the virtual bench lacks.`;
  return { us: first.us, text: printable(text) };
}

export function unlessLacking(drafts: Draft[], events: TraceEvent[], profile: Profile): Draft[] {
  const lack = firstLack(events, profile);
  return drafts.map((draft) => {
    const follows =
      lack && groupOf(draft) !== 'build' && (draft.place?.toUs ?? Infinity) >= lack.us;
    if (!follows || (draft.status !== 'fail' && draft.doubt !== 'unseen')) return draft;
    const message = `${lack.text} What followed is not held against it.`;
    return {
      ...draft,
      status: 'inconclusive',
      doubt: 'unsupported',
      message,
      measurements: [],
      stall: undefined,
    };
  });
}
