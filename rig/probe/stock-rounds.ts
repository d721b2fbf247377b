import type { Board } from 'johnny-five';
import { CHANNEL_COUNT, SENSE_CHANNELS } from './channels.ts';
import type { ProbeLink } from './link.ts';

const PIN_STATE_QUERY = 0x6d;
/** The pins in turn number the questions, so fewer than that may be open at once. */
const MOST_OPEN = 8;
const GIVE_UP_US = 1e6;
/** One pin of each of Firmata's three ports. */
const PORT_PINS = [0, 8, 16];

interface Question {
  pin: number;
  sentUs: number;
  answered?: (mode: number | undefined) => void;
}

/**
 * StandardFirmata stamps nothing, but answers in order. So whatever it reports after an answer, it
 * read after the question was sent, however long USB or a busy host then held the bytes.
 */
export class StockRounds {
  /** When the last question that has been answered was sent. */
  answeredUs = 0;

  readonly #link: ProbeLink;
  readonly #board: Board;
  readonly #open: Question[] = [];
  #nextPin = 0;
  #channel = 0;

  constructor(link: ProbeLink, board: Board, onAnswer: () => void) {
    this.#link = link;
    this.#board = board;
    for (let pin = 0; pin < CHANNEL_COUNT; pin++) {
      link.io.on(`pin-state-${pin}`, () => {
        this.#take(pin);
        onAnswer();
      });
    }
  }

  /** Asks a question for its timing alone, then for every port's levels and one voltage. */
  ask(): void {
    const oldestUs = this.#open[0]?.sentUs ?? Infinity;
    if (this.#link.host.nowUs() - oldestUs > GIVE_UP_US) this.#skip(1);
    if (this.#open.length >= MOST_OPEN) return;
    this.askMode((this.#nextPin = (this.#nextPin + 1) % CHANNEL_COUNT));
    for (const pin of PORT_PINS) this.#link.io.reportDigitalPin(pin, 1);
    // A pin in INPUT mode is read once, when its reports are turned on.
    this.#channel = (this.#channel + 1) % SENSE_CHANNELS.length;
    this.#link.io.reportAnalogPin(this.#channel, 1);
  }

  /** `answered` gets undefined if the answer went missing. */
  askMode(pin: number, answered?: Question['answered']): void {
    this.#open.push({ pin, sentUs: this.#link.host.nowUs(), answered });
    this.#board.sysexCommand([PIN_STATE_QUERY, pin]);
  }

  #take(pin: number): void {
    const index = this.#open.findIndex((question) => question.pin === pin);
    if (index < 0) return;
    // An answer out of turn may have a damaged number, so its time is not trusted.
    if (index === 0) this.answeredUs = this.#open[0]?.sentUs ?? this.answeredUs;
    this.#skip(index);
    this.#open.shift()?.answered?.(this.#link.io.pins[pin]?.mode);
  }

  #skip(count: number): void {
    for (const { answered } of this.#open.splice(0, count)) answered?.(undefined);
  }
}
