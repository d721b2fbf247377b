import type { Key } from 'node:readline';
import { type Dial, readDial, turnDial } from '../parts/dial.ts';
import { partOf } from '../parts/parts.ts';
import type { Profile } from '../profile/profile.ts';
import { type Signal, signalsOf } from '../profile/signal.ts';
import { type Ability, cannot } from '../trace/abilities.ts';

/** A key that is held down repeats faster than presses can be played. */
const MOST_QUEUED = 20;
const LONGEST_TYPED = 200;
const BUTTON_KEYS = '1234567890';

export type KeyRequest =
  | { do: 'press'; signal: string }
  | { do: 'set'; signal: string; value: unknown }
  | { do: 'type'; text: string }
  | { do: 'reset' };

export interface KeyHooks {
  can(ability: Ability): boolean;
  note(text: string): void;
  /** The line that is being typed, or undefined once it is not. */
  showTyping(text: string | undefined): void;
}

/** Turns keys into what a person asks of the bench. */
export class Keys {
  readonly requests: KeyRequest[] = [{ do: 'reset' }];
  quit = false;

  readonly #profile: Profile;
  readonly #hooks: KeyHooks;
  readonly #buttons: Signal[];
  /** The one that + and - turn comes first. */
  readonly #inputs: { signal: Signal; dial: Dial; label: string }[];
  readonly #values = new Map<string, unknown>();
  #typing?: string;

  constructor(profile: Profile, hooks: KeyHooks) {
    this.#profile = profile;
    this.#hooks = hooks;
    this.#buttons = signalsOf(profile, 'button').slice(0, BUTTON_KEYS.length);
    this.#inputs = profile.signals.flatMap((signal) =>
      (partOf(signal).input?.dials(profile.board) ?? []).map((dial) => {
        const label = dial.key ? `${signal.label}'s ${dial.key}` : signal.label;
        return { signal, dial, label };
      }),
    );
  }

  get help(): string {
    const { can } = this.#hooks;
    const [buttons, inputs] = [this.#buttons, can('set-voltage') ? this.#inputs : []];
    const keys = buttons.map(({ label }, at) => `${BUTTON_KEYS[at]} presses the ${label}`);
    return [
      ...keys,
      inputs.length > 0 && `+ and - turn the ${inputs[0]?.label}`,
      inputs.length > 1 && 'a chooses the next input',
      this.#profile.console && can('type') && 't types a line',
      'r resets, q quits',
    ]
      .filter(Boolean)
      .join(', ');
  }

  take(key: Key): void {
    const { name, ctrl, sequence = '' } = key;
    if (ctrl) this.quit ||= name === 'c' || name === 'd';
    else if (this.#typing !== undefined) this.#edit(this.#typing, key);
    else if (name === 'q') this.quit = true;
    else if (name === 'r') this.#reset();
    else if (name === 't' && this.#profile.console && this.#may('type')) this.#setTyping('');
    else if (name === 'a') this.#chooseNextInput();
    else if (sequence === '+' || name === 'up') this.#turn(1);
    else if (sequence === '-' || name === 'down') this.#turn(-1);
    else if (sequence.length === 1) this.#press(this.#buttons[BUTTON_KEYS.indexOf(sequence)]);
  }

  #may(ability: Ability): boolean {
    const can = this.#hooks.can(ability);
    if (!can) this.#hooks.note(cannot(ability));
    return can;
  }

  /** A reset takes every input back to its start, and comes ahead of what still waits. */
  #reset(): void {
    this.#values.clear();
    this.requests.splice(0, Infinity, { do: 'reset' });
  }

  #press(button?: Signal): void {
    if (!button || (button.active === 'high' && !this.#may('press-high'))) return;
    if (this.requests.length < MOST_QUEUED)
      this.requests.push({ do: 'press', signal: button.name });
  }

  #chooseNextInput(): void {
    this.#inputs.push(...this.#inputs.splice(0, 1));
    if (this.#inputs[0]) this.#hooks.note(`+ and - turn the ${this.#inputs[0].label}`);
  }

  #turn(strides: number): void {
    const [{ signal, dial } = {}] = this.#inputs;
    if (!signal || !dial || !this.#may(signal.kind === 'analog' ? 'set-voltage' : 'set-sensor'))
      return;
    const before = this.#values.get(signal.name) ?? partOf(signal).initial(signal);
    const wanted = (Math.round(readDial(dial, before) / dial.stride) + strides) * dial.stride;
    const value = turnDial(dial, before, Number(wanted.toFixed(6)));
    this.#values.set(signal.name, value);
    this.requests.push({ do: 'set', signal: signal.name, value });
  }

  #edit(text: string, { name, sequence = '' }: Key): void {
    const isEnter = name === 'return' || name === 'enter';
    if (isEnter) this.requests.push({ do: 'type', text: `${text}\n` });
    if (isEnter || name === 'escape') this.#setTyping(undefined);
    else if (name === 'backspace') this.#setTyping([...text].slice(0, -1).join(''));
    else if (!/\p{Cc}/u.test(sequence)) this.#setTyping((text + sequence).slice(0, LONGEST_TYPED));
  }

  #setTyping(text: string | undefined): void {
    this.#typing = text;
    this.#hooks.showTyping(text);
  }
}
