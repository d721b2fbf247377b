import { counted } from '../../common/text.ts';
import { groupedBy, headline } from '../../report/figures.ts';
import { type Content, type Html, html } from '../../report/html.ts';
import type { Standing } from '../record/standing.ts';
import { meter, onlyThese } from './meter.ts';

/** In a smaller class, most may fail a sound check by chance. */
const FEWEST_TO_SUSPECT = 5;
const MOST_SHOWN_AT_FIRST = 6;

export interface CheckFailures {
  key: string;
  title: string;
  students: Set<Standing>;
  /** How many passed or failed it: one that another mistake hid is neither. */
  tried: number;
  /** How many failed nothing else. */
  alone: number;
}

const failedBy = ({ outcome }: Standing): { id: string; title: string }[] =>
  outcome?.findings?.failed ?? [];

/** Those that most students fail come first. */
export function failedChecks(standings: Standing[]): CheckFailures[] {
  const failures = standings.flatMap((standing) =>
    failedBy(standing).map((check) => ({ ...check, standing })),
  );
  return groupedBy(failures, ({ id }) => id)
    .map(([key, group]) => ({
      key,
      title: group[0]?.title ?? '',
      students: new Set(group.map(({ standing }) => standing)),
      tried:
        group.length +
        standings.filter(({ outcome }) => outcome?.findings?.passed.includes(key)).length,
      alone: group.filter(({ standing }) => failedBy(standing).length === 1).length,
    }))
    .sort((one, other) => other.students.size - one.students.size);
}

function row({ key, title, students: { size }, tried, alone }: CheckFailures): Html {
  const isSuspect = tried >= FEWEST_TO_SUSPECT && size > tried / 2;
  return html`<li>
    <span class="count"><b>${size}</b> of ${tried}</span> ${meter(size, tried)}
    <span>
      ${onlyThese('check', key, key)} ${headline(title)}.
      ${alone > 0 && html`<span class="muted">The only failure of ${alone}.</span>`}
      ${isSuspect && html`<b class="inconclusive">Most fail it: is it right, and was it taught?</b>`}
    </span>
  </li>`;
}

export function byCheck(checks: CheckFailures[], standings: Standing[]): Content {
  const sound = new Set(standings.flatMap(({ outcome }) => outcome?.findings?.passed ?? []));
  for (const { key } of checks) sound.delete(key);
  if (checks.length === 0) return html`<p class="muted">Nobody fails a check.</p>`;
  const [first, rest] = [checks.slice(0, MOST_SHOWN_AT_FIRST), checks.slice(MOST_SHOWN_AT_FIRST)];
  return html`<ul>
      ${first.map(row)}
    </ul>
    ${
      rest.length > 0 &&
      html`<details data-key="more checks">
        <summary>${counted(rest.length, 'more check')}</summary>
        <ul>
          ${rest.map(row)}
        </ul>
      </details>`
    }
    <p class="muted">
      Each is out of those whom it could test.
      ${sound.size > 0 && `Nobody fails the other ${sound.size}.`}
    </p>`;
}
