import { InputError } from '../common/errors.ts';
import { counted, listed, printable } from '../common/text.ts';
import type { FieldFault } from '../common/yaml-file.ts';
import { wireBaud } from '../profile/console.ts';
import type { Profile } from '../profile/profile.ts';
import { contactsOf, sensedSignals, type Signal } from '../profile/signal.ts';
import { channelOf, pinName, probeModel, type ProbeModel, spellPin } from './model.ts';

/** Which channel of which probe each wire is on. */
export interface Wiring {
  probe: ProbeModel;
  /** For the outputs, and for the buttons to GND, each in the profile's order. */
  outputs: number[];
  buttons: number[];
  /** Absent where the lab has no console, or a port of the computer carries it. */
  console?: number;
  reset?: number;
}

/** The pins that differ from the usual ones, as a person typed them. `null`: no such wire. */
export interface Rewiring {
  outputs?: string[];
  buttons?: string[];
  console?: string | null;
  reset?: string | null;
}

/** A bench's wiring, once its probe is known. */
export type WiringFor = (probe: ProbeModel, hasConsolePort: boolean) => Wiring;

/** A probe only ever pulls low, so a button to the supply gets no wire. An encoder's contacts count as buttons. */
export function pressedButtons({ signals }: Pick<Profile, 'signals'>): Signal[] {
  return signals.flatMap((signal) =>
    signal.kind === 'button' && signal.active === 'low' ? signal : contactsOf(signal),
  );
}

/** Whether the rig must open the board's own USB port: for its console, or only to reset it. */
export function usesBoardPort({ console, board }: Profile): boolean {
  return console ? wireBaud(board, console) === 0 : !board.resetPin;
}

/** Whether that port is served by the sketch's own core, as a Nano 33 BLE's is, and so goes away in a reset. */
export function losesPortInReset(profile: Profile): boolean {
  return usesBoardPort(profile) && profile.board.core === 'mbed';
}

function usualPins(profile: Profile, probe: ProbeModel): Required<Rewiring> {
  const reset = profile.board.resetPin ? probe.resetPin : null;
  const lines = probe.linePins.filter((pin) => pin !== reset);
  return {
    outputs: probe.sensePins.slice(0, sensedSignals(profile).length),
    buttons: lines.slice(0, pressedButtons(profile).length),
    console: wireBaud(profile.board, profile.console) > 0 ? (probe.sensePins.at(-1) ?? null) : null,
    reset,
  };
}

/** Why this probe cannot serve this lab, however it is wired. */
function shortage(
  profile: Profile,
  probe: ProbeModel,
  pins: Required<Rewiring>,
): string | undefined {
  const { name, supplyVolts } = profile.board;
  if (supplyVolts > probe.supplyVolts)
    return `The ${name}'s pins give ${supplyVolts} V, which would kill the ${probe.shortName}. Use an Uno or a Mega as its probe.`;
  const [outputs, senses] = [sensedSignals(profile).length, probe.senses.length];
  const lab = printable(profile.title);
  const limit = `the ${probe.shortName}, as a probe, can sense only ${senses} pins`;
  if (outputs > senses) return `${lab} has ${outputs} outputs, and ${limit}.`;
  if (outputs === senses && pins.console !== null) {
    return `${lab} has ${outputs} outputs and a console, and ${limit}. Put a USB serial adapter on the console, name it with --console, and write "wiring: { console: none }" in a bench file.`;
  }
  const buttons = pressedButtons(profile).length;
  const lines = probe.lines.length - Number(pins.reset !== null);
  if (buttons <= Math.max(lines, pins.buttons.length)) return undefined;
  return `${lab} has ${buttons} buttons to GND, and the ${probe.shortName} has only ${lines} pins to press them with.`;
}

function objection(probe: ProbeModel, typed: string, senses: boolean): string | undefined {
  const name = spellPin(probe, typed);
  if (name === undefined) return `the probe has no pin ${printable(typed)}`;
  const refusal = probe.refusedPins[name];
  if (refusal) return `${name} cannot be used: ${refusal}`;
  const isSensePin = probe.sensePins.includes(name);
  if (senses && !isSensePin) return `${name} cannot sense: use ${listed(probe.sensePins, 'or')}`;
  if (senses || !isSensePin || probe.sensePinsPress) return undefined;
  return `${name} cannot pull a line low: use one of ${probe.linePins[0]} to ${probe.linePins.at(-1)}`;
}

/** What is wrong with a wiring. A lab that is too big for the probe is a mistake with no path. */
export function wiringMistakes(
  profile: Profile,
  probe: ProbeModel,
  changes: Rewiring,
): FieldFault[] {
  const pins = { ...usualPins(profile, probe), ...changes };
  const lack = shortage(profile, probe, pins);
  if (lack) return [{ path: [], message: lack }];
  const mistakes: FieldFault[] = [];
  const taken = new Set<string | undefined>();
  const check = (path: PropertyKey[], typed: string | null, senses: boolean): void => {
    if (typed === null) return;
    const name = spellPin(probe, typed);
    const twice = taken.has(name) ? `${name} is used twice` : undefined;
    const message = objection(probe, typed, senses) ?? twice;
    if (message) mistakes.push({ path, message });
    taken.add(name);
  };
  const signals = { outputs: sensedSignals(profile), buttons: pressedButtons(profile) };
  for (const role of ['outputs', 'buttons'] as const) {
    const { length } = signals[role];
    const each = role === 'outputs' ? 'output' : 'button to GND';
    if (pins[role].length !== length)
      mistakes.push({
        path: [role],
        message: `needs ${counted(length, 'pin')}, one for each ${each}`,
      });
    pins[role].forEach((pin, index) => check([role, index], pin, role === 'outputs'));
  }
  check(['console'], pins.console, true);
  check(['reset'], pins.reset, false);
  return mistakes;
}

/** The usual wiring of a lab to a probe, with any changes. */
export function wiringOf(profile: Profile, probe = probeModel(), changes: Rewiring = {}): Wiring {
  const [mistake] = wiringMistakes(profile, probe, changes);
  if (mistake) throw new InputError(mistake.message);
  const { outputs, buttons, console, reset } = { ...usualPins(profile, probe), ...changes };
  const channels = (pins: (string | null)[]): number[] =>
    pins.flatMap((pin) => (pin === null ? undefined : channelOf(probe, pin)) ?? []);
  return {
    probe,
    outputs: channels(outputs),
    buttons: channels(buttons),
    console: channels([console])[0],
    reset: channels([reset])[0],
  };
}

/** For the self-test, the first line is joined to every sense pin. */
export function loopbackWiring(probe: ProbeModel): Wiring {
  return { probe, outputs: probe.senses, buttons: probe.lines.slice(0, 1) };
}

export function wiredChannels({ outputs, buttons, console, reset }: Wiring): number[] {
  return [...outputs, console, ...buttons, reset].filter((channel) => channel !== undefined);
}

/** The probe's pin for each wire, by the name of what it carries. */
export function pinsBySignal(wiring: Wiring, profile: Profile): Record<string, string> {
  const wires = [
    ...sensedSignals(profile).map(({ name }, index) => [name, wiring.outputs[index]] as const),
    ...pressedButtons(profile).map(({ name }, index) => [name, wiring.buttons[index]] as const),
    ...(['console', 'reset'] as const).map((role) => [role, wiring[role]] as const),
  ];
  return Object.fromEntries(
    wires.flatMap(([name, pin]) => (pin === undefined ? [] : [[name, pinName(wiring.probe, pin)]])),
  );
}
