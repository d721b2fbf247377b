// The parts of a report that point at the student's own lines: the causes, and the sum of the mark.
import type { Loss, Result, SourceLine } from '../judge/result.ts';
import { eventsOf, type Trace } from '../trace/trace.ts';
import { type Content, html, type Html } from './html.ts';
import { costText } from './losses.ts';

const LONGEST_CODE = 200;

/** Each line's place, and its text where the trace has the source. */
export function sourceLines(source: SourceLine[] | undefined, trace: Trace): Content {
  if (!source?.length) return undefined;
  const events = eventsOf(trace.events, 'source-run')[0]?.events ?? trace.events;
  const files = new Map(Object.entries(eventsOf(events, 'source')[0]?.files ?? {}));
  const rows = source.map(({ file, line }) => {
    const code = files.get(file)?.split('\n')[line - 1]?.replace(/\s+/g, ' ').trim();
    return html`<li>
      <span class="muted">${file}:${line}</span> <code>${code?.slice(0, LONGEST_CODE)}</code>
    </li>`;
  });
  return html`<ul class="source" aria-label="Lines to look at">
    ${rows}
  </ul>`;
}

function lossRow(loss: Loss, { causes, checks }: Result, trace: Trace): Html {
  const isTold = causes.some(({ evidence }) => evidence === loss.evidence);
  const failed = checks.filter(({ id, status }) => status === 'fail' && loss.checks.includes(id));
  return html`<tr>
    <td>
      <b>${loss.title}</b>
      ${
        !isTold &&
        html`<p>${loss.evidence}</p>
          ${sourceLines(loss.source, trace)}`
      }
      <p class="links">
        ${failed.map(({ id }) => html`<a href="#${encodeURIComponent(id)}">${id}</a> `)}
      </p>
    </td>
    <td class="number">${costText(loss).replace('-', '−')}</td>
  </tr>`;
}

/** From full marks down to the mark, with one row for each mistake. */
export function markCard(result: Result, trace: Trace): Content {
  const { mark, outOf, undecided, losses = [] } = result.mark ?? {};
  if (mark === undefined && (result.verdict !== 'fail' || !undecided)) return undefined;
  const sum = html`<table>
    <tbody>
      ${
        losses.length > 0 &&
        html`<tr>
          <td>Full marks</td>
          <td class="number">${outOf}</td>
        </tr>`
      }
      ${losses.map((loss) => lossRow(loss, result, trace))}
    </tbody>
    <tfoot>
      <tr>
        <th scope="row">Mark for the work</th>
        <td class="number"><b>${mark}/${outOf}</b></td>
      </tr>
    </tfoot>
  </table>`;
  return html`<section id="mark">
    <h2>How the mark adds up</h2>
    <div class="card">${mark === undefined ? html`<p>No mark yet. ${undecided}</p>` : sum}</div>
  </section>`;
}
