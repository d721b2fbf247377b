import { expect } from 'chai';
import {
  afterPress,
  at,
  atLeastOne,
  bestOf,
  type Boot,
  carriedScores,
  conclude,
  counted,
  allow,
  evidence,
  expectAsked,
  expectLine,
  expectScore,
  expectShow,
  expectStarted,
  type GameLine,
  lastTurns,
  ledName,
  longestPauseUs,
  lossDuring,
  onlyIf,
  OVERDUE_US,
  quoted,
  type Round,
  type Score,
  scoresIn,
  waitAfter,
  wantedLine,
} from '../rig/game/index.ts';
import { around, measure } from '../rig/index.ts';

/** The rounds that ended a game, with the line that said so. */
function gameEnds(): { round: Round; line: GameLine }[] {
  return evidence().rounds.flatMap((round) => {
    const [line] = bestOf(round.lines, 'gameOver', 'win');
    return line && (line.likeness !== 'loose' || line === round.ending?.line)
      ? [{ round, line }]
      : [];
  });
}

/** The first rounds of the games that followed another. */
const restarts = (): Round[] =>
  evidence().rounds.filter(({ index, previous }) => index === 1 && previous);

/** Where no line is there to time it by, or a button starts it. */
function expectNewGames(): void {
  const { profile } = evidence();
  const { restartUs } = profile.timing;
  for (const turn of atLeastOne(lastTurns(), 'end of a game')) {
    const wait = waitAfter(turn);
    const [{ first, boot, fromUs }, press] = [wait, turn.presses.at(-1)];
    if (profile.start?.later) {
      expectStarted(wait, profile);
      continue;
    }
    if (turn.outcome !== 'as-due' || !press) continue;
    const limits =
      restartUs === undefined || turn.ending?.won
        ? { maxUs: longestPauseUs(profile) }
        : afterPress(press, restartUs);
    at(fromUs, boot.watchedUs, ledName(0));
    allow(press.at.us, limits, 'a new game was due');
    if (first)
      measure(
        `${first.name} followed the last press of ${wait.after} after`,
        press.at,
        first.start,
        limits,
        ledName(0),
      );
    else if (boot.watchedUs > press.at.us + limits.maxUs + OVERDUE_US / 4)
      expect.fail(`No new game followed ${wait.after}.`);
  }
}

function expectShows(
  rule: { blinks?: number } | undefined,
  due: 'won' | 'lost',
  what: string,
): void {
  onlyIf(rule);
  const shown = lastTurns().filter((turn) => turn.due === due && expectShow(turn, rule, what));
  conclude(
    `Each of ${counted(atLeastOne(shown, `show after ${what}`).length, 'game')} ended with its show.`,
  );
}

