import {
  openSerialBench,
  type SerialBench,
  type SerialBenchOptions,
} from '../bench/serial-bench.ts';
import { RigError } from '../common/errors.ts';
import { logError } from '../common/log.ts';
import { printable } from '../common/text.ts';
import type { Firmware } from '../probe/probe.ts';
import {
  alwaysLit,
  buttonsBySketch,
  isAmong,
  outputsBySketch,
  resetBySketch,
} from './by-sketch.ts';
import { judgeByWiringTest } from './by-wiring-test.ts';
import { ConsoleListener } from './console.ts';
import { fault, type Finding, ok, skipped, unsure, warning } from './finding.ts';
import type { BenchProfile, Examiner } from './examiner.ts';
import { Hum, NO_GROUND } from './hum.ts';
import { SETTLE_US, showsWiringTest, type Sighting, survey } from './survey.ts';
import { Voltmeter } from './voltage.ts';
import { type Jumper, wiresOf, withRole } from './wires.ts';

/** One bench, and everything that listens to it while it is checked. */
interface Checkup {
  profile: BenchProfile;
  bench: SerialBench;
  consolePort?: string;
  wires: Jumper[];
  listener: ConsoleListener;
  examiner: Examiner;
  voltmeter: Voltmeter;
  hum: Hum;
}

export function firmwareFinding({ name, version, stock, model }: Firmware): Finding {
  const runs = printable(`The ${model.shortName} runs ${name} ${version}`);
  if (!stock && version === '1.0')
    return warning(
      'probe',
      `${runs}, whose baud rate is 2.9 % off a genuine Uno's USB chip. "simon-rig flash" cures that.`,
    );
  if (model.id === 'nano33ble' && version === '1.1')
    return warning(
      'probe',
      `${runs}, whose clock may wander. "simon-rig flash --probe nano33ble" cures that.`,
    );
  if (!stock) return ok('probe', `${runs}.`);
  const advice = 'Checks of short times will be inconclusive; "simon-rig flash" cures that.';
  return warning('probe', `${runs}, which has no clock of its own. ${advice}`);
}

/** Undefined if the board shows any life on the wires. */
function deadBoard({ listener, hum, wires }: Checkup, sightings: Sighting[]): Finding | undefined {
  if (hum.sinceUs !== undefined) return fault('power', NO_GROUND);
  if (sightings.some(({ level }) => level !== 'low')) return undefined;
  const causes = listener.sample
    ? 'The board prints, so it has power: it shares no GND with the probe, or no wire is fitted'
    : 'The board has no power, or shares no GND with the probe, or no wire is fitted';
  // RST is high whatever the sketch does.
  return listener.heardWiringTest || withRole(wires, 'reset').length > 0
    ? fault('power', `No wire is ever high. ${causes}.`)
    : unsure('power', `No wire is ever high. ${causes}, or the sketch sets up no pin.`);
}

function* byWiringTest(checkup: Checkup, sightings: Sighting[]): Generator<Finding> {
  const { listener, voltmeter, consolePort } = checkup;
  const isSeen = (wire: Jumper): boolean =>
    sightings.some((each) => each.wire === wire && each.signature);
  const tooWeak = voltmeter.weak.filter((wire) => !isSeen(wire));
  yield ok('power', 'The board runs the wiring test.');
  yield* judgeByWiringTest(sightings, listener.heardWiringTest, tooWeak);
  yield* voltmeter.findings(isSeen);
  if (consolePort === undefined || !checkup.profile.console) return;
  const port = printable(consolePort);
  yield listener.heardWiringTest
    ? ok('console', `The wiring test's line arrives on ${port}.`)
    : fault(
        'console',
        `The wiring test's line does not arrive on ${port}. See that this is the right port, and ` +
          "that an adapter has its RX on the board's TX and its GND on GND.",
      );
}

