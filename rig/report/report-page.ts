import { counted } from '../common/text.ts';
import type { Cause, Result, Verdict } from '../judge/result.ts';
import type { Trace } from '../trace/trace.ts';
import { REPORT_SCRIPT, REPORT_STYLE } from './assets.ts';
import { checkList } from './check-list.ts';
import { buildErrors } from './diagnostics.ts';
import { causeLead, subject, SYMBOLS, tally, VERDICT_WORDS, withStatus } from './figures.ts';
import { editTexts } from './losses.ts';
import { html, type Html, page, slot } from './html.ts';
import { markCard, sourceLines } from './mark-card.ts';
import { packPageData } from './page-data.ts';
import type { Signals } from './signals.ts';
import { timelineFrame } from './timeline-frame.ts';

const MOST_BUILD_ERRORS = 20;
const MEANINGS: Partial<Record<Verdict, string>> = {
  error: 'The rig is at fault, not the sketch.',
  inconclusive: 'This is neither a pass nor a fail: a person must look.',
};

function causeBlock(cause: Cause, rank: number, trace: Trace): Html {
  const { title, evidence, advice, source, isAlternative } = cause;
  const lead = rank === 0 || isAlternative ? causeLead(rank) : 'A further cause';
  return html`<div class="cause">
    <h2><small>${lead}</small> ${title}</h2>
    <p>${evidence}</p>
    ${sourceLines(source, trace)}
    <p><b>What to try:</b> ${advice}</p>
    ${editTexts(cause.repair).map((text) => html`<p><code>${text}</code></p>`)}
  </div>`;
}

function compilerErrors(trace: Trace): Html | false {
  const errors = buildErrors(trace, MOST_BUILD_ERRORS);
  if (errors.length === 0) return false;
  return html`<div>
    <h2><small>The compiler said</small></h2>
    <pre>${errors.join('\n')}</pre>
  </div>`;
}

/** What qualifies the verdict without changing it. */
function remarks({ checks, notes }: Result): Html | false {
  const skipped = withStatus(checks, 'skipped');
  if (skipped.length + notes.length === 0) return false;
  const reasons = html`<details>
    <summary>
      <b>${counted(skipped.length, 'check')} skipped:</b> ${skipped.map(({ id }) => id).join(', ')}
    </summary>
    ${skipped.map(({ id, message }) => html`<p>${id}: ${message}</p>`)}
  </details>`;
  return html`<div class="remarks muted">
    ${skipped.length > 0 && reasons} ${notes.map((note) => html`<p><b>Note:</b> ${note}</p>`)}
  </div>`;
}

function verdictBanner(result: Result, trace: Trace): Html {
  const { verdict, checks } = result;
  const meaning = MEANINGS[verdict];
  return html`<header class="card ${verdict}">
    <div class="verdict">
      <span class="symbol" aria-hidden="true">${SYMBOLS[verdict]}</span>
      <div>
        <h1>${VERDICT_WORDS[verdict]}</h1>
        <p>${result.summary}</p>
        ${meaning && html`<p class="muted">${meaning}</p>`}
      </div>
      <p class="muted">${checks.some(({ status }) => status !== 'pass') && tally(checks)}</p>
    </div>
    ${result.causes.map((cause, rank) => causeBlock(cause, rank, trace))} ${compilerErrors(trace)}
    ${remarks(result)}
  </header>`;
}

const MARGINS_FRAME = html`<section>
  <h2>Margins</h2>
  <p class="muted">
    Each dot is one measured time, from the start of the run on the left to its end on the right.
    The band is what is allowed. A cross lies outside it.
  </p>
  <div id="margins"></div>
</section>`;

function provenance(result: Result): Html {
  const { sketch, profile, bench } = result;
  const ports = [
    bench.port && `probe on ${bench.port}`,
    bench.console && `console on ${bench.console}`,
  ];
  const facts = {
    Sketch: sketch?.name ?? 'whatever was on the board; the rig did not see its source',
    'SHA-256': sketch && html`<code>${sketch.sha256}</code>`,
    Profile: `${profile.title} (${profile.name}), on the ${profile.board}`,
    Bench:
      bench.kind === 'virtual'
        ? 'virtual: the sketch ran in a simulator, with no hardware'
        : ['serial', ...ports].filter(Boolean).join(', '),
    Plan: `${result.plan}, seed ${result.seed}, ${(result.playedMs / 1000).toFixed(1)} s of play`,
    Started: result.startedAt,
    Versions: Object.entries(result.versions)
      .map((pair) => pair.join(' '))
      .join(', '),
    'Repeat it': html`<code id="command">${result.command}</code>`,
  };
  const rows = Object.entries(facts).map(
    ([name, value]) =>
      value &&
      html`<dt>${name}</dt>
        <dd>${value}</dd>`,
  );
  return html`<section>
    <h2>What was tested</h2>
    <dl class="card facts">${rows}</dl>
  </section>`;
}

/** One file that needs nothing else. Only the timeline and the plots need its script. */
export async function reportPage(result: Result, trace: Trace, signals: Signals): Promise<string> {
  const { checks } = result;
  const played = signals.toUs > signals.fromUs;
  const measured = checks.some(({ measurements }) => measurements.length > 0);
  const body = html`<main>
    ${slot()}
    <p class="muted subject">${subject(result).join(' · ')}</p>
    ${verdictBanner(result, trace)} ${markCard(result, trace)}
    <div class="evidence">
      ${checks.length > 0 && checkList(result, played)} ${played && timelineFrame(signals.lanes)}
    </div>
    ${played && measured && MARGINS_FRAME} ${provenance(result)}
    ${played && html`<data id="run" value="${await packPageData(result, trace, signals)}"></data>`}
  </main>`;
  return page({
    title: `${VERDICT_WORDS[result.verdict]}: ${subject(result)[0]}`,
    body,
    style: REPORT_STYLE,
    script: played ? REPORT_SCRIPT : undefined,
  });
}
