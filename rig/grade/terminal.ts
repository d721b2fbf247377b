import { join } from 'node:path';
import { logLine } from '../report/log-text.ts';
import type { Progress } from './grade-class.ts';
import { classTally, type Listing, looseEnds, type Published } from './overview.ts';
import type { ClassRecord } from './record/record.ts';
import { CLASS_FILES } from './record/schema.ts';
import { markText, nameAndId, rigMark } from './record/standing.ts';

/** `[ 12/120] pass         100/100  Ada Sample (4711)`. */
export function progressLine({ done, total, standing, kept }: Progress): string {
  const count = `${done}/${total}`.padStart(2 * String(total).length + 1);
  const [verdict = '', mark] = [
    standing.outcome?.verdict,
    markText(standing.final ?? rigMark(standing)),
  ];
  const who = nameAndId(standing.student) + (kept ? ', graded before' : '');
  return logLine(`[${count}] ${verdict.padEnd(12)} ${mark.padStart(9)}  ${who}`);
}

export function classSummary(
  { dir, file }: ClassRecord,
  published: Published,
  more: Listing[] = [],
): string {
  const { standings, filled, warnings, leftOut } = published;
  const needy = standings.flatMap(({ student, attention }) =>
    attention ? `${nameAndId(student)}: ${attention}` : [],
  );
  const listings = [
    ...more,
    { title: 'For a person to look at', items: needy },
    ...looseEnds(file, published),
    { title: 'Warnings', items: warnings },
  ].filter(({ items }) => items.length > 0);
  const lines = [
    ...listings.flatMap(({ title, items }) => [
      '',
      `${title} (${items.length}):`,
      ...items.map((item) => `  ${item}`),
    ]),
    '',
    `${classTally(standings)}.`,
    `Marks:      ${join(dir, CLASS_FILES.grades)}`,
    `Class page: ${join(dir, CLASS_FILES.page)}`,
  ];
  if (leftOut) lines.push(`Feedback:   ${join(dir, CLASS_FILES.feedback)}`);
  if (filled) {
    lines.push(`To import:  ${join(dir, CLASS_FILES.gradebook)}`);
    lines.push(...filled.summary.map((sentence) => `  ${sentence}`));
  }
  return lines.map(logLine).join('\n');
}
