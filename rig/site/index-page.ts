import { host } from '../common/host.ts';
import { REPORT_SCRIPT } from '../report/assets.ts';
import { html, type Html } from '../report/html.ts';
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

const EXPORT = html`<div id="export">
  <p>This page cannot compile for this board, so it checks what the Arduino IDE has compiled.</p>
  <ol>
    <li>In the IDE, select your board, and choose <b>Sketch &gt; Export Compiled Binary</b>.</li>
    <li>
      Choose <b>Sketch &gt; Show Sketch Folder</b>, and drop that folder here. Or give the one file:
      the <code>.elf</code> in its <code>build</code> folder, or else the <code>.hex</code>, which
      cannot show lines or <code>delay()</code>.
    </li>
    <li>After each change, export it and give it again. Hand in the source, not this file.</li>
  </ol>
</div>`;

const sketchCard = (takesBinary: boolean): Html =>
  html`<section class="card" id="sketch" aria-labelledby="sketch-title">
    <div class="bar">
      <h2 id="sketch-title">Your sketch</h2>
      <span id="choosers" class="buttons"></span>
      <span class="buttons">
        <button id="open-versions">Versions</button>
        <button id="download">Download</button>
      </span>
    </div>
    ${takesBinary && EXPORT}
    <p id="notice" aria-live="polite"></p>
    <div class="bar tabs">
      <div id="tabs" class="buttons" role="group" aria-label="Files"></div>
      <span class="buttons">
        <button id="add-tab">New tab</button>
        <button id="rename-tab" aria-label="Rename this tab">Rename</button>
        <button id="remove-tab" aria-label="Remove this tab">Remove</button>
      </span>
    </div>
    <div id="editor"></div>
    <p id="editor-help" class="muted">
      Drop a sketch, a folder or a zip anywhere.
      <span>Ctrl+Enter checks. Tab indents; Esc, then Tab, leaves the editor.</span>
    </p>
  </section>`;

const DIALOGS = html`<dialog id="question" class="card" aria-labelledby="question-text">
    <form method="dialog">
      <p id="question-text"></p>
      <input id="name" aria-labelledby="question-text" autocapitalize="off" spellcheck="false" />
      <div id="answers" class="buttons"></div>
    </form>
  </dialog>
  <dialog id="versions" class="card" aria-labelledby="versions-title">
    <form method="dialog" class="bar">
      <h2 id="versions-title">Versions</h2>
      <button>Close</button>
    </form>
    <p class="muted">
      This browser keeps one for each check and each drop. When you go back, what is in the editor
      is kept too.
    </p>
    <ul id="version-list"></ul>
  </dialog>`;

const BOARD = html`<section class="card" id="board" aria-labelledby="board-title" tabindex="-1">
  <div class="bar">
    <h2 id="board-title">The board</h2>
    <span id="clock" class="muted number"></span>
    <button id="switch-off" hidden>Switch off</button>
    <button id="play">Play</button>
  </div>
  <p id="board-caption" class="muted" aria-live="polite"></p>
  <div id="replay" class="buttons" role="group" aria-label="Replay" hidden>
    <button id="pause">Pause</button>
    <button id="step-back">Step back</button>
    <button id="step">Step</button>
    <input id="position" type="range" step="any" aria-label="Time in the replay" />
  </div>
  <p id="deed" class="code-line" hidden></p>
  <div id="parts"></div>
  <div id="terminal">
    <pre id="console" role="log" aria-label="The board's console" tabindex="0"></pre>
    <input id="typed" aria-label="A line to send" placeholder="Type a line, and press Enter" />
  </div>
</section>`;

export function indexPage({ lab, rigVersion }: Manifest, assignment?: Html): string {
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
          <button id="stop" hidden>Stop</button>
          <button id="check" class="primary" aria-keyshortcuts="Control+Enter" hidden>Check</button>
          <p role="alert" id="problem"></p>
          <p role="alert" id="storage"></p>
        </div>
        ${DIALOGS}
        <div id="workbench" hidden>
          ${sketchCard(lab.takesBinary)}
          <div class="side">
            ${
              assignment &&
              html`<details class="card" id="assignment" open>
                <summary><h2>The assignment</h2></summary>
                <div tabindex="0" role="region" aria-label="The assignment">${assignment}</div>
              </details>`
            }
            <section class="card" id="findings" aria-label="What the check found" hidden></section>
            ${BOARD}
            <section class="card" id="checks" aria-labelledby="checks-title">
              <div class="bar">
                <h2 id="checks-title">The checks</h2>
                <span id="tally" class="muted"></span>
              </div>
              <div id="clauses"></div>
            </section>
          </div>
        </div>
        <section id="report" aria-labelledby="report-title" hidden>
          <div class="bar">
            <h2 id="report-title">The timeline, and the whole report</h2>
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
