import { waitsForSerial } from '../../judge/causes/console.ts';
import * as rig from '../../judge/causes/program.ts';
import { deadWire } from '../../judge/causes/wires.ts';
import type { Scope } from '../check-ids.ts';
import type { Suspect } from './case.ts';
import * as answers from './answers.ts';
import * as output from './console.ts';
import * as pins from './pins.ts';
import * as presses from './presses.ts';
import * as program from './program.ts';
import * as rules from './rules.ts';
import * as times from './times.ts';
import * as variants from './variants.ts';

/** One of the rig's own causes, with what it explains of a game. */
const explaining =
  (suspect: Suspect, ...explains: Scope[]): Suspect =>
  (facts) =>
    [suspect(facts) ?? []].flat().map((suspicion) => ({ ...suspicion, explains }));

/** A cause that can bring about the signs of another comes before it. */
export const SUSPECTS: Suspect[] = [
  output.otherGame,
  rig.compileError,
  explaining(waitsForSerial, 'startup.first-line'),
  output.unheardLines,
  rig.unsetMemory,
  program.overrun,
  program.halted,
  rules.noGame,
  pins.buttonPins,
  pins.ledPins,
  pins.invertedLeds,
  variants.startsUnasked,
  variants.startIgnored,
  variants.noPlayback,
  variants.actsOnPress,
  variants.winsEarly,
  program.narrowTimestamp,
  program.breaksWhenLong,
  answers.timeoutAtOnce,
  pins.invertedButtons,
  pins.ignoredButton,
  answers.modelledSlip,
  output.faultyLines('missing-line'),
  presses.noWait,
  times.delays,
  rules.sequenceRedrawn,
  presses.actsOnRelease,
  presses.heldRepeats,
  pins.swappedPins,
  presses.wrongThreshold,
  presses.notSteady,
  presses.deafAfterPress,
  rules.notRandom,
  rules.colourMissing,
  rules.noTimeout,
  rules.timeoutNotRestarted,
  rules.releaseRestarts,
  rules.sequenceNotReset,
  rules.notGrowing,
  rules.scoreNotReset,
  rules.scoreOffByOne,
  rules.noNewGame,
  rules.noNextRound,
  rules.ledLeftOn,
  variants.wrongSpeedUp,
  times.drift,
  ...times.wrongDurations,
  // These say only what was seen.
  answers.unmodelled,
  rules.wrongFlashes,
  presses.flawedDebounce,
  rules.wrongRoundNumber,
  rules.wrongScore,
  rules.litAtStart,
  rules.noEcho,
  ...variants.wrongShows,
  output.faultyLines('misspelt-line'),
  rules.wrongWin,
  output.faultyLines('extra-line'),
  output.faultyLines('wrong-round-number'),
];

/** Why the rig may be unable to decide. */
export const DOUBTS: Suspect[] = [rig.unsupported, output.silentConsole, deadWire];
