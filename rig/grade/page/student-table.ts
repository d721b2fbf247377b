import { counted } from '../../common/text.ts';
import { badge, type Content, type Html, html } from '../../report/html.ts';
import {
  handRemark,
  lateCost,
  markText,
  notesOn,
  remarksOn,
  type Standing,
  workMark,
} from '../record/standing.ts';
import { type CauseGroup, causesOf } from './causes.ts';
import type { CheckFailures } from './failed-checks.ts';
import { link, shownName } from './link.ts';

interface Column {
  /** Also the class of its cells. */
  key: string;
  title: string;
  /** False or undefined for an empty cell. A column that has only those is left out. */
  cell(standing: Standing): Content;
  /** What to sort by, in place of the cell's text. */
  order?(standing: Standing): number | undefined;
}

interface Groups {
  causes: CauseGroup[];
  checks: CheckFailures[];
}

const NOT_TESTED = 'not tested';
const verdictOf = ({ outcome }: Standing): string => outcome?.verdict ?? NOT_TESTED;
const isEmpty = (content: Content): boolean => content === undefined || content === false;

function remarks(standing: Standing): Content {
  const { outcome, override } = standing;
  const said = [
    outcome?.ran === false &&
      html`Not run. ${outcome.score.undecided}
        <a href="${encodeURIComponent(standing.student.folder)}/feedback.txt" target="_blank">
          Feedback, in a new tab
        </a>`,
    override && `Override: ${override.reason}`,
    handRemark(standing),
    ...notesOn(standing),
  ].filter(Boolean);
  const leftOut = outcome?.score.mark === undefined ? [] : outcome.score.leftOut;
  if (said.length + leftOut.length === 0) return undefined;
  return html`${said.map((remark) => html`<div>${remark}</div>`)}
  ${
    leftOut.length > 0 &&
    html`<details>
      <summary>${counted(leftOut.length, 'check')} skipped</summary>
      ${remarksOn(standing).at(-1)}
    </details>`
  }`;
}

function lateness(standing: Standing): Content {
  const cost = lateCost(standing);
  if (cost > 0) return `late: ${workMark(standing)?.mark} − ${cost}`;
  return standing.student.late ? 'late' : undefined;
}

const COLUMNS: Column[] = [
  {
    key: 'name',
    title: 'Student',
    cell: (standing) => (standing.outcome?.ran ? link(standing) : shownName(standing)),
  },
  {
    key: 'mark',
    title: 'Mark',
    cell: ({ final }) => final && markText(final),
    order: ({ final }) => final && final.mark / final.outOf,
  },
  {
    key: 'verdict',
    title: 'Verdict',
    cell: ({ outcome }) => (outcome ? badge(outcome.verdict) : NOT_TESTED),
  },
  { key: 'id', title: 'Id', cell: ({ student: { id, name } }) => id !== name && name !== '' && id },
  { key: 'team', title: 'Team', cell: ({ team }) => team },
  { key: 'late', title: 'Late', cell: lateness },
  {
    key: 'cause',
    title: 'Mistakes',
    cell: (standing) =>
      standing.outcome?.cause && causesOf(standing).map(({ title }) => html`<div>${title}</div>`),
  },
  { key: 'remarks', title: 'Remarks', cell: remarks },
];

/** A row names each of its groups by its place in the filter's list, where `Any` is 0. */
const placesIn = (groups: (CauseGroup | CheckFailures)[], standing: Standing): string =>
  groups.flatMap(({ students }, at) => (students.has(standing) ? at + 1 : [])).join(' ');

function row(standing: Standing, columns: Column[], { causes, checks }: Groups): Html {
  const { student, team = '' } = standing;
  const cells = columns.map(({ key, cell, order }) => {
    const value = order?.(standing);
    const attributes = html`class="${key}"${value !== undefined && html` data-order="${value}"`}`;
    return key === 'name'
      ? html`<th scope="row" ${attributes}>${cell(standing)}</th>`
      : html`<td ${attributes}>${cell(standing)}</td>`;
  });
  return html`<tr
    data-name="${student.name} ${team}"
    data-id="${student.id}"
    data-verdict="${verdictOf(standing)}"
    data-cause="${placesIn(causes, standing)}"
    data-check="${placesIn(checks, standing)}"
    ${standing.outcome?.ran === false && html`id="row-${student.folder}"`}
  >
    ${cells}
  </tr>`;
}

function filter(name: string, label: string, options: [value: string, text: string][]): Content {
  if (options.length === 0) return undefined;
  return html`<label
    >${label}
    <select id="${name}-filter" autocomplete="off">
      <option value="">Any</option>
      ${options.map(([value, text]) => html`<option value="${value}">${text}</option>`)}
    </select></label
  >`;
}

/** The page's script shows the controls, and makes them work. */
export function studentTable(standings: Standing[], groups: Groups): Html {
  const columns = COLUMNS.filter(({ cell }) => standings.some((each) => !isEmpty(cell(each))));
  const verdicts = [...new Set(standings.map(verdictOf))].sort();
  const causes = groups.causes.map(({ key, title, students }): [string, string] => [
    key,
    `${title} (${students.size})`,
  ]);
  const checks = groups.checks.map(({ key, students }): [string, string] => [
    key,
    `${key} (${students.size})`,
  ]);
  const headings = columns.map(
    ({ key, title }) =>
      html`<th scope="col" class="${key}" ${key === 'name' && html`aria-sort="ascending"`}>
        <button>${title}</button>
      </th>`,
  );
  return html`<div id="controls" role="search" hidden>
      <label
        >Find
        <input id="search" type="search" autocomplete="off" placeholder="Part of a name or an id"
      /></label>
      ${filter(
        'verdict',
        'Verdict',
        verdicts.map((verdict) => [verdict, verdict]),
      )}
      ${filter('cause', 'Mistake', causes)} ${filter('check', 'Failed check', checks)}
      <button id="clear">Show all</button>
      <output id="shown" class="muted"></output>
    </div>
    <table>
      <thead>
        <tr>
          ${headings}
        </tr>
      </thead>
      <tbody id="rows">
        ${standings.map((standing) => row(standing, columns, groups))}
      </tbody>
    </table>`;
}
