import { groupedBy } from '../../report/figures.ts';
import { type Content, type Html, html } from '../../report/html.ts';
import type { Standing } from '../record/standing.ts';
import { link } from './link.ts';

const MOST_SHOWN_AT_FIRST = 30;

export interface CauseGroup {
  key: string;
  title: string;
  students: Standing[];
}

/** The same for students who made the same mistake. Empty for one who made none. */
export const causeKey = ({ outcome }: Standing): string =>
  [outcome?.cause?.id, outcome?.cause?.kind].filter(Boolean).join(' ');

const titleOf = ({ outcome }: Standing): string => outcome?.cause?.title ?? '';

/** The commonest first. A title may hold a student's own figures, so a group can have several. */
export function causeGroups(standings: Standing[]): CauseGroup[] {
  return groupedBy(standings.filter(causeKey), causeKey)
    .map(([key, students]) => {
      const [title = '', other] = new Set(students.map(titleOf));
      return { key, students, title: other ? `${title}, and the like` : title };
    })
    .sort((one, other) => other.students.length - one.students.length);
}

function causeList({ title, students }: CauseGroup, rank: number): Html {
  const names = students.map((standing) => {
    const own = titleOf(standing);
    return html`<li>
      ${link(standing)} ${own !== title && html`<span class="muted">${own}</span>`}
    </li>`;
  });
  return html`<details ${rank === 0 && students.length <= MOST_SHOWN_AT_FIRST && 'open'}>
    <summary><b>${students.length}</b> ${title}</summary>
    <ul class="names">
      ${names}
    </ul>
  </details>`;
}

export function byCause(standings: Standing[]): Content {
  const groups = causeGroups(standings);
  return groups.length > 0
    ? groups.map(causeList)
    : html`<p class="muted">No faults were found.</p>`;
}
