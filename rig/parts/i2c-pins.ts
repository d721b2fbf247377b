// The two pins of an I2C bus, for a sketch that works them itself, as a "software I2C" library does.
import type { SourcePlace } from '../simulator/program.ts';
import type { I2cBus } from '../simulator/wires.ts';

const BITS = 8;
/** No device has a lower one, so it is some other use of the pins, such as a lamp that blinks on SCL. */
const FIRST_ADDRESS = 0x08;

/** Turns the master's edges into calls of the bus, and its answers into levels on SDA. */
export class I2cPins {
  readonly #bus: I2cBus;
  readonly #ground: (isGrounded: boolean) => void;
  readonly #isHigh = { sda: true, scl: true };
  #phase?: 'address' | 'write' | 'read';
  #byte = 0;
  /** How often SCL has risen in this byte and its acknowledgement. */
  #clocks = 0;

  constructor(bus: I2cBus, ground: (isGrounded: boolean) => void) {
    this.#bus = bus;
    this.#ground = ground;
  }

  /** `isHigh`: the master does not pull that line low. */
  edge(us: number, line: 'sda' | 'scl', isHigh: boolean, by?: SourcePlace): void {
    if (this.#isHigh[line] === isHigh) return;
    this.#isHigh[line] = isHigh;
    if (line === 'sda') {
      if (!this.#isHigh.scl) return;
      if (isHigh) this.#bus.stop(us);
      [this.#phase, this.#clocks] = [isHigh ? undefined : 'address', 0];
      this.#ground(false);
    } else if (this.#phase && isHigh) this.#sample();
    else if (this.#phase) this.#ground(this.#answer(us, by));
  }

  /** The board has been reset. */
  letGo(): void {
    Object.assign(this.#isHigh, { sda: true, scl: true });
    this.#phase = undefined;
    this.#ground(false);
  }

  #sample(): void {
    const [bit, isData] = [Number(this.#isHigh.sda), ++this.#clocks <= BITS];
    if (this.#phase !== 'read' && isData) this.#byte = ((this.#byte << 1) & 0xff) | bit;
    // The master ends a read by leaving a byte unacknowledged.
    if (this.#phase === 'read' && !isData && bit) this.#phase = undefined;
  }

  /** SCL has fallen. Returns whether the device now pulls SDA low. */
  #answer(us: number, by?: SourcePlace): boolean {
    const [address, isRead] = [this.#byte >> 1, this.#byte % 2 === 1];
    if (this.#clocks === BITS) {
      if (this.#phase === 'read') return false;
      const isTaken =
        this.#phase === 'write'
          ? this.#bus.write(us, this.#byte)
          : address >= FIRST_ADDRESS && this.#bus.start(us, address, isRead, by);
      if (!isTaken) this.#phase = undefined;
      return isTaken;
    }
    if (this.#clocks > BITS) {
      this.#clocks = 0;
      if (this.#phase === 'address') this.#phase = isRead ? 'read' : 'write';
      if (this.#phase === 'read') this.#byte = this.#bus.read(us);
    }
    return this.#phase === 'read' && (this.#byte & (0x80 >> this.#clocks)) === 0;
  }
}
