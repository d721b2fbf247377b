import { listed } from '../../common/text.ts';
import { groupedBy } from '../../report/figures.ts';
import { type Content, type Html, html } from '../../report/html.ts';
import type { StoredOutcome } from '../record/schema.ts';
import type { Standing } from '../record/standing.ts';
import { compareNames } from '../search.ts';
import { link } from './link.ts';
import { meter, onlyThese } from './meter.ts';

const MOST_SHOWN_AT_FIRST = 30;
const MOST_LISTED = 3;
/** What a title has of one student's own: a figure, a pin or a quotation. */
const PARTICULAR = /("[^"]*"|\b[AD]?\d+(?:\.\d+)?\b)/;

type Cause = NonNullable<StoredOutcome['cause']>;

export interface CauseGroup {
  key: string;
  /** It is true of each of them. */
  title: string;
  /** Each with their own title. */
  students: Map<Standing, string>;
}

export const causesOf = ({ outcome }: Standing): Cause[] =>
  outcome?.cause ? [outcome.cause, ...(outcome.findings?.furtherCauses ?? [])] : [];

/** Too long and too short are two mistakes, and so is whatever else differs in more than its particulars. */
function keyOf({ id, kind, title }: Cause): string {
  const words = title.split(PARTICULAR).filter((_, at) => at % 2 === 0);
  return [id, kind, words.join('…')].filter(Boolean).join(' ');
}

/** `10 ms too long` and `100 ms too long` are `10 or 100 ms too long`, and more figures make a range. */
function commonTitle(titles: string[]): string {
  const all = [...new Set(titles)].map((title) => title.split(PARTICULAR));
  const common = (_: string, at: number): string | undefined => {
    const values = [...new Set(all.map((parts) => parts[at]))];
    if (values.length === 1) return values[0];
    const sorted = values.map(String).sort(compareNames);
    if (values.length <= MOST_LISTED) return listed(sorted, 'or');
    const figures = values.map(Number);
    return figures.includes(NaN) ? '…' : `${Math.min(...figures)} to ${Math.max(...figures)}`;
  };
  return (all[0] ?? []).map(common).join('');
}

/** Every mistake of every student, the commonest first. */
export function causeGroups(standings: Standing[]): CauseGroup[] {
  const made = standings.flatMap((standing) =>
    causesOf(standing).map((cause) => ({ standing, title: cause.title, key: keyOf(cause) })),
  );
  return groupedBy(made, ({ key }) => key)
    .map(([key, group]) => ({
      key,
      title: commonTitle(group.map(({ title }) => title)),
      students: new Map(group.map(({ standing, title }) => [standing, title])),
    }))
    .sort((one, other) => other.students.size - one.students.size);
}

function causeList({ key, title, students }: CauseGroup, rank: number, tested: number): Html {
  const names = [...students].map(
    ([standing, own]) => html`<li ${own !== title && html`title="${own}"`}>${link(standing)}</li>`,
  );
  return html`<details
    data-key="${key}"
    ${rank === 0 && students.size <= MOST_SHOWN_AT_FIRST && 'open'}
  >
    <summary><b>${students.size}</b> ${meter(students.size, tested)} <span>${title}</span></summary>
    <ul class="names">
      ${names}
    </ul>
    ${onlyThese('cause', key, 'Show them in the table')}
  </details>`;
}

export function byCause(groups: CauseGroup[], standings: Standing[]): Content {
  const { length: tested } = standings.filter(({ outcome }) => outcome);
  return groups.length > 0
    ? groups.map((group, rank) => causeList(group, rank, tested))
    : html`<p class="muted">No faults were found.</p>`;
}
