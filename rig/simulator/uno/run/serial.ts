import type { SourcePlace } from '../../program.ts';
import { Halt } from '../../runtime/halt.ts';
import { arrivalsOf, type ByteBurst } from '../../runtime/receiver.ts';
import { UnheardLines } from '../../unheard.ts';
import { byteUsAt } from '../../wires.ts';
import { CYCLES_PER_US } from '../chip/core.ts';
import { BITS_PER_BYTE, type UsartHooks } from '../chip/usart.ts';
import type { Life } from './life.ts';

/** The registers hold only the nearest rate that the chip can make. */
const USUAL_RATES = [
  300, 600, 1200, 2400, 4800, 9600, 14400, 19200, 28800, 38400, 57600, 74880, 115200, 230400,
];
const ROUNDING = 0.036;
const STOP_BIT = 0x200;
const BEGIN_REPORTS = 4;
/** The core's buffer, and the two bytes that the chip holds. */
const MOST_WAITING = 66;

const BYTE_CYCLES_AT_1_BAUD = BITS_PER_BYTE * CYCLES_PER_US * 1e6;
const baudAt = (byteCycles: number): number => BYTE_CYCLES_AT_1_BAUD / byteCycles;

/** `Serial`, between the chip's USART and the wires. */
export class Serial implements UsartHooks {
  readonly fixedByteCycles?: number;
  readonly unheard: UnheardLines;
  readonly #life: Life;
  /** The line that wrote each byte which has yet to leave. */
  #writers: SourcePlace[] = [];
  #begins = 0;
  #divisorBy?: SourcePlace;

  constructor(life: Life) {
    const { openAtBaud } = life.options;
    this.#life = life;
    this.fixedByteCycles = openAtBaud && Math.round(BYTE_CYCLES_AT_1_BAUD / openAtBaud);
    this.unheard = new UnheardLines('Serial', (event) => life.wires.report(event));
  }

  /** The sketch hands a byte to the core, whose interrupt will send it. */
  written(): void {
    if (this.#writers.push(this.#life.place()) > MOST_WAITING) this.#writers.shift();
  }

  readonly onDivisor = (): void => {
    this.#divisorBy = this.#life.place();
  };

  readonly onOpened = (byteCycles: number): void => {
    const life = this.#life;
    const made = baudAt(byteCycles);
    const baud =
      USUAL_RATES.find((rate) => Math.abs(made / rate - 1) < ROUNDING) ?? Math.round(made);
    this.#writers = [];
    if (this.#begins++ >= BEGIN_REPORTS) return;
    life.wires.report({
      type: 'serial-begin',
      us: life.nowUs,
      port: 'Serial',
      baud,
      ...(this.#divisorBy ?? life.place()),
    });
  };

  readonly onSending = (byte: number, byteCycles?: number): void => {
    const life = this.#life;
    const [bytes, by] = [Uint8Array.of(byte), this.#writers.shift() ?? life.place()];
    if (byteCycles === undefined) return this.unheard.push(bytes, life.nowUs, by);
    if (!life.chip.usart.is8N1)
      throw new Halt('unsupported', 'Serial with a format other than 8N1 or 8N2');
    life.wires.transmit(life.nowUs, 'Serial', bytes, baudAt(byteCycles), by);
    life.acted();
  };

  /** `onLevel` follows the RX pin, whose change may wake a chip that is too deeply asleep to receive. */
  receive(burst: ByteBurst, onLevel: (isHigh: boolean) => void): void {
    const life = this.#life;
    const bitUs = byteUsAt(burst.baud) / BITS_PER_BYTE;
    const show = (bit: number): void => {
      const byte = burst.bytes[Math.floor(bit / BITS_PER_BYTE)];
      if (byte === undefined) return;
      life.at(burst.startUs + bit * bitUs, () => {
        onLevel(((((byte << 1) | STOP_BIT) >> (bit % BITS_PER_BYTE)) & 1) === 1);
        show(bit + 1);
      });
    };
    show(0);
    life.at(burst.startUs, () => {
      const byteCycles = life.chip.usart.activeByteCycles;
      for (const { byte, endUs } of arrivalsOf(burst, byteCycles ? baudAt(byteCycles) : 0))
        life.at(endUs, () => life.chip.usart.receive(byte));
    });
  }
}