describe('restart', () => {
  it('new-game: a new game starts on time after the last one', () => {
    const { profile, rounds, startups, clock } = evidence();
    onlyIf(!profile.oneGame);
    if (profile.start?.later || !profile.byLines) return expectNewGames();
    const { restartUs, roundGapUs = 0, showUs = 0 } = profile.timing;
    const nominalUs = restartUs === undefined ? 2 * showUs : restartUs + roundGapUs;
    const limits = around(nominalUs, { line: true });
    // This time includes the gap before a round, so a wrong gap is not charged a second time.
    const won = rounds.find(({ ending, next }) => ending?.line?.kind === 'roundOk' && next?.play);
    const gapUs = won?.ending?.line && won.next && clock(won.ending.line, won.next.start).us;
    const { minUs, maxUs } = around(roundGapUs, { line: true });
    const slipUs =
      gapUs !== undefined && (gapUs < minUs || gapUs > maxUs) ? Math.round(gapUs - roundGapUs) : 0;

    const expectNoSilence = (line: GameLine, boot: Boot): void => {
      const { watchedUs } = boot;
      if (lossDuring(boot, line.us, watchedUs, 'console')) return;
      at(line.us, watchedUs);
      allow(line.us, around(nominalUs, { line: true }), 'a new game was due');
      if (watchedUs > line.us + nominalUs + OVERDUE_US)
        expect.fail(`No new game followed ${quoted(line.text)}.`);
    };
    // Of a game that the rig joined, it may have seen only the end.
    for (const { boot, firstRoundUs } of startups) {
      const line = boot.lines.at(-1);
      const isEnd = line?.likeness === 'exact' && ['gameOver', 'win'].includes(line.kind);
      if (!isEnd || boot.sawStart || firstRoundUs !== undefined) continue;
      expectNoSilence(line, boot);
    }

    for (const { round, line } of gameEnds()) {
      const { next, isLast, boot } = round;
      at(line.us, boot.watchedUs);
      if (isLast) expectNoSilence(line, boot);
      if (!next?.play) continue;
      const tookUs = clock(line, next.play).us;
      const shiftUs =
        Math.abs(tookUs - nominalUs - slipUs) < Math.abs(tookUs - nominalUs) ? slipUs : 0;
      const shifted = {
        minUs: restartUs === undefined ? undefined : limits.minUs + shiftUs,
        maxUs: limits.maxUs + shiftUs,
      };
      measure(
        `${quoted(next.play.text)} followed ${quoted(line.text)} after`,
        line,
        next.play,
        shifted,
      );
    }
  });

  it('start-line: every new game is announced, and its light shows are not too long', () => {
    const { profile } = evidence();
    onlyIf(!profile.oneGame && profile.lines.start);
    const limits = { maxUs: around(profile.timing.showUs ?? Infinity, { line: true }).maxUs };
    const ends: { round: Round; line?: GameLine }[] = profile.byLines ? gameEnds() : lastTurns();
    for (const { round, line: last } of atLeastOne(
      ends.filter((end) => end.round.next),
      'new game',
    )) {
      const [line] = bestOf(round.lines, 'start');
      const where = `After ${last ? quoted(last.text) : `game ${round.game}`}`;
      expectLine(line, { kind: 'start', where, us: round.endUs });
      if (!line || !last || !round.next || profile.timing.showUs === undefined || profile.start)
        continue;
      measure(`The show after ${quoted(last.text)} lasted`, last, line, limits);
      measure(`The show after ${quoted(line.text)} lasted`, line, round.next.start, limits);
    }
    conclude('Each new game had its line.');
  });

  it('afresh: a new game starts with round 1 and one colour', () => {
    const { profile, rounds } = evidence();
    onlyIf(!profile.oneGame);
    // A first game that starts wrongly is no fault of the restart.
    const first = rounds.find(
      ({ index, previous, boot }) => index === 1 && !previous && boot.sawStart,
    );
    const games = atLeastOne(
      restarts().filter(({ wasShown }) => wasShown),
      'new game',
    );
    for (const { play, flashes, start, turnUs, game } of games) {
      at(start.us, turnUs);
      const wanted = quoted(wantedLine(profile, 'play', 1));
      expect(
        play?.number,
        `Game ${game} began with ${quoted(play?.text ?? '')}; it must begin with ${wanted}.`,
      ).to.be.oneOf([1, undefined, first?.play?.number]);
      const most = Math.max(profile.firstLength, first?.flashes.length ?? 1);
      // LEDs that light together are no sequence, but a fault of the playback.
      if (flashes.some(({ on }, at) => at > 0 && on.us < (flashes[at - 1]?.off?.us ?? Infinity)))
        continue;
      expect(
        flashes.length,
        `Game ${game} began with ${counted(flashes.length, 'colour')}; it must begin with ${profile.firstLength === 1 ? 'one' : profile.firstLength}.`,
      ).to.be.at.most(most);
    }
    conclude(`Each of ${counted(games.length, 'new game')} did.`);
  });

  it('score: a new game starts with no score', () => {
    const { profile, rounds } = evidence();
    onlyIf(!profile.oneGame && profile.lines.gameOver?.includes('{'));
    for (const score of carriedScores(rounds)) expectScore(score, 'an earlier game, and a loss');
    const scores = scoresIn(rounds);
    // A score that is wrong from the first game on is still not carried, if it stays as wrong.
    const slipOf = ({ printed, due }: Score): number => printed - due;
    const later = scores.filter((score) =>
      scores.some(
        (before) =>
          before.round.boot === score.round.boot &&
          before.round.game < score.round.game &&
          before.due > 0 &&
          (slipOf(score) === 0 || (before === scores[0] && slipOf(score) === slipOf(before))),
      ),
    );
    expect(
      atLeastOne(later, 'sound score in a game that followed one with a score'),
    ).to.have.length.above(0);
    conclude(`No score was carried into any of ${counted(later.length, 'later game')}.`);
  });

  it('waits: no new game begins unasked', () => {
    const { profile } = evidence();
    onlyIf(profile.start?.later === true || profile.oneGame);
    for (const wait of atLeastOne(lastTurns(), 'end of a game').map(waitAfter)) {
      if (!profile.oneGame) expectAsked(wait);
      else if (wait.first ?? wait.boot.watchedUs > wait.fromUs + longestPauseUs(profile)) {
        at(wait.fromUs, wait.first?.turnUs ?? wait.boot.watchedUs, ledName(0));
        expect(
          wait.first,
          `After ${wait.after}, another began; only a reset may start one.`,
        ).to.equal(undefined);
      }
    }
    conclude('None did.');
  });

  it('loss-show: a lost game ends with its light show', () => {
    expectShows(evidence().profile.shows.loss, 'lost', 'a wrong press');
  });

  it('win-show: a won game ends with its light show', () => {
    expectShows(evidence().profile.shows.win, 'won', 'the win');
  });
});
