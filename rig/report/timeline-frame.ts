import { html, type Html } from './html.ts';
import type { Lane } from './signals.ts';

/** A lane shows its wire's level, so a signal that is active low dips when it is on. */
function keysOf(lanes: Lane[]): Html[] {
  const keys = new Map<string, string>();
  for (const { kind, active, label } of lanes) {
    if (kind !== 'output' && kind !== 'button') continue;
    const [noun, state] = [label.split(' ').at(-1), kind === 'button' ? 'pressed' : 'on'];
    const [level, shape] = active === 'low' ? ['LOW', 'dipped'] : ['HIGH', 'raised'];
    keys.set(`${noun} ${state} (${level})`, shape);
  }
  return [...keys].map(([text, shape]) => html`<span><i class="key ${shape}"></i> ${text}</span>`);
}

/** The timeline's controls and legend. The page's script draws into it. */
export const timelineFrame = (lanes: Lane[]): Html =>
  html`<section id="timeline">
    <h2>Timeline</h2>
    <div class="card">
      <div class="bar">
        <p id="shown" aria-live="polite">Choose a check to see its evidence here.</p>
        <span id="stepper" hidden>
          <button id="previous" aria-label="Previous measurement">‹</button>
          <span id="position" class="muted"></span>
          <button id="next" aria-label="Next measurement">›</button>
        </span>
      </div>
      <noscript>The timeline and the plots need JavaScript.</noscript>
      <svg id="lanes" tabindex="0" role="application" aria-label="Timeline" aria-describedby="keys">
        <pattern
          id="hatch"
          width="5"
          height="5"
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <path d="M1 0v5" />
        </pattern>
        <g id="drawing"></g>
      </svg>
      <svg id="overview" aria-hidden="true"></svg>
      <div class="bar">
        <span>
          <button id="zoom-out" aria-label="Zoom out">−</button>
          <button id="zoom-in" aria-label="Zoom in">+</button>
          <button id="whole-run">Whole run</button>
          <button id="back" hidden>Back to the check</button>
        </span>
        <output id="ruler"></output>
      </div>
      <p class="legend muted">
        ${keysOf(lanes)}
        <span><i class="key allowed"></i> allowed window</span>
        <span><b class="fail">✗</b> failure</span>
      </p>
      <details>
        <summary>Console lines in view</summary>
        <pre id="transcript" tabindex="0"></pre>
      </details>
      <details>
        <summary>Mouse and keys</summary>
        <dl id="keys" class="facts">
          <dt>Pan</dt>
          <dd>Drag, or <kbd>←</kbd> <kbd>→</kbd></dd>
          <dt>Zoom</dt>
          <dd>
            <kbd>Ctrl</kbd> and the wheel, or <kbd>+</kbd> <kbd>-</kbd>. <kbd>0</kbd> shows the
            whole run.
          </dd>
          <dt>Measure</dt>
          <dd>
            Click twice, or take cursor <kbd>A</kbd> or <kbd>B</kbd> and step from edge to edge with
            <kbd>,</kbd> <kbd>.</kbd>. Drag a cursor to move it. <kbd>Esc</kbd> clears both.
          </dd>
          <dt>Checks</dt>
          <dd><kbd>Enter</kbd> on a check comes here, and <kbd>Esc</kbd> goes back to it.</dd>
        </dl>
      </details>
    </div>
  </section>`;
