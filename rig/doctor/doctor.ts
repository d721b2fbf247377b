import {
  openSerialBench,
  type SerialBench,
  type SerialBenchOptions,
} from '../bench/serial-bench.ts';
import { RigError } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import type { Profile } from '../profile/profile.ts';
import { alwaysLit, buttonsByGame, ledsByGame, resetByGame } from './by-game.ts';
import { judgeByWiringTest } from './by-wiring-test.ts';
import { ConsoleEar } from './console.ts';
import { fault, type Finding, ok, skipped, unsure, warning } from './finding.ts';
import type { BenchProfile, GameExaminer } from './game-doctor.ts';
import { Hum, NO_GROUND } from './hum.ts';
import { SETTLE_US, showsWiringTest, type Sighting, survey } from './survey.ts';
import { Voltmeter } from './voltage.ts';
import { type Wire, wiresInUse } from './wires.ts';

/** Everything that listens to one bench while the doctor works on it. */
interface Patient {
  profile: Profile;
  bench: SerialBench;
  consolePort?: string;
  wires: Wire[];
  ear: ConsoleEar;
  walk?: GameExaminer;
  voltmeter: Voltmeter;
  hum: Hum;
}

const withRole = (wires: Wire[], role: Wire['role']): Wire[] =>
  wires.filter((wire) => wire.role === role);

function firmware({ probe }: SerialBench): Finding {
  const { name, version, stock } = probe.firmware;
  const runs = printable(`It runs ${name} ${version}`);
  if (!stock) return ok('probe', `${runs}.`);
  const advice = 'Checks of short times will be inconclusive; "simon-rig flash" cures that.';
  return warning('probe', `${runs}, which has no clock of its own. ${advice}`);
}

/** Undefined if the board shows any life on the wires. */
function deadBoard({ ear, hum, wires }: Patient, sightings: Sighting[]): Finding | undefined {
  if (hum.sinceUs !== undefined) return fault('power', NO_GROUND);
  if (sightings.some(({ level }) => level !== 'low')) return undefined;
  const causes = ear.sample
    ? 'The board prints, so it has power: it shares no GND with the probe, or no wire is fitted'
    : 'The board has no power, or shares no GND with the probe, or no wire is fitted';
  // RST is high whatever the sketch does.
  return ear.heardWiringTest || withRole(wires, 'reset').length > 0
    ? fault('power', `No wire is ever high. ${causes}.`)
    : unsure('power', `No wire is ever high. ${causes}, or the sketch sets up no pin.`);
}

function* byWiringTest(patient: Patient, sightings: Sighting[]): Generator<Finding> {
  const { ear, voltmeter, consolePort } = patient;
  const isSeen = (wire: Wire): boolean =>
    sightings.some((each) => each.wire === wire && each.signature);
  const tooWeak = voltmeter.weak.filter((wire) => !isSeen(wire));
  yield ok('power', 'The board runs the wiring test.');
  yield* judgeByWiringTest(sightings, ear.heardWiringTest, tooWeak);
  yield* voltmeter.findings(isSeen);
  if (consolePort === undefined) return;
  const port = printable(consolePort);
  yield ear.heardWiringTest
    ? ok('console', `The wiring test's line arrives on ${port}.`)
    : fault(
        'console',
        `The wiring test's line does not arrive on ${port}. See that this is the right port, and ` +
          "that an adapter has its RX on the board's TX and its GND on GND.",
      );
}

function ledFindings(
  patient: Patient,
  walk: GameExaminer,
  sightings: Sighting[],
  played: boolean,
): Finding[] {
  const { bench, wires, voltmeter } = patient;
  const leds = withRole(wires, 'led');
  const stuck = sightings
    .filter(({ wire, level }) => level === 'high' && bench.probe.isHigh(wire.pin))
    .flatMap(({ wire }) =>
      leds.includes(wire) && !walk.answered.has(wire.colour ?? -1) ? [wire] : [],
    );
  const others = leds.filter((wire) => ![...stuck, ...voltmeter.weak].includes(wire));
  return [
    ...stuck.map(alwaysLit),
    ...ledsByGame(others, walk, played),
    ...voltmeter.findings(({ colour = -1 }) => walk.lit.has(colour)),
  ];
}

async function* byGame(patient: Patient, sightings: Sighting[]): AsyncGenerator<Finding> {
  const { profile, bench, wires, ear, walk, consolePort = '' } = patient;
  const sightingOf = (role: Wire['role']): Sighting | undefined =>
    sightings.find(({ wire }) => wire.role === role);
  if (!walk) return yield unsure('power', 'The board is alive, and does not run the wiring test.');
  yield ok('power', 'The board is alive. It does not run the wiring test, so its game is played.');
  await bench.probe.until(bench.earliestUs() + SETTLE_US);
  await bench.reset();
  await bench.probe.until(bench.earliestUs() + (profile.board.bootloaderMs * 1000) / 2);
  ear.forgetJunk();
  const hasRound = await walk.join(bench);

  const reset = sightingOf('reset');
  if (reset) yield resetByGame(reset, walk.restart);
  yield ear.finding(profile, hasRound, sightingOf('console') ?? consolePort);
  const buttons = await buttonsByGame(bench.probe, withRole(wires, 'button'));
  yield* buttons;

  const canPlay = hasRound && buttons.every(({ status }) => status !== 'unsure');
  const order = canPlay
    ? await walk.play(bench)
    : [skipped('order', 'It needs the console and every button.')];
  const played = canPlay && order.every(({ status }) => status !== 'unsure');
  yield* ledFindings(patient, walk, sightings, played);
  yield* order;
}

/** Checks a bench step by step, and frees it again. A lost probe is one more finding. */
export async function* examine(
  options: SerialBenchOptions & { profile: BenchProfile },
): AsyncGenerator<Finding> {
  const { profile, console: consolePort } = options;
  const [ear, walk] = [new ConsoleEar(), profile.game?.examiner()];
  let bench: SerialBench | undefined;
  try {
    bench = await openSerialBench(options, (event) => {
      ear.hear(event);
      walk?.hear(event);
    });
    yield firmware(bench);
    const wires = wiresInUse(profile, bench.wiring, consolePort);
    const voltmeter = new Voltmeter(bench.probe, withRole(wires, 'led'));
    const hum = new Hum(bench.wiring.leds);
    bench.probe.subscribe((event) => event.type === 'edge' && hum.add(event));
    const patient = { profile, bench, consolePort, wires, ear, walk, voltmeter, hum };
    const sightings = await survey(bench, wires, profile);
    const dead = deadBoard(patient, sightings);
    if (dead) yield dead;
    else if (ear.heardWiringTest || showsWiringTest(sightings)) {
      yield* byWiringTest(patient, sightings);
    } else yield* byGame(patient, sightings);
  } catch (error) {
    if (!(error instanceof RigError)) throw error;
    yield fault('probe', error.message);
  } finally {
    await bench?.close();
  }
}
