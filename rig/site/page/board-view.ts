// The board as the profile has it: its parts and its console.
import { printable } from '../../common/text.ts';
import { KINDS, partOf } from '../../parts/parts.ts';
import type { Signal } from '../../profile/signal.ts';
import { byId, element } from '../../report/page/dom.ts';
import type { Manifest } from '../manifest.ts';
import type { Touch } from '../messages.ts';
import { PartView } from './part-view.ts';

const MOST_LINES = 200;
const MOST_KEYS = 9;

/** What the sketch shows comes first, then its buttons, then what can be turned. */
const rowOf = (signal: Signal): number =>
  signal.kind === 'button' ? 1 : partOf(signal).input ? 2 : 0;

export class BoardView {
  readonly #parts = new Map<string, PartView>();
  #onTouch?: (touch: Touch) => void;
  #lines: string[] = [];

  constructor(lab: Manifest['lab']) {
    const rows = [0, 1, 2].map(() => element('div', {}));
    let buttons = 0;
    for (const signal of lab.signals.toSorted(
      (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind),
    )) {
      const digit = signal.kind === 'button' && ++buttons <= MOST_KEYS ? String(buttons) : '';
      const view = new PartView(signal, lab.supplyVolts, digit);
      this.#parts.set(signal.name, view);
      rows[rowOf(signal)]?.append(view.root);
    }
    byId('parts').append(...rows);
    byId('terminal').hidden = !lab.console;
    const typed = byId('typed') as HTMLInputElement;
    typed.addEventListener('keydown', ({ key }) => {
      if (key !== 'Enter') return;
      this.#onTouch?.({ text: `${typed.value}\n` });
      this.addLines([`> ${typed.value}`]);
      typed.value = '';
    });
  }

  /** Clears the board. Its controls work only if there is an `onTouch`. */
  reset(caption: string, onTouch?: (touch: Touch) => void): void {
    this.#onTouch = onTouch;
    for (const [signal, view] of this.#parts) {
      view.onChange = onTouch && ((value) => onTouch({ signal, value }));
      view.show(undefined);
    }
    for (const control of byId('board').querySelectorAll('#parts :is(button, input), #typed'))
      control.toggleAttribute('disabled', !onTouch);
    this.setLines([]);
    this.setCaption(caption);
    byId('clock').textContent = '';
  }

  /** The value is as its part stores it. */
  set(signal: string, value: unknown): void {
    this.#parts.get(signal)?.show(value);
  }

  setCaption(text: string): void {
    byId('board-caption').textContent = printable(text);
  }

  setClock(us: number): void {
    byId('clock').textContent = `${(us / 1e6).toFixed(3)} s`;
  }

  setLines(lines: string[]): void {
    const shown = lines.slice(-MOST_LINES);
    if (shown.join('\n') === this.#lines.join('\n')) return;
    this.#lines = [];
    byId('console').replaceChildren();
    this.addLines(shown);
  }

  /** A screen reader says only the lines that are added. */
  addLines(lines: string[]): void {
    if (lines.length === 0) return;
    const log = byId('console');
    this.#lines = [...this.#lines, ...lines].slice(-MOST_LINES);
    log.append(...lines.map((line) => element('div', {}, printable(line))));
    while (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
    log.scrollTop = log.scrollHeight;
  }
}
