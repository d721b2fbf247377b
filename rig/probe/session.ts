import type { Firmata } from 'firmata-io';
import type { Board } from 'johnny-five';
import { RigError } from '../common/errors.ts';
import { sleep } from './host.ts';
import { FIRMATA_BAUD, type ProbeLink } from './link.ts';
import type { Bounds, ProbeModel } from './model.ts';
import {
  BOUNDS_SYSEX,
  decodeBounds,
  decodeReport,
  encodeCommand,
  type Operation,
  PROBE_SYSEX,
  type Report,
  SESSION_BAUD,
} from './protocol.ts';

const START_ATTEMPTS = 3;
/** For a few bytes to leave a USB adapter before its baud rate changes. */
const DRAIN_US = 15_000;
const FIRST_REPORT_US = 400_000;
const RESEND_AFTER_US = 40_000;
/** So many commands, of any size, fit the probe's receive buffer while it is sending. */
const WINDOW_BYTES = 256;

interface Command {
  number: number;
  message: number[];
  firstSentUs?: number;
  lastSentUs?: number;
}

/** Takes each sound report, with when the newest command that it confirms was first sent. */
export type ReportListener = (report: Report, commandSentUs: number | undefined) => void;

/** Gets commands to our own firmware, once each and in order, over a link that may damage them. */
export class Session {
  /** Reports that come before there is one are dropped. */
  listener?: ReportListener;

  readonly #link: ProbeLink;
  readonly #board: Board;
  readonly #unconfirmed: Command[] = [];
  #lastNumber?: number;
  #bounds?: Bounds;

  constructor(link: ProbeLink, board: Board, model: ProbeModel) {
    this.#link = link;
    this.#board = board;
    this.#bounds = model.bounds;
    this.#onSysex(BOUNDS_SYSEX, (septets) => (this.#bounds ??= decodeBounds(septets)));
    this.#onSysex(PROBE_SYSEX, (septets) => {
      const report = decodeReport(septets, model);
      // The sketch's bounds come first in a session, so a report ahead of them is of an old one.
      if (!report || !this.#bounds) return;
      const sentUs = this.#confirm(report.lastCommand);
      this.listener?.(report, sentUs);
    });
  }

  get idle(): boolean {
    return this.#unconfirmed.length === 0;
  }

  /** Resolves with the bounds that hold for the probe's times. */
  async start(): Promise<Bounds> {
    for (let attempt = 0; attempt < START_ATTEMPTS; attempt++) {
      if (attempt > 0) {
        // If it was the answer that went missing, the probe is at the session's rate already.
        this.#board.sysexCommand(encodeCommand(0, 'start'));
        await sleep(this.#link.host, DRAIN_US);
        await this.#link.setBaud(FIRMATA_BAUD);
      }
      this.#board.sysexCommand(encodeCommand(0, 'start'));
      await sleep(this.#link.host, DRAIN_US * (attempt + 1));
      await this.#link.setBaud(SESSION_BAUD);
      // The sketch answers only when asked, and a Mega's first answer came as the rate changed.
      if (!this.#bounds) this.#board.sysexCommand(encodeCommand(0, 'start'));
      const isUp = await this.#link.waitFor(() => this.#lastNumber !== undefined, FIRST_REPORT_US);
      if (isUp && this.#bounds) return this.#bounds;
    }
    throw new RigError(
      (await this.#link.rival()) ??
        `The probe on ${this.#link.path} answers, but sends no reports at ${SESSION_BAUD} baud. Try another USB cable or port.`,
    );
  }

  /** Returns a test of whether the probe has run the command. */
  send(operation: Operation, values?: number[]): () => boolean {
    const number = (this.#lastNumber = ((this.#lastNumber ?? 0) + 1) & 0xff);
    const command = { number, message: encodeCommand(number, operation, values) };
    this.#unconfirmed.push(command);
    this.#transmit();
    return () => !this.#unconfirmed.includes(command);
  }

  run(operation: Operation, values?: number[]): Promise<void> {
    return this.#link.until(this.send(operation, values));
  }

  /** The probe ignores whatever follows a command that it missed, so all are sent again. */
  resendOverdue(): void {
    const sentUs = this.#unconfirmed[0]?.lastSentUs ?? Infinity;
    if (this.#link.host.nowUs() - sentUs < RESEND_AFTER_US) return;
    for (const command of this.#unconfirmed) command.lastSentUs = undefined;
    this.#transmit();
  }

  /** firmata-io has one table of handlers for the whole process, so each passes on to its own board. */
  #onSysex(id: number, handler: (septets: number[]) => void): void {
    this.#link.io.clearSysexResponse(id);
    this.#board.sysexResponse(id, passOnAs(`sysex-${id}`));
    this.#link.io.on(`sysex-${id}`, handler);
  }

  #transmit(): void {
    let bytes = 0;
    for (const command of this.#unconfirmed) {
      if ((bytes += command.message.length + 2) > WINDOW_BYTES) return;
      if (command.lastSentUs !== undefined) continue;
      command.lastSentUs = this.#link.host.nowUs();
      command.firstSentUs ??= command.lastSentUs;
      this.#board.sysexCommand(command.message);
    }
  }

  #confirm(lastCommand: number): number | undefined {
    this.#lastNumber ??= lastCommand;
    const index = this.#unconfirmed.findIndex(
      ({ number, firstSentUs }) => number === lastCommand && firstSentUs !== undefined,
    );
    const confirmed = this.#unconfirmed.splice(0, index + 1);
    this.#transmit();
    return confirmed.at(-1)?.firstSentUs;
  }
}

function passOnAs(event: string): (this: Firmata, septets: number[]) => void {
  return function (septets) {
    this.emit(event, septets);
  };
}
