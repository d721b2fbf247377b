// The line that says how things stand, and the report under it.
import { printable } from '../../common/text.ts';
import type { Result, Verdict } from '../../judge/result.ts';
import { SYMBOLS } from '../../report/figures.ts';
import { byId, element } from '../../report/page/dom.ts';
import type { Checked } from '../messages.ts';
import { save } from './files.ts';

export function showStatus(text: string): void {
  byId('verdict').className = 'card bar';
  // It is read aloud whenever it is written.
  if (byId('status').textContent !== text) byId('status').textContent = text;
}

export function showProblem(text: string): void {
  byId('problem').textContent = printable(text);
}

/** That the browser does not keep the work. It stays for as long as it is true. */
export function showStorage(text: string): void {
  if (byId('storage').textContent !== text) byId('storage').textContent = text;
}

/** What became of the files that were given. */
export function showNotice(text: string): void {
  byId('notice').textContent = printable(text.trim());
}

/** A fault of the rig's decides nothing about the sketch. */
export function showVerdict({
  verdict,
  summary,
  mark,
}: Pick<Result, 'verdict' | 'summary' | 'mark'>): void {
  const shown: Verdict = verdict === 'error' ? 'inconclusive' : verdict;
  const blame = verdict === 'error' ? 'The rig is at fault, not your sketch. ' : '';
  byId('verdict').className = `card bar ${shown}`;
  byId('status').replaceChildren(
    element('strong', { 'data-symbol': SYMBOLS[shown] }, shown.toUpperCase()),
    mark?.mark === undefined ? ' ' : element('b', {}, ` ${mark.mark} of ${mark.outOf} marks. `),
    blame + printable(summary),
  );
}

export function hideReport(): void {
  URL.revokeObjectURL(document.querySelector('iframe')?.src ?? '');
  byId('report-frame').replaceChildren();
  byId('report').hidden = true;
}

export function showReport({ result, report }: Checked, onLoad: (frame: Window) => void): void {
  const src = URL.createObjectURL(new Blob([report], { type: 'text/html' }));
  const frame = element('iframe', { src, title: 'The report' }) as HTMLIFrameElement;
  // The page has already said what the report's first parts do, and has no command line.
  frame.addEventListener('load', () => {
    const said = frame.contentDocument?.querySelectorAll(
      '.subject, header, #mark, section:has(#command)',
    );
    for (const each of said ?? []) each.toggleAttribute('hidden', true);
    if (frame.contentWindow) onLoad(frame.contentWindow);
  });
  byId('report-frame').replaceChildren(frame);
  byId('report').hidden = false;
  byId('save-report').onclick = () => save('report.html', report);
  byId('save-result').onclick = () => save('result.json', `${JSON.stringify(result, null, 2)}\n`);
}
