// The workarounds that are worth trying for any lab. One is kept only if more checks pass with it.
import type { Signal } from '../../profile/signal.ts';
import type { EventOf } from '../../trace/events.ts';
import { eventsOf } from '../../trace/trace.ts';
import type { Facts } from './suspect.ts';
import type { Workaround } from './workarounds.ts';

/** `check` is the one that fails for it. */
export function consoleProposals(
  { run, source }: Facts,
  unheard: EventOf<'unheard'>[],
  check: string,
): Workaround[] {
  const { console } = run.profile;
  const made = { type: 'workaround', check } as const;
  const proposals: Workaround[] = eventsOf(source, 'port-wait')
    .filter(({ port }) => port === 'Serial')
    .map(({ file, line }) => ({ ...made, cause: 'waits-for-serial', usbHost: true, file, line }));
  if (!console) return proposals;
  const baudOn = (port: string): number | undefined =>
    eventsOf(source, 'serial-begin').findLast((begin) => begin.port === port)?.baud;
  const baudUsed = baudOn(console.port);
  // A board may crash at the first write to a port that is not open.
  const [crash] = eventsOf(source, 'halt');
  const isLost = unheard.some(({ port }) => port === console.port);
  const isAmiss = console.port === 'Serial1' ? baudUsed !== console.baud : baudUsed === undefined;
  if (isAmiss && (isLost || crash)) {
    const cause = baudUsed === undefined ? 'no-serial-begin' : 'wrong-baud';
    proposals.push({
      ...made,
      cause,
      openAtBaud: console.baud,
      baudUsed,
      file: crash?.file,
      line: crash?.line,
    });
  }
  const other = unheard.find(({ port }) => port !== console.port)?.port;
  if (other) {
    proposals.push({
      ...made,
      cause: 'wrong-serial-port',
      console: { port: other, baud: baudOn(other) ?? console.baud },
    });
  }
  return proposals;
}

/** The profile's signals, with the wires as the run had them. */
export function wiredSignals(signals: Signal[], workarounds: Workaround[]): Signal[] {
  const changes = workarounds.flatMap((each) => each.signals ?? []);
  return signals.map((signal) =>
    changes.reduce<Signal>(
      (now, change) => (change.name === signal.name ? { ...now, ...change } : now),
      signal,
    ),
  );
}

/** `checks` are those that fail for a mistake in the outputs, and in the buttons. */
export function pinProposals(
  { run, source }: Facts,
  checks: Record<'output' | 'button', string>,
): Workaround[] {
  const signals = wiredSignals(run.profile.signals, eventsOf(source, 'workaround'));
  const modes = new Map(eventsOf(source, 'pin-mode').map(({ pin, mode }) => [pin, mode]));
  const header = Object.values(run.profile.board.pins);
  const changed = new Set(eventsOf(source, 'other-pin').map(({ pin }) => pin));
  const cameOn = new Set(eventsOf(source, 'output').map(({ signal }) => signal));
  const proposals: Workaround[] = [];
  const propose = (
    kind: keyof typeof checks,
    cause: Workaround['cause'],
    changes: Workaround['signals'] = [],
  ): void => {
    if (changes.length > 0)
      proposals.push({ type: 'workaround', cause, check: checks[kind], signals: changes });
  };

  for (const kind of ['output', 'button'] as const) {
    const own = signals.filter((signal) => signal.kind === kind);
    const isUsed = ({ name, pinNumber }: Signal): boolean =>
      kind === 'output' ? cameOn.has(name) : (modes.get(pinNumber) ?? 'output') !== 'output';
    // In the order in which the sketch set them up, which is most likely that of its own table.
    const fitting = [...modes]
      .filter(
        ([pin, mode]) =>
          header.includes(pin) && (kind === 'output' ? mode === 'output' : mode !== 'output'),
      )
      .map(([pin]) => pin);
    const strays = fitting.filter(
      (pin) =>
        own.every(({ pinNumber }) => pinNumber !== pin) && (kind === 'button' || changed.has(pin)),
    );
    const idle = own.filter((signal) => !isUsed(signal));
    if (idle.length === 0) continue;
    const moved = (from: Signal[], pins: number[]): Workaround['signals'] =>
      from.flatMap(({ name, pinNumber }, at) =>
        pins[at] === undefined || pins[at] === pinNumber ? [] : { name, pinNumber: pins[at] },
      );
    const inUse = fitting.filter(
      (pin) =>
        strays.includes(pin) || own.some((signal) => signal.pinNumber === pin && isUsed(signal)),
    );
    if (inUse.length === own.length) propose(kind, 'wrong-pins', moved(own, inUse));
    propose(kind, 'wrong-pins', moved(idle, strays));
    const undriven = idle.filter(
      ({ pinNumber }) => kind === 'output' && modes.get(pinNumber) !== 'output',
    );
    propose(
      kind,
      'leds-not-outputs',
      undriven.map(({ name }) => ({ name, isDriven: true })),
    );
  }

  const bare = signals.filter(({ kind, pull, active, pinNumber }) => {
    const [mode, wanted] = [modes.get(pinNumber), active === 'low' ? 'pull-up' : 'pull-down'];
    return (
      kind === 'button' &&
      pull === 'internal' &&
      mode !== undefined &&
      mode !== 'output' &&
      mode !== wanted
    );
  });
  propose(
    'button',
    'no-pull-ups',
    bare.map(({ name }) => ({ name, pull: 'external' })),
  );
  return proposals;
}
