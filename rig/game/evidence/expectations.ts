import { expect } from 'chai';
import { quoted } from '../../common/text.ts';
import type { GameLine } from '../reader/console-log.ts';
import { type LineKind, wantedLine } from '../reader/wording.ts';
import { asPrinted, whatHappened } from './phrases.ts';
import type { Round } from './rounds.ts';
import { bestOf } from '../reader/segments.ts';
import type { Limits } from '../../spec/measurement.ts';
import type { Press } from './presses.ts';
import { around, at, atLeastOne, allow, current, stop } from '../../spec/api.ts';
import { buttonName } from '../profile/profile.ts';
import { evidence } from './evidence.ts';
import type { Subject } from './subject.ts';
import type { SortedTurn, Topic } from './topics.ts';

/** Says what the assertions that follow are about. */
export function about(subject: Subject): void {
  current('finding').subject = subject;
}

export function turnsOn(...topics: Topic[]): SortedTurn[] {
  return evidence().turns.filter(({ topic }) => topics.includes(topic));
}

/** The limits of a time from a press to a light. A sketch may count from its release, or be slow to see it. */
export function afterPress({ at: from, end }: Press, nominalUs: number): Required<Limits> {
  const { minUs, maxUs } = around(nominalUs);
  return { minUs, maxUs: maxUs + end.us - from.us + evidence().profile.timing.answerUs };
}

/** Where a turn went wrong by a time: the length of a LOW, or an answer that never came. */
function markWindow({ presses, outcome }: SortedTurn): void {
  const [{ debounce, timing, byLines }, last] = [evidence().profile, presses.at(-1)];
  if (!last || outcome === 'as-due') return;
  if (debounce && outcome === 'counted-glitch')
    allow(last.start.us, { maxUs: debounce.ignoreUs }, 'a LOW that must not count');
  else if (debounce && last.kind === 'short')
    allow(last.start.us, { minUs: debounce.acceptUs }, 'a LOW that must count');
  else if (outcome === 'ignored' && byLines)
    allow(last.at.us, { maxUs: timing.answerUs }, 'an answer was due', 'console');
}

/** Every turn ended as its presses call for. There must be at least one. */
export function expectAsDue(turns: SortedTurn[], what: string): void {
  for (const turn of atLeastOne(turns, what)) {
    const last = turn.presses.at(-1);
    const fromUs = last?.start.us ?? turn.round.turnUs;
    const toUs = Math.max(last?.end.us ?? 0, turn.ending?.line?.us ?? 0, fromUs);
    at(fromUs, toUs, last ? buttonName(last.colour) : 'console');
    markWindow(turn);
    about({ is: 'turn', turn });
    expect(turn.outcome, whatHappened(turn, evidence().profile)).to.equal('as-due');
  }
}

/** A line that is due at `dueUs` has come, spelt as the profile has it. */
export function expectLine(
  line: GameLine | undefined,
  due: { kind: LineKind; number?: number; where: string; us: number },
): void {
  const wanted = quoted(wantedLine(evidence().profile, due.kind, due.number));
  at(line?.us ?? due.us, line?.us ?? due.us);
  if (!line && evidence().deadWires.console) {
    stop(
      'dead-wire',
      `The console was silent. Either the sketch does not print ${wanted}, or the console's wire is loose.`,
    );
  }
  about({ is: 'line', kind: due.kind, found: line });
  const found = line ? `printed ${asPrinted(line)}` : 'printed no such line';
  expect(
    line?.likeness,
    `${due.where}, the sketch ${found}; the line must be exactly ${wanted}.`,
  ).to.equal('exact');
}

/** A round has no more than one line of this kind, and none of it where none is due. */
export function expectNoExtra(round: Round, kind: LineKind, due: GameLine | undefined): void {
  const extra = bestOf(round.lines, kind).find((line) => line !== due && line.likeness === 'exact');
  if (!extra) return;
  at(extra.us, extra.us);
  about({ is: 'extra-line', found: extra });
  expect.fail(
    `${round.name} printed ${quoted(extra.text)} ${due ? 'again' : 'where it was not due'}.`,
  );
}

/** Ends a spec that the quick plan has no time for. */
export function needsFullPlan(what: string): void {
  if (evidence().plan === 'quick')
    stop('skipped', `The quick plan has no time for ${what}. Use --plan full.`);
}
