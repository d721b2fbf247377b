// The board as the profile has it: LEDs, buttons, knobs and a console.
import { printable } from '../../common/text.ts';
import type { Signal } from '../../profile/signal.ts';
import { byId, element } from '../../report/page/dom.ts';
import type { Manifest } from '../manifest.ts';
import type { Touch } from '../messages.ts';

const MOST_LINES = 200;
const HUES: Record<string, string> = {
  red: '#f0383f',
  green: '#1fb95a',
  blue: '#3d85ff',
  yellow: '#f2d21b',
  amber: '#ffa412',
  orange: '#ff7d1a',
  white: '#e8e8e8',
};

const hueOf = ({ label }: Signal): string =>
  Object.entries(HUES).find(([colour]) => label.toLowerCase().includes(colour))?.[1] ?? '#f2d21b';

function part(signal: Signal, control: HTMLElement, state: HTMLElement): HTMLElement {
  const made = element(
    'div',
    { class: `part ${signal.kind}`, role: 'group', 'aria-label': signal.label },
    control,
    element('span', {}, signal.label),
    element('small', {}, `${signal.pin} · `, state),
  );
  made.style.setProperty('--hue', hueOf(signal));
  return made;
}

export class BoardView {
  /** Each shows a value: an output's duty, 1 for a pressed button, or a knob's volts. */
  readonly #displays = new Map<string, (value: number) => void>();
  readonly #lab: Manifest['lab'];
  #onTouch?: (touch: Touch) => void;
  #lines: string[] = [];
  #buttons = 0;

  constructor(lab: Manifest['lab']) {
    this.#lab = lab;
    const rowOf = (kind: Signal['kind'], make: (signal: Signal) => HTMLElement): HTMLElement =>
      element('div', {}, ...lab.signals.filter((each) => each.kind === kind).map(make));
    byId('parts').append(
      rowOf('output', (signal) => this.#led(signal)),
      rowOf('button', (signal) => this.#button(signal)),
      rowOf('analog', (signal) => this.#knob(signal)),
    );
    byId('terminal').hidden = !lab.console;
    const typed = byId('typed') as HTMLInputElement;
    typed.addEventListener('keydown', ({ key }) => {
      if (key !== 'Enter') return;
      this.#onTouch?.({ type: 'typed', text: `${typed.value}\n` });
      typed.value = '';
    });
  }

  /** Clears the board. Its controls work only if there is an `onTouch`. */
  reset(caption: string, onTouch?: (touch: Touch) => void): void {
    this.#onTouch = onTouch;
    for (const display of this.#displays.values()) display(0);
    for (const control of byId('board').querySelectorAll('#parts :is(button, input), #typed'))
      control.toggleAttribute('disabled', !onTouch);
    this.setLines([]);
    this.setCaption(caption);
    byId('clock').textContent = '';
  }

  set(signal: string, value: number): void {
    this.#displays.get(signal)?.(value);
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

  #led(signal: Signal): HTMLElement {
    const [lamp, state] = [element('span', { class: 'lamp' }), element('b', {})];
    this.#displays.set(signal.name, (duty) => {
      state.textContent = duty === 0 ? 'off' : duty === 1 ? 'ON' : `${Math.round(duty * 100)}% on`;
      lamp.classList.toggle('lit', duty > 0);
      lamp.style.setProperty('--duty', String(duty));
    });
    return part(signal, lamp, state);
  }

  #button(signal: Signal): HTMLElement {
    const digit = ++this.#buttons <= 9 ? String(this.#buttons) : '';
    const labels = { 'aria-label': signal.label, 'aria-keyshortcuts': digit };
    const [cap, state] = [element('button', labels, digit), element('b', {})];
    let isDown = false;
    this.#displays.set(signal.name, (value) => {
      isDown = value > 0;
      state.textContent = isDown ? 'DOWN' : 'up';
      cap.classList.toggle('down', isDown);
    });
    const press = (pressed: boolean): void => {
      if (!this.#onTouch || pressed === isDown) return;
      this.set(signal.name, Number(pressed));
      this.#onTouch({ type: 'button', signal: signal.name, pressed });
    };
    const onKey = (event: KeyboardEvent): void => {
      const target = event.target as HTMLElement;
      const isTyping = target.isContentEditable || target.id === 'typed';
      const isOwn = event.key === digit || (target === cap && [' ', 'Enter'].includes(event.key));
      if (!this.#onTouch || isTyping || !isOwn || event.ctrlKey || event.altKey || event.metaKey)
        return;
      event.preventDefault();
      press(event.type === 'keydown');
    };
    addEventListener('keydown', onKey);
    addEventListener('keyup', onKey);
    addEventListener('blur', () => press(false));
    cap.addEventListener('pointerdown', ({ pointerId }) => {
      cap.setPointerCapture(pointerId);
      press(true);
    });
    for (const type of ['lostpointercapture', 'blur'])
      cap.addEventListener(type, () => press(false));
    cap.addEventListener('contextmenu', (event) => event.preventDefault());
    // A screen reader clicks with neither a pointer nor a key.
    cap.addEventListener('click', ({ detail }) => detail === 0 && [true, false].forEach(press));
    return part(signal, cap, state);
  }

  #knob(signal: Signal): HTMLElement {
    const range = { type: 'range', min: 0, max: this.#lab.supplyVolts, step: 0.01 };
    const knob = element('input', {
      ...range,
      'aria-label': `${signal.label}, in volts`,
    }) as HTMLInputElement;
    const state = element('b', {});
    this.#displays.set(signal.name, (volts) => {
      knob.valueAsNumber = volts;
      state.textContent = `${volts.toFixed(2)} V`;
    });
    knob.addEventListener('input', () => {
      this.set(signal.name, knob.valueAsNumber);
      this.#onTouch?.({ type: 'analog', signal: signal.name, volts: knob.valueAsNumber });
    });
    return part(signal, knob, state);
  }
}
