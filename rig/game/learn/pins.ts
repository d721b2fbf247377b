// Which pins a sketch uses, and which of them show its colours.
import type { Profile } from '../../lab/profiles.ts';
import { type EventOf, eventsOf, type RunEvent } from '../../lab/checks.ts';
import type { Experiments, Push, DraftSetUp, Written } from './experiments.ts';

export interface PinUses {
  outputs: Written[];
  /** The ways in which the inputs may be wired, the likeliest first. */
  wirings: Written[][];
  /** The analog pins that it does not set up, and may read all the same. */
  analog: Written[];
  console: Profile['console'];
  /** It waits for a computer on its USB port. */
  needsHost: boolean;
  isFlooded: boolean;
  halt?: EventOf<'halt'>;
}

export interface Leds {
  pins: string[];
  active: 'high' | 'low';
  /** When the boots first differ, and the LED that each lights then. Absent where all are alike. */
  first?: { us: number; byBoot: (string | undefined)[] };
}

const LOOK_US = 30e6;
/** A level that lasts less is a buzzer's or a display's. */
const STEADY_US = 15e3;
const SAME_TIME_US = 30e3;
/** Five colours all come first within this many boots, 99 times in 100. */
const BOOTS = 28;
const QUICK_BOOTS = 6;
/** In ten seconds. */
const FLOOD_LINES = 1000;

function consoleOf(events: RunEvent[]): Profile['console'] {
  const begun = eventsOf(events, 'serial-begin');
  const printed = new Set(eventsOf(events, 'unheard').map(({ port }) => port));
  const wire = begun.findLast(
    ({ port, baud }) => port === 'Serial1' && baud >= 9600 && baud <= 115200,
  );
  if (wire && (printed.has('Serial1') || !printed.has('Serial')))
    return { port: 'Serial1', baud: wire.baud };
  const usb = begun.findLast(({ port }) => port === 'Serial');
  return usb && { port: 'Serial', baud: Math.min(Math.max(usb.baud, 9600), 115200) };
}

export async function findPins(lab: Experiments): Promise<PinUses> {
  const { pins, aliases, uart } = lab.program.board;
  const events = await lab.run({ signals: [], untilUs: LOOK_US, usbHost: true });
  const console = consoleOf(events);
  const modes = new Map(eventsOf(events, 'pin-mode').map(({ pin, mode }) => [pin, mode]));
  const taken = console?.port === uart.port ? [uart.tx, uart.rx] : [];
  const free = Object.keys(pins).filter((pin) => !taken.includes(pin));
  const inMode = (mode?: string): string[] =>
    free.filter((pin) => modes.get(pins[pin] ?? -1) === mode);
  const analogNumbers = Object.entries({ ...aliases, ...pins }).flatMap(([name, number]) =>
    /^A\d+$/.test(name) ? number : [],
  );
  const analog = inMode(undefined).filter((pin) => analogNumbers.includes(pins[pin] ?? -1));

  const outputs = inMode('output').map((pin): Written => ({ kind: 'output', pin }));
  const pulled = [
    ...inMode('pull-up').map((pin): Written => ({ kind: 'button', pin })),
    ...inMode('pull-down').map((pin): Written => ({ kind: 'button', pin, active: 'high' })),
  ];
  // A button may also be read as a voltage.
  const bare = [
    ...inMode('floating'),
    ...(pulled.length + inMode('floating').length < 2 ? analog : []),
  ];
  const wirings = (bare.length > 0 ? (['high', 'low'] as const) : [undefined]).map((active) => [
    ...pulled,
    ...bare.map((pin): Written => ({ kind: 'button', pin, active, pull: 'external' })),
  ]);
  // Wired the wrong way round, every button is held down, and the sketch is the busier for it.
  const edges: number[] = [];
  for (const inputs of wirings)
    edges.push(
      eventsOf(
        await lab.run({ signals: [...outputs, ...inputs], untilUs: LOOK_US, usbHost: true }),
        'output',
      ).length,
    );
  if ((edges[1] ?? Infinity) < (edges[0] ?? 0)) wirings.reverse();
  const alone = await lab.run({ signals: wirings[0] ?? [], untilUs: LOOK_US / 3 });
  const needsHost = eventsOf(alone, 'port-wait').length > 0;
  lab.console = console;
  // A flood of lines is slow to play, and a trace keeps too few of them to learn from.
  const heard = eventsOf(
    await lab.run({ signals: wirings[0] ?? [], untilUs: LOOK_US / 3 }),
    'line',
  );
  const isFlooded = heard.length > FLOOD_LINES && !needsHost;
  if (isFlooded) lab.console = undefined;
  return {
    outputs,
    wirings,
    analog: analog.map((pin) => ({ kind: 'analog', pin })),
    console: lab.console,
    needsHost,
    isFlooded,
    halt: eventsOf(events, 'halt')[0],
  };
}