function outputFindings(checkup: Checkup, sightings: Sighting[], played: boolean): Finding[] {
  const { bench, wires, voltmeter, examiner } = checkup;
  const outputs = withRole(wires, 'output');
  // A game keeps no LED on for good, but another lab may. Reset must turn off even that.
  const isSteady = ({ wire, level, onInReset }: Sighting): boolean =>
    examiner.followsLines ? level === 'high' && bench.probe.isHigh(wire.pin) : onInReset;
  const stuck = sightings
    .filter(isSteady)
    .map(({ wire }) => wire)
    .filter((wire) => outputs.includes(wire) && !isAmong(wire, examiner.answered));
  const others = outputs.filter((wire) => ![...stuck, ...voltmeter.weak].includes(wire));
  return [
    ...stuck.map(alwaysLit),
    ...outputsBySketch(others, examiner, played),
    ...voltmeter.findings((wire) => isAmong(wire, examiner.lit)),
  ];
}

async function* bySketch(checkup: Checkup, sightings: Sighting[]): AsyncGenerator<Finding> {
  const { profile, bench, wires, listener, examiner, consolePort = '' } = checkup;
  const sightingOf = (role: Jumper['role']): Sighting | undefined =>
    sightings.find(({ wire }) => wire.role === role);
  const doing = examiner.followsLines ? 'its game is played' : 'its sketch is tried';
  yield ok('power', `The board is alive. It does not run the wiring test, so ${doing}.`);
  await bench.probe.until(bench.earliestUs() + SETTLE_US);
  await bench.reset();
  await bench.probe.until(bench.earliestUs() + (profile.board.bootloaderMs * 1000) / 2);
  listener.forgetJunk();
  const isFollowed = await examiner.join(bench);

  const reset = sightingOf('reset');
  if (reset) yield resetBySketch(reset, examiner.restart);
  const consoleWay = sightingOf('console') ?? consolePort;
  if (examiner.followsLines) yield listener.finding(profile, isFollowed, consoleWay);
  const buttons = await buttonsBySketch(bench.probe, withRole(wires, 'button'));
  yield* buttons;

  const canPlay = isFollowed && buttons.every(({ status }) => status !== 'unsure');
  const noOrder = examiner.followsLines
    ? [skipped('order', 'It needs the console and every button.')]
    : [];
  const order = canPlay ? await examiner.play(bench) : noOrder;
  const played = canPlay && order.every(({ status }) => status !== 'unsure');
  // Another lab's sketch may print nothing until a button is pressed.
  if (!examiner.followsLines && profile.console)
    yield listener.finding(profile, undefined, consoleWay);
  yield* outputFindings(checkup, sightings, played);
  yield* order;
}

/** Checks a bench step by step, and frees it again. A lost probe is one more finding. */
export async function* examine(
  options: SerialBenchOptions & { profile: BenchProfile },
): AsyncGenerator<Finding> {
  const { profile, console: consolePort } = options;
  const listener = new ConsoleListener();
  const examiner = profile.lab.examiner(profile);
  let bench: SerialBench | undefined;
  try {
    bench = await openSerialBench(options, (event) => {
      listener.hear(event);
      examiner.hear(event);
    });
    yield firmwareFinding(bench.probe.firmware);
    const wires = wiresOf(profile, bench.wiring);
    const voltmeter = new Voltmeter(bench.probe, withRole(wires, 'output'));
    const hum = new Hum(bench.wiring.outputs);
    bench.probe.subscribe((event) => event.type === 'edge' && hum.add(event));
    const checkup = { profile, bench, consolePort, wires, listener, examiner, voltmeter, hum };
    const sightings = await survey(bench, wires, profile);
    const dead = deadBoard(checkup, sightings);
    if (dead) yield dead;
    else if (listener.heardWiringTest || showsWiringTest(sightings)) {
      yield* byWiringTest(checkup, sightings);
    } else yield* bySketch(checkup, sightings);
  } catch (error) {
    if (!(error instanceof RigError)) throw error;
    logError('checking the bench', error);
    yield fault('probe', error.message);
  } finally {
    await bench?.close();
  }
}
