// One part on the page's board: its drawing, its value in words, and its controls.
import '@wokwi/elements';
import { type Dial, readDial, turnDial } from '../../parts/dial.ts';
import { partOf } from '../../parts/parts.ts';
import type { Signal } from '../../profile/signal.ts';
import { element } from '../../report/page/dom.ts';

export class PartView {
  readonly root: HTMLElement;
  /** Set while the sketch can be played. */
  onChange?: (value: unknown) => void;

  readonly #signal: Signal;
  readonly #supplyVolts: number;
  /** A drawing's own knobs and keys would go round the page's, so it is only looked at. */
  readonly #frame = element('span', { class: 'drawing', inert: '' });
  readonly #state = element('b', {});
  readonly #sliders = new Map<Dial, HTMLInputElement>();
  #value: unknown;

  /** `digit` is the key that presses a button. */
  constructor(signal: Signal, supplyVolts: number, digit = '') {
    this.#signal = signal;
    this.#supplyVolts = supplyVolts;
    const dials = partOf(signal).input?.dials({ supplyVolts }) ?? [];
    this.root = element(
      'div',
      { class: `part ${signal.kind}`, role: 'group', 'aria-label': signal.label },
      signal.kind === 'button' ? this.#button(digit) : this.#frame,
      ...dials.map((dial) => this.#slider(dial)),
      element('span', {}, signal.label),
      element('small', {}, `${signal.pin} · `, this.#state),
    );
    this.show(undefined);
  }

  /** Undefined is its value at power-up. */
  show(given: unknown): void {
    const [signal, part] = [this.#signal, partOf(this.#signal)];
    const value = given === undefined ? part.initial(signal) : given;
    if (value === this.#value) return;
    this.#value = value;
    this.#state.textContent = part.text(value);
    for (const [dial, slider] of this.#sliders) slider.valueAsNumber = readDial(dial, value);
    const drawing = part.drawing?.(value, signal, this.#supplyVolts);
    if (!drawing) return;
    if (!this.#frame.firstChild) this.#frame.append(element(`wokwi-${drawing.element}`, {}));
    Object.assign(this.#frame.firstChild ?? {}, drawing.properties);
  }

  #change(value: unknown): void {
    if (!this.onChange || value === this.#value) return;
    this.show(value);
    this.onChange(value);
  }

  #slider(dial: Dial): HTMLElement {
    const { key, unit, least: min, most: max, step } = dial;
    const name = `${this.#signal.label}${key ? `'s ${key}` : ''}, in ${unit}`;
    const range = { type: 'range', min, max, step, 'aria-label': name };
    const slider = element('input', range) as HTMLInputElement;
    this.#sliders.set(dial, slider);
    slider.addEventListener('input', () =>
      this.#change(turnDial(dial, this.#value, slider.valueAsNumber)),
    );
    return key ? element('label', {}, key, slider) : slider;
  }

  #button(digit: string): HTMLElement {
    const labels = {
      'aria-label': `${digit} ${this.#signal.label}`.trim(),
      'aria-keyshortcuts': digit,
    };
    const cap = element('button', labels, this.#frame, digit && element('kbd', {}, digit));
    const press = (pressed: boolean): void => this.#change(pressed);
    // By its place, since some keyboards give a digit only with Shift.
    const isDigit = ({ code }: KeyboardEvent): boolean =>
      [`Digit${digit}`, `Numpad${digit}`].includes(code);
    let heldBy: string | undefined;
    addEventListener(
      'keydown',
      (event) => {
        const target = event.target as HTMLElement;
        const isTyping = target.isContentEditable || target.matches('input:not([type=range])');
        const isOwn = isDigit(event) || (target === cap && [' ', 'Enter'].includes(event.key));
        if (heldBy === event.code) return event.preventDefault();
        if (!this.onChange || isTyping || !isOwn || event.ctrlKey || event.altKey || event.metaKey)
          return;
        event.preventDefault();
        heldBy = event.code;
        press(true);
      },
      { capture: true },
    );
    const release = (): void => {
      heldBy = undefined;
      press(false);
    };
    // The key may come up anywhere, as after a click in the editor.
    addEventListener('keyup', (event) => {
      if (event.code !== heldBy) return;
      event.preventDefault();
      release();
    });
    addEventListener('blur', release);
    cap.addEventListener('pointerdown', ({ pointerId }) => {
      cap.setPointerCapture(pointerId);
      press(true);
    });
    cap.addEventListener('lostpointercapture', release);
    cap.addEventListener('contextmenu', (event) => event.preventDefault());
    // A screen reader clicks with neither a pointer nor a key.
    cap.addEventListener('click', ({ detail }) => detail === 0 && [true, false].forEach(press));
    return cap;
  }
}
