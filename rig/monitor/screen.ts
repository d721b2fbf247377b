import { styleText } from 'node:util';
import type { EventSink } from '../bench/bench.ts';
import { counted, printable, quoted } from '../common/text.ts';
import { hex } from '../parts/fields.ts';
import { partOf } from '../parts/parts.ts';
import type { Profile } from '../profile/profile.ts';
import { signalsOf } from '../profile/signal.ts';
import type { EventOf } from '../trace/events.ts';
import { ValueFollower } from '../trace/values.ts';

type BenchEvent = Parameters<EventSink>[0];

export interface Terminal {
  isTTY?: boolean;
  columns?: number;
  hasColors?: () => boolean;
  write(text: string): unknown;
}

const CLEAR_LINE = '\r\x1b[2K';
/** A reset garbles this many bytes on a sound console. */
const RESET_JUNK_BYTES = 2;
const INKS = ['red', 'green', 'blue', 'yellow', 'magenta', 'cyan', 'white'] as const;

/** `red` for the red LED. */
const shortName = ({ signals }: Profile, name: string): string =>
  signals.find((signal) => signal.name === name)?.label.replace(/ \S+$/, '') ?? name;

const dutyOf = ({ pwm }: EventOf<'output'>): string | undefined =>
  pwm && `${Math.round((100 * pwm.onUs) / pwm.periodUs)} %`;

function valueText({ signal: name, value }: EventOf<'value' | 'set'>, profile: Profile): string {
  const signal = profile.signals.find((each) => each.name === name);
  return `${shortName(profile, name)}: ${signal && partOf(signal).text(value)}`;
}

/** What the rig has to say of an event, if a person would care. */
function remarkOn(event: BenchEvent, profile: Profile): string | undefined {
  switch (event.type) {
    case 'reset':
      return event.how === 'joined' ? 'joined the running sketch' : 'reset';
    case 'output':
      return `${shortName(profile, event.signal)} ${dutyOf(event) ?? (event.on ? 'on' : 'off')}`;
    case 'analog':
      return `${shortName(profile, event.signal)} at ${event.volts.toFixed(1)} V`;
    case 'set':
    case 'value':
      return valueText(event, profile);
    case 'i2c':
      return event.signal ? undefined : `no device answers at ${hex(event.address)} on I2C`;
    case 'lacking':
      return `the bench lacks ${event.what}`;
    case 'typed':
      return `typed ${quoted(event.text.trimEnd())}`;
    case 'button':
      return event.pressed ? `pressed ${shortName(profile, event.signal)}` : undefined;
    case 'chatter':
      return `${counted(event.lines, 'more line')}, too many to show`;
    case 'framing':
      if (event.count <= RESET_JUNK_BYTES) return undefined;
      return `${counted(event.count, 'garbled byte')}: is the console at ${profile.console?.baud} baud?`;
    case 'loss':
      return event.reason;
    case 'note':
      return event.text;
    case 'unheard':
      return `not on the console: ${event.port} printed ${quoted(event.text.trimEnd())}`;
    case 'port-wait':
      return `the sketch is waiting for ${event.port}`;
    case 'halt':
      return `the sketch stopped: ${event.detail}`;
    default:
      return undefined;
  }
}

/**
 * A scrolling log, timed from the last reset. A terminal keeps the outputs and the parts on its last
 * line; a pipe gets their changes in the log.
 */
export class MonitorScreen {
  readonly #profile: Profile;
  readonly #terminal: Terminal;
  readonly #lit = new Set<string>();
  readonly #duties = new Map<string, string | undefined>();
  readonly #values = new Map<string, string>();
  readonly #follower: ValueFollower;
  #typing?: string;
  #resetUs?: number;

  constructor(profile: Profile, terminal: Terminal) {
    this.#profile = profile;
    this.#terminal = terminal;
    this.#follower = new ValueFollower(profile.signals, (event) => this.show(event));
  }

  readonly show: EventSink = (event) => {
    if (event.type === 'reset') {
      this.#resetUs = event.us;
      this.#lit.clear();
      this.#duties.clear();
      this.#values.clear();
    }
    if (event.type === 'value' && this.#terminal.isTTY) {
      this.#values.set(event.signal, printable(valueText(event, this.#profile)));
      return this.#draw('');
    }
    if (event.type === 'output' && this.#follower.take(event)) return;
    if (event.type === 'output') {
      this.#lit[event.on ? 'add' : 'delete'](event.signal);
      this.#duties.set(event.signal, dutyOf(event));
      if (this.#terminal.isTTY) return this.#draw('');
    }
    const remark = remarkOn(event, this.#profile);
    const text = event.type === 'line' ? event.text.trimEnd() : remark && `(${remark})`;
    if (text === undefined) return;
    const sinceUs = 'us' in event && this.#resetUs !== undefined && event.us - this.#resetUs;
    const stamp = sinceUs === false ? '' : `${(sinceUs / 1e6).toFixed(4)} s`;
    this.#draw(`${stamp.padStart(11)}  ${printable(text)}\n`);
  };

  /** A servo or a buzzer on a board falls silent with no event to say so. */
  passTo(us: number): void {
    this.#follower.passTo(us);
  }

  /** A terminal shows the line that is being typed in place of the outputs. */
  showTyping(text: string | undefined): void {
    this.#typing = text;
    if (this.#terminal.isTTY) this.#draw('');
  }

  close(): void {
    if (this.#terminal.isTTY) this.#terminal.write(CLEAR_LINE);
  }

  #draw(log: string): void {
    this.#terminal.write(this.#terminal.isTTY ? CLEAR_LINE + log + this.#panel() : log);
  }

  /** Names are left out where they would wrap, since only the last row can be cleared. */
  #panel(): string {
    if (this.#typing !== undefined)
      return `> ${this.#typing}`.slice(1 - (this.#terminal.columns || Infinity));
    const outputs = signalsOf(this.#profile, 'output').map(({ name }) => name);
    const labels = outputs.map((name, index) =>
      [index + 1, printable(shortName(this.#profile, name)), this.#duties.get(name)]
        .filter(Boolean)
        .join(' '),
    );
    const width = labels.reduce((sum, label) => sum + label.length + 5, 0);
    const columns = this.#terminal.columns || Infinity;
    const values = [...this.#values.values()].map((text) => `   ${text}`).join('');
    const fits = width + values.length < columns;
    const lamps = labels
      .map((label, index) => `${this.#lamp(outputs[index] ?? '')} ${fits ? label : index + 1}`)
      .join(fits ? '   ' : ' ');
    return (
      lamps + values.slice(lamps ? 0 : 3, Math.max(0, columns - 1 - (fits ? 0 : 5 * labels.length)))
    );
  }

  #lamp(output: string): string {
    if (!this.#lit.has(output)) return '○';
    const ink = INKS.find((name) => name === shortName(this.#profile, output).toLowerCase());
    return this.#terminal.hasColors?.() ? styleText(ink ?? 'yellow', '●') : '●';
  }
}