/** The changes of the outputs to a level that then lasts. */
export function steadyEdges(events: RunEvent[]): EventOf<'output'>[] {
  const edges = eventsOf(events, 'output');
  const nextUs = new Map<string, number>();
  const levels = new Map<string, boolean>();
  return edges
    .toReversed()
    .filter(({ signal, us }) => {
      const isSteady = (nextUs.get(signal) ?? Infinity) - us >= STEADY_US;
      nextUs.set(signal, us);
      return isSteady;
    })
    .reverse()
    .filter(({ signal, on }) => on !== (levels.get(signal) ?? false) && levels.set(signal, on));
}

/** The first edge of one run that the other lacks. */
export function firstDifference(...runs: [EventOf<'output'>[], EventOf<'output'>[]]): number {
  const lacks = (edge: EventOf<'output'>, other: EventOf<'output'>[]): boolean =>
    !other.some(
      ({ signal, on, us }) =>
        signal === edge.signal && on === edge.on && Math.abs(us - edge.us) < SAME_TIME_US,
    );
  return Math.min(
    ...runs.map((own, at) => own.find((edge) => lacks(edge, runs[1 - at] ?? []))?.us ?? Infinity),
  );
}

/** Shows, tunes and scores are the same on every boot. What differs is the colour that was drawn. */
export async function findDrawnLeds(
  lab: Experiments,
  signals: Written[],
  pushes: Push[],
): Promise<Leds | undefined> {
  const fromUs = pushes[0]?.us ?? 0;
  const runs: EventOf<'output'>[][] = [];
  let us = fromUs + LOOK_US / 1.5;
  for (
    let boot = 0, differs = false;
    boot < (differs ? BOOTS : QUICK_BOOTS) && !lab.isSpent;
    boot++
  ) {
    const edges = steadyEdges(await lab.run({ signals, pushes, boot, untilUs: us + 200e3 }));
    runs.push(edges);
    const later = (run: EventOf<'output'>[] = []): EventOf<'output'>[] =>
      run.filter((edge) => edge.us >= fromUs);
    const itsUs = firstDifference(later(runs[0]), later(edges));
    if (itsUs < us) [us, differs] = [itsUs, true];
  }
  const isHighIn = (edges: EventOf<'output'>[], pin: string, atUs: number): boolean =>
    edges.findLast((edge) => edge.signal === pin && edge.us < atUs)?.on ?? false;
  const highs = (pin: string, atUs = us + SAME_TIME_US): number =>
    runs.filter((edges) => isHighIn(edges, pin, atUs)).length;
  const pins = signals
    .map(({ pin }) => pin)
    .filter((pin) => highs(pin) > 0 && highs(pin) < runs.length);
  if (pins.length < 2) return undefined;
  // One LED is lit, and the others are dark. Of two, it is the one that changed.
  const share = pins.reduce((sum, pin) => sum + highs(pin), 0) / pins.length / runs.length;
  const isHigh = pins.length > 2 ? share < 0.5 : highs(pins[0] ?? '', us - SAME_TIME_US) === 0;
  const byBoot = runs.map((edges) =>
    pins.find((pin) => isHighIn(edges, pin, us + SAME_TIME_US) === isHigh),
  );
  return { pins, active: isHigh ? 'high' : 'low', first: { us: us - SAME_TIME_US, byBoot } };
}

/** Where every boot is alike: the outputs that answer one button or another, and not all of them. */
export async function findBlinkingLeds(
  lab: Experiments,
  trial: DraftSetUp,
): Promise<Leds | undefined> {
  const buttons = trial.signals.filter(({ kind }) => kind === 'button');
  const pushes = Array.from({ length: 60 }, (_, at) => ({
    pin: buttons[((at * at) >> 2) % buttons.length]?.pin ?? '',
    us: trial.untilUs + at * 1.1e6,
    widthUs: 100e3,
  }));
  const events = await lab.run({
    ...trial,
    pushes: [...(trial.pushes ?? []), ...pushes],
    untilUs: trial.untilUs + 70e6,
  });
  const edges = steadyEdges(events);
  const tones = new Set(
    eventsOf(events, 'output').flatMap(({ pwm, signal }) => (pwm ? signal : [])),
  );
  const edgesOf = (pin: string): EventOf<'output'>[] =>
    edges.filter(({ signal }) => signal === pin);
  const pins = trial.signals
    .map(({ pin }) => pin)
    .filter((pin) => edgesOf(pin).length >= 2 && !tones.has(pin));
  const highUs = pins.flatMap((pin) =>
    edgesOf(pin).map(
      ({ on, us }, at, all) => (on ? 1 : -1) * ((all[at + 1]?.us ?? trial.untilUs + 70e6) - us),
    ),
  );
  const active = highUs.reduce((sum, us) => sum + us, 0) > 0 ? 'low' : 'high';
  return pins.length >= 2 ? { pins, active } : undefined;
}
