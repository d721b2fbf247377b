import { type Check, groupOf, type Result, type Status } from '../judge/result.ts';
import {
  checkFigures,
  decisive,
  groupedBy,
  hasEvidence,
  headline,
  problemsOf,
  SYMBOLS,
  tally,
  withStatus,
} from './figures.ts';
import { badge, html, type Html } from './html.ts';

/** A group takes the first of these that one of its checks has. */
const GRAVEST_FIRST: Status[] = ['fail', 'inconclusive', 'blocked', 'pass', 'skipped'];

const statusOf = (checks: Check[]): Status =>
  GRAVEST_FIRST.find((status) => withStatus(checks, status).length > 0) ?? 'skipped';

function checkItem(check: Check, hasTimeline: boolean): Html {
  const { id, status, message } = check;
  const title = headline(check.title);
  // Any other check's message gives its figures, and leaves out only a small error bound.
  const { error = 0 } = decisive(check) ?? {};
  const measured = (status === 'pass' || (error > 0 && error < 0.05)) && checkFigures(check);
  const heading =
    hasTimeline && hasEvidence(check)
      ? html`<button class="title" aria-pressed="false">${title}</button>`
      : html`<span class="title">${title}</span>`;
  return html`<li class="check ${status}" id="${id}">
    <div class="heading">${heading} ${badge(status)}</div>
    ${!(status === 'pass' && measured) && html`<p>${message}</p>`}
    ${measured && html`<p class="figures">${measured}</p>`}
    <p class="muted">
      <code>${id}</code>${check.bench && ', from the source on the virtual bench'}
    </p>
  </li>`;
}

/** The checks by group. A group that needs attention comes first, and is open. */
export function checkList(result: Result, hasTimeline: boolean): Html {
  const problems = problemsOf(result);
  const ordered = [...new Set([...problems, ...result.checks])];
  const groups = groupedBy(ordered, groupOf).map(([name, checks]) => {
    const status = statusOf(checks);
    return html`<details
      class="group"
      ${checks.some((check) => problems.includes(check)) && 'open'}
    >
      <summary>
        <span class="symbol ${status}" aria-hidden="true">${SYMBOLS[status]}</span>
        <b>${name}</b> <span class="muted">${tally(checks)}</span>
      </summary>
      <ul>
        ${checks.map((check) => checkItem(check, hasTimeline))}
      </ul>
    </details>`;
  });
  return html`<section id="checks">
    <h2>Checks</h2>
    <div class="card">${groups}</div>
  </section>`;
}
