import type { EventSink } from '../bench/bench.ts';
import { printable, quoted } from '../common/text.ts';
import type { Profile } from '../profile/profile.ts';
import { type Finding, ok, unsure } from './finding.ts';
import { TEST_LINE } from './signature.ts';
import type { Sighting } from './survey.ts';
import { describeWire } from './wires.ts';

const COMMON_BAUDS = [1200, 2400, 4800, 9600, 19200, 38400, 57600, 115200];
/** A reset leaves a junk byte or two on a console that is otherwise silent. */
const JUNK_BYTES = 4;

/** What has come over the console. */
export class ConsoleListener {
  heardWiringTest = false;
  /** The latest line of plain text. */
  sample?: string;
  #garbledBytes = 0;
  readonly #pulsesUs: number[] = [];

  readonly hear: EventSink = (event) => {
    if (event.type === 'line') {
      this.heardWiringTest ||= event.text.includes(TEST_LINE);
      if (/^[ -~]{3,}\r?\n$/.test(event.text)) this.sample = event.text.trim();
      else this.#garbledBytes += event.text.length;
    } else if (event.type === 'framing') {
      this.#garbledBytes += event.count;
      if (event.shortestPulseUs) this.#pulsesUs.push(event.shortestPulseUs);
    }
  };

  /** Drops the junk that the doctor's own resets and changes of pin have made. */
  forgetJunk(): void {
    this.#garbledBytes = this.#pulsesUs.length = 0;
  }

  /** For a board that runs a lab's sketch. `line` is the probe's own console wire, or else a port. `heardGame` is undefined for a lab with no game. */
  finding({ console }: Profile, heardGame: boolean | undefined, line: Sighting | string): Finding {
    const path = typeof line === 'string' ? printable(line) : `the ${describeWire(line.wire)}`;
    if (heardGame) return ok('console', `The game's lines arrive on ${path}.`);
    if (this.sample && heardGame === undefined)
      return ok('console', `Text arrives on ${path}: ${quoted(this.sample)}.`);
    if (this.sample) {
      const text = `Text arrives (${quoted(this.sample)}), but no line that starts a round.`;
      return unsure(
        'console',
        `${text} Either the sketch is wrong, or it needs another --profile.`,
      );
    }
    if (this.#garbledBytes > JUNK_BYTES) {
      const baud = this.#baud();
      const rate = baud && baud !== console?.baud ? `at about ${baud} baud` : 'at another rate';
      return unsure(
        'console',
        `What arrives on ${path} is garbled. Either the sketch prints ${rate}, and not at ` +
          `${console?.baud}, or that is not the console's pin.`,
      );
    }
    const isOff = typeof line !== 'string' && line.level !== 'high';
    const wiring = isOff ? 'it is missing (it does not rest high)' : 'it is not the right one';
    return unsure(
      'console',
      `Nothing arrives on ${path}. Either ${wiring}, or the sketch prints nothing on ${console?.port}.`,
    );
  }

  /** The shortest low pulse is one bit long. */
  #baud(): number | undefined {
    const bitUs = this.#pulsesUs.reduce((least, us) => Math.min(least, us), Infinity);
    return COMMON_BAUDS.find((baud) => Math.abs(Math.log((baud * bitUs) / 1e6)) < 0.2);
  }
}
