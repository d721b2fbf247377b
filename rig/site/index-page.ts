import { host } from '../common/host.ts';
import { REPORT_SCRIPT } from '../report/assets.ts';
import { html } from '../report/html.ts';
import type { Manifest } from './manifest.ts';

/** The report is shown in a frame, which inherits this. The editor writes its own styles. */
const POLICY = [
  "default-src 'self'",
  `script-src 'self' 'sha256-${host.digest(REPORT_SCRIPT).toString('base64')}'`,
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  'frame-src blob:',
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const SKETCH = html`<section class="card" id="sketch" aria-labelledby="sketch-title">
  <div class="bar">
    <h2 id="sketch-title">Your sketch</h2>
    <span id="choosers" class="buttons"></span>
    <button id="undo" hidden>Bring back the earlier sketch</button>
    <button id="download">Download</button>
  </div>
  <p class="muted">Drop a sketch, its tabs, a folder or a zip on this page, or paste it below.</p>
  <p id="notice" aria-live="polite"></p>
  <div id="tabs" class="buttons" role="group" aria-label="Files"></div>
  <div id="editor"></div>
</section>`;

const BOARD = html`<section class="card" id="board" aria-labelledby="board-title" tabindex="-1">
  <div class="bar">
    <h2 id="board-title">The board</h2>
    <span id="clock" class="muted number"></span>
    <button id="play">Play</button>
    <button id="switch-off" hidden>Switch off</button>
  </div>
  <p id="board-caption" class="muted" aria-live="polite"></p>
  <div id="replay" class="buttons" role="group" aria-label="Replay" hidden>
    <button id="pause">Pause</button>
    <button id="step-back">Step back</button>
    <button id="step">Step</button>
    <input id="position" type="range" step="any" aria-label="Time in the replay" />
  </div>
  <div id="parts"></div>
  <div id="terminal">
    <pre id="console" role="log" aria-label="The board's console" tabindex="0"></pre>
    <input id="typed" aria-label="A line to send" placeholder="Type a line, and press Enter" />
  </div>
</section>`;

export function indexPage({ lab, rigVersion }: Manifest): string {
  return html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>${lab.title}: check your sketch</title>
      <link rel="icon" href="data:," />
      <link rel="stylesheet" href="app/page.css" />
      <script type="module" src="app/page.js"></script>
      <main>
        <header>
          <h1>${lab.title}</h1>
          <p class="muted">
            Check your sketch for the ${lab.board}. It never leaves this computer.
          </p>
        </header>
        <div class="card bar" id="verdict">
          <p role="status" id="status">This page needs JavaScript, and a web address.</p>
          <progress id="progress" aria-label="Download of the compiler" hidden></progress>
          <button id="check" class="primary" aria-keyshortcuts="Control+Enter" hidden>Check</button>
          <button id="stop" hidden>Stop</button>
          <p role="alert" id="problem"></p>
        </div>
        <dialog id="question" class="card" aria-labelledby="question-text">
          <p id="question-text"></p>
          <form method="dialog" id="answers" class="buttons"></form>
        </dialog>
        <div id="workbench" hidden>
          ${SKETCH}
          <div class="side">
            <section class="card" id="findings" aria-label="What the check found" hidden></section>
            ${BOARD}
          </div>
        </div>
        <section id="report" aria-labelledby="report-title" hidden>
          <div class="bar">
            <h2 id="report-title">Every check, and the timeline</h2>
            <span class="buttons">
              <button id="save-report">Save the report</button>
              <button id="save-result">Save result.json</button>
            </span>
          </div>
          <div id="report-frame"></div>
        </section>
        <footer class="muted">simon-rig ${rigVersion}, with the profile ${lab.name}</footer>
      </main>
    </html>`.markup;
}
