import { waitsForSerial } from '../../judge/causes/console.ts';
import * as rig from '../../judge/causes/program.ts';
import { deadWire } from '../../judge/causes/wires.ts';
import type { Scope } from '../check-ids.ts';
import type { Suspect } from './case.ts';
import * as output from './console.ts';
import * as pins from './pins.ts';
import * as presses from './presses.ts';
import * as program from './program.ts';
import * as rules from './rules.ts';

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
  rig.bufferOverrun,
  explaining(rig.halt, 'nonblocking.keeps-running', 'startup.first-line', 'restart.new-game'),
  pins.buttonPins,
  pins.ledPins,
  pins.invertedLeds,
  rig.delayCall,
  program.narrowTimestamp,
  program.breaksWhenLong,
  pins.invertedButtons,
  output.misspeltLine,
  rules.sequenceRedrawn,
  presses.actsOnRelease,
  presses.heldRepeats,
  pins.ignoredButton,
  pins.swappedPins,
  presses.noWait,
  presses.wrongThreshold,
  presses.notSteady,
  presses.deafAfterPress,
  rules.colourMissing,
  rules.notRandom,
  rules.noTimeout,
  rules.timeoutNotRestarted,
  rules.releaseRestarts,
  rules.sequenceNotReset,
  rules.scoreNotReset,
  rules.scoreOffByOne,
  rules.noNewGame,
  rules.ledLeftOn,
  rules.drift,
  ...rules.wrongDurations,
];

/** Why the rig may be unable to decide. */
export const DOUBTS: Suspect[] = [rig.unsupported, output.silentConsole, deadWire];
