import { expect } from 'chai';
import { counted, inMs, quoted } from '../rig/common/text.ts';
import { expectLine, expectNoExtra, turnsOn } from '../rig/judge/expectations.ts';
import { expectScores } from '../rig/judge/scores.ts';
import {
  around,
  at,
  conclude,
  dependsOn,
  evidence,
  measure,
  onlyIf,
  seen,
} from '../rig/judge/spec-api.ts';
import type { Turn } from '../rig/judge/turns.ts';

function timeoutUs(): number {
  const { timeoutUs: us } = evidence().profile.timing;
  onlyIf(us);
  dependsOn('startup.pull-ups');
  return us;
}

/** The turns that were left unfinished, with nothing in them but clean presses. */
const silences = (): Turn[] =>
  turnsOn('timeout').filter(({ presses }) =>
    presses.every(({ kind }) => kind === 'press' || kind === 'hold'),
  );
const timedOut = (): Turn[] => silences().filter(({ ending }) => ending);
const endsInHold = ({ counted: presses }: Turn): boolean => presses.at(-1)?.kind === 'hold';

/** The game ends one timeout after the last press, or after the start of a turn that has none. */
function expectTimeouts(turns: Turn[], what: string): void {
  const { profile } = evidence();
  const { minUs, maxUs } = around(timeoutUs(), { line: true });
  for (const { round, counted: presses, ending } of seen(turns, what)) {
    const press = presses.at(-1);
    const from =
      press?.down ??
      round.turnLine ??
      (profile.lines.turn ? undefined : { us: round.turnUs, errorUs: 0 });
    const since = press ? `the start of press ${presses.length}` : 'the start of the turn';
    at(from?.us ?? round.turnUs, round.endUs);
    if (!ending)
      expect.fail(
        `${round.name}: the game did not end ${inMs(timeoutUs(), 0)} after ${since}, nor later.`,
      );
    if (!from || !ending.line) continue;
    // The count may start at the raw edge, or when the debounce accepts it.
    const limits = { minUs, maxUs: maxUs + (press ? (profile.debounce?.timeUs ?? 0) : 0) };
    measure(
      `${round.name}: ${quoted(ending.line.text)} followed ${since} after`,
      from,
      ending.line,
      limits,
    );
  }
}

describe('timeout', () => {
  it('idle: a turn with no press ends the game on time', () => {
    dependsOn('playback.turn-time', 'playback.turn-line', 'timeout.line');
    expectTimeouts(
      silences().filter(({ presses }) => presses.length === 0),
      'turn with no press',
    );
  });

  it('after-press: every press starts the timeout again', () => {
    dependsOn(
      'debounce.short',
      'debounce.threshold',
      'debounce.while-held',
      'debounce.hold',
      'debounce.once',
      'timeout.line',
    );
    // A game that ends too soon after a hold did not count from the press; one that ends late is for the next check.
    const isLate = (turn: Turn): boolean =>
      (turn.ending?.us ?? 0) > (turn.counted.at(-1)?.up.us ?? 0) + timeoutUs() * 0.9;
    const turns = silences().filter((turn) => turn.presses.length > 0);
    const clear = turns.filter((turn) => !(endsInHold(turn) && isLate(turn)));
    expectTimeouts(clear.length > 0 ? clear : turns, 'silence after a press');
  });

  it('release: letting go of a button does not start it again', () => {
    dependsOn(
      'debounce.short',
      'debounce.threshold',
      'debounce.while-held',
      'debounce.hold',
      'timeout.line',
    );
    onlyIf((evidence().profile.winLength ?? Infinity) >= 3);
    expectTimeouts(silences().filter(endsInHold), 'silence after a held button');
  });

  it('line: a timeout is announced once, by its exact line', () => {
    timeoutUs();
    dependsOn('answers.game-over-line', 'timeout.idle');
    for (const { round, ending } of seen(timedOut(), 'timeout')) {
      const where = `When ${round.name.toLowerCase()} timed out`;
      expectLine(ending?.line, {
        kind: 'gameOver',
        number: round.index - 1,
        where,
        us: ending?.us ?? round.endUs,
      });
      expectNoExtra(round, 'gameOver', ending?.line);
    }
    conclude(`Each of ${counted(timedOut().length, 'timeout')} had its line.`);
  });

  it('score: after a timeout, the score is the number of rounds completed', () => {
    timeoutUs();
    dependsOn('answers.score', 'timeout.line');
    expectScores(timedOut(), 'a timeout');
  });
});
