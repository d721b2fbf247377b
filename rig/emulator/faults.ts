import { InputError } from '../common/errors.ts';
import { listed, quoted } from '../common/text.ts';
import { parseDurationUs } from '../profile/duration.ts';
import { channelOf, pinName } from '../probe/model.ts';
import { wiredChannels, type Wiring } from '../probe/wiring.ts';

export type WireFault =
  | { kind: 'missing' | 'chatter' | 'slow-rise' | 'marginal-high'; pin: number }
  | { kind: 'swap'; pin: number; otherPin: number }
  | { kind: 'no-power' | 'no-gnd' | 'reset' };

export type Direction = 'to-host' | 'to-probe';

export type LinkFault =
  | { kind: 'unplug' | 'reboot' | 'junk' | 'console-unplug' | 'console-reset' | 'console-no-reset' }
  | { kind: 'corrupt' | 'drop'; direction: Direction; bytes: number }
  | { kind: 'stall'; forUs: number };

/**
 * Times count from the first opening of the probe's port. Without `afterUs`, a fault is there from the
 * start, and without `untilUs` it stays.
 */
export type Fault = (WireFault | LinkFault) & { afterUs?: number; untilUs?: number };

/** How long a bumped reset button is down. */
const BUMP_US = 100_000;

const WIRE_FORMS: Record<WireFault['kind'], string> = {
  missing: 'missing:PIN',
  swap: 'swap:PIN,PIN',
  'no-power': 'no-power',
  'no-gnd': 'no-gnd',
  'marginal-high': 'marginal-high:PIN',
  'slow-rise': 'slow-rise:PIN',
  chatter: 'chatter:PIN',
  reset: 'reset',
};

export const isWireFault = (fault: Fault): fault is Fault & WireFault => fault.kind in WIRE_FORMS;

const FORMS: Record<Fault['kind'], string> = {
  ...WIRE_FORMS,
  unplug: 'unplug',
  reboot: 'reboot',
  junk: 'junk',
  corrupt: 'corrupt[:to-host|to-probe[,BYTES]]',
  drop: 'drop[:to-host|to-probe[,BYTES]]',
  stall: 'stall[:DURATION]',
  'console-unplug': 'console-unplug',
  'console-reset': 'console-reset',
  'console-no-reset': 'console-no-reset',
};

/** Undefined if the values are not those that the kind takes. */
function withValues(kind: Fault['kind'], values: string[], wiring: Wiring): Fault | undefined {
  const [pin, otherPin] = values.map((value) =>
    wiredChannels(wiring).find((wired) => wired === channelOf(wiring.probe, value)),
  );
  switch (kind) {
    case 'missing':
    case 'chatter':
    case 'slow-rise':
    case 'marginal-high':
      return values.length === 1 && pin ? { kind, pin } : undefined;
    case 'swap':
      return values.length === 2 && pin && otherPin && pin !== otherPin
        ? { kind, pin, otherPin }
        : undefined;
    case 'corrupt':
    case 'drop': {
      const [direction = 'to-host', bytes = '1', extra] = values;
      if (direction !== 'to-host' && direction !== 'to-probe') return undefined;
      return /^[1-9]\d{0,3}$/.test(bytes) && !extra
        ? { kind, direction, bytes: Number(bytes) }
        : undefined;
    }
    case 'stall': {
      const forUs = values.length === 0 ? Infinity : parseDurationUs(values.join());
      return forUs ? { kind, forUs } : undefined;
    }
    default:
      return values.length === 0 ? { kind } : undefined;
  }
}

/** Reads `KIND[:VALUES][@TIME[-TIME]]`, such as `swap:A0,A1` or `missing:A0@10s-12s`. Pins are the probe's. */
export function parseFault(text: string, wiring: Wiring): Fault {
  const refuse = (reason: string): InputError =>
    new InputError(`--fault ${quoted(text)}: ${reason}`);
  const [, name = '', values, time] =
    /^([^:@]*)(?::([^@]*))?(?:@(.*))?$/s.exec(text.toLowerCase()) ?? [];
  const kinds = Object.keys(FORMS) as Fault['kind'][];
  const kind = kinds.find((known) => known === name.trim());
  if (!kind) throw refuse(`the faults are ${listed(kinds)}`);

  const fault = withValues(kind, values?.split(',').map((value) => value.trim()) ?? [], wiring);
  if (!fault) {
    const pins = listed(
      wiredChannels(wiring).map((pin) => pinName(wiring.probe, pin)),
      'or',
    );
    throw refuse(
      `write ${FORMS[kind]}${FORMS[kind].includes('PIN') ? `, where a PIN is ${pins}` : ''}`,
    );
  }
  if (time === undefined) return fault;
  const times = time.split(/-|\.\./).map(parseDurationUs);
  const [afterUs, untilUs] = times;
  if (afterUs === undefined || times.includes(undefined) || times.length > 2)
    throw refuse('after the @ comes a time with its unit, such as 10s, or a span, such as 10s-12s');
  if (untilUs === undefined)
    return { ...fault, afterUs, ...(kind === 'reset' && { untilUs: afterUs + BUMP_US }) };
  if (!isWireFault(fault)) throw refuse(`only ${listed(Object.keys(WIRE_FORMS))} can end`);
  if (untilUs <= afterUs) throw refuse('it must end after it begins');
  return { ...fault, afterUs, untilUs };
}
