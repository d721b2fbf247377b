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
import { causeGroups, causeKey } from './causes.ts';
import { link } from './link.ts';

interface Column {
  /** Also the class of its cells. */
  key: string;
  title: string;
  /** False or undefined for an empty cell. A column that has only those is left out. */
  cell(standing: Standing): Content;
  /** What to sort by, in place of the cell's text. */
  order?(standing: Standing): number | undefined;
}

const NOT_TESTED = 'not tested';
const verdictOf = ({ outcome }: Standing): string => outcome?.verdict ?? NOT_TESTED;
const isEmpty = (content: Content): boolean => content === undefined || content === false;

function remarks(standing: Standing): Content {
  const { outcome, override } = standing;
  const said = [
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
  { key: 'name', title: 'Student', cell: link },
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
  { key: 'cause', title: 'Likeliest cause', cell: ({ outcome }) => outcome?.cause?.title },
  { key: 'remarks', title: 'Remarks', cell: remarks },
];

function row(standing: Standing, columns: Column[]): Html {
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
    data-cause="${causeKey(standing)}"
  >
    ${cells}
  </tr>`;
}

function filter(name: string, label: string, options: [value: string, text: string][]): Content {
  if (options.length === 0) return undefined;
  return html`<label
    >${label}
    <select id="${name}-filter">
      <option value="">Any</option>
      ${options.map(([value, text]) => html`<option value="${value}">${text}</option>`)}
    </select></label
  >`;
}

/** The page's script shows the controls, and makes them work. */
export function studentTable(standings: Standing[]): Html {
  const columns = COLUMNS.filter(({ cell }) => standings.some((each) => !isEmpty(cell(each))));
  const verdicts = [...new Set(standings.map(verdictOf))].sort();
  const causes = causeGroups(standings).map(({ key, title, students }): [string, string] => [
    key,
    `${title} (${students.length})`,
  ]);
  const headings = columns.map(
    ({ key, title }) =>
      html`<th scope="col" class="${key}" ${key === 'name' && html`aria-sort="ascending"`}>
        <button>${title}</button>
      </th>`,
  );
  return html`<div id="controls" role="search" hidden>
      <label>Find <input id="search" type="search" placeholder="Part of a name or an id" /></label>
      ${filter(
        'verdict',
        'Verdict',
        verdicts.map((verdict) => [verdict, verdict]),
      )}
      ${filter('cause', 'Cause', causes)}
      <output id="shown" class="muted"></output>
    </div>
    <table>
      <thead>
        <tr>
          ${headings}
        </tr>
      </thead>
      <tbody id="rows">
        ${standings.map((standing) => row(standing, columns))}
      </tbody>
    </table>`;
}
