import { printable } from '../../common/text.ts';
import { type Cause, groupOf } from '../result.ts';
import type { Case, Suspect } from './case.ts';
import * as output from './console.ts';
import * as pins from './pins.ts';
import * as presses from './presses.ts';
import * as program from './program.ts';
import * as rules from './rules.ts';

/** A cause that can bring about the signs of another comes before it. */
const SUSPECTS: Suspect[] = [
  output.otherGame,
  program.compileError,
  output.waitsForSerial,
  output.unheardLines,
  program.bufferOverrun,
  program.halt,
  pins.buttonPins,
  pins.ledPins,
  pins.invertedLeds,
  program.delayCall,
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
const DOUBTS: Suspect[] = [program.unsupported, output.silentConsole, pins.deadWire];

/** The causes that fit, the likeliest first. Each explains a check that no earlier one does. */
export function diagnose(facts: Case): Cause[] {
  const status = facts.checks.some((check) => check.status === 'fail') ? 'fail' : 'inconclusive';
  let open = facts.checks.filter((check) => check.status === status);
  const causes: Cause[] = [];
  for (const suspect of status === 'fail' ? SUSPECTS : DOUBTS) {
    const unexplained = open;
    if (unexplained.length === 0) break;
    for (const { id, title, evidence, advice, explains } of [suspect(facts) ?? []].flat()) {
      const checks = unexplained.filter(
        (check) => explains.includes(check.id) || explains.includes(groupOf(check)),
      );
      if (checks.length === 0) continue;
      causes.push({
        id,
        title,
        evidence: printable(evidence),
        advice,
        checks: checks.map((check) => check.id),
      });
      open = open.filter((check) => !checks.includes(check));
    }
  }
  return causes;
}
