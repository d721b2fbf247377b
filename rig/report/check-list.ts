import { type Check, groupOf, type Status } from '../judge/result.ts';
import { checkFigures, groupedBy, hasEvidence, SYMBOLS, tally, withStatus } from './figures.ts';
import { badge, html, type Html } from './html.ts';

/** A group takes the first of these that one of its checks has. */
const GRAVEST_FIRST: Status[] = ['fail', 'inconclusive', 'blocked', 'pass', 'skipped'];

const statusOf = (checks: Check[]): Status =>
  GRAVEST_FIRST.find((status) => withStatus(checks, status).length > 0) ?? 'skipped';

/** Failures, then doubts, then the rest in the specs' order. */
const urgency = (status: Status): number => Math.min(GRAVEST_FIRST.indexOf(status), 2);

function checkItem(check: Check, hasTimeline: boolean): Html {
  const { id, title, status, message } = check;
  const measured = checkFigures(check);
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
export function checkList(checks: Check[], hasTimeline: boolean): Html {
  const groups = groupedBy(checks, groupOf)
    .map(([name, members]) => ({ name, members, status: statusOf(members) }))
    .sort((a, b) => urgency(a.status) - urgency(b.status))
    .map(({ name, members, status }) => {
      const items = members
        .sort((a, b) => urgency(a.status) - urgency(b.status))
        .map((check) => checkItem(check, hasTimeline));
      return html`<details class="group" ${urgency(status) < 2 && 'open'}>
        <summary>
          <span class="symbol ${status}" aria-hidden="true">${SYMBOLS[status]}</span>
          <b>${name}</b> <span class="muted">${tally(members)}</span>
        </summary>
        <ul>
          ${items}
        </ul>
      </details>`;
    });
  return html`<section id="checks">
    <h2>Checks</h2>
    <div class="card">${groups}</div>
  </section>`;
}
