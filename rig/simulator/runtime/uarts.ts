import type { Board } from '../../profile/board.ts';

/** As `Port` in core/include/HardwareSerial.h. */
export const [USB, UART_0, UART_1] = [0, 1, 2];

/** Which of the chip's UARTs are on the header's two serial pins, where the console's wires are. */
export class Uarts {
  readonly #header: { rx?: number; tx?: number };
  readonly #routed = new Set<number>();
  readonly #isLenient: boolean;
  #sender?: number;
  #hearer?: number;

  /** With `isLenient`, every UART is on the header. */
  constructor({ pins, uart }: Board, routes: boolean, isLenient: boolean) {
    this.#header = { rx: pins[uart.rx], tx: pins[uart.tx] };
    this.#isLenient = isLenient;
    if (!routes) this.#sender = this.#hearer = UART_1;
  }

  /** A pin below 0 stays as it is. Given none at first, only UART 0 takes the header's. */
  route(uart: number, rxPin: number, txPin: number): void {
    const { rx, tx } = this.#header;
    const takesHeader = uart === UART_0 && rxPin < 0 && txPin < 0 && !this.#routed.has(uart);
    this.#routed.add(uart);
    if (takesHeader || rxPin === rx) this.#hearer = uart;
    else if (txPin === rx || (rxPin >= 0 && this.#hearer === uart)) this.#hearer = undefined;
    if (takesHeader || txPin === tx) this.#sender = uart;
    else if (rxPin === tx || (txPin >= 0 && this.#sender === uart)) this.#sender = undefined;
  }

  sends(uart: number): boolean {
    return this.#isLenient || this.#sender === uart;
  }

  hears(uart: number): boolean {
    return this.#isLenient || this.#hearer === uart;
  }
}
