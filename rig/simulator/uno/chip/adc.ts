import { adcConfig, AVRADC } from 'avr8js';
import type { Core } from './core.ts';

const { ADCSRA, ADCSRB, ADCL, ADCH, adcInterrupt } = adcConfig;
const [ADEN, ADSC, ADATE, ADIF, TRIGGER_SOURCE] = [0x80, 0x40, 0x20, 0x10, 0x07];
/** By ADTS, the interrupt whose flag starts a conversion as it rises. The first is the ADC's own. */
const TRIGGERS = [adcInterrupt, 0x2e, 0x02, 0x1c, 0x20, 0x18, 0x1a, 0x14];

/** The converter of avr8js, with the chip's triggers, its flag and the lock on its result. */
export class Adc extends AVRADC {
  /** PRR has stopped its clock, so no conversion starts. */
  isShutDown = false;
  readonly #core: Core;
  #isLocked = false;

  constructor(core: Core) {
    super(core, adcConfig);
    this.#core = core;
    const write = core.writeHooks[ADCSRA];
    // Writing a one to ADIF clears it, where avr8js stores the one.
    core.writeHooks[ADCSRA] = (value, old, address, mask) => {
      const ignored = ADIF | (this.isShutDown ? ADSC : 0);
      write?.((value & ~ignored) | (old & ~value & ADIF), old, address, mask);
      return true;
    };
    // From a read of ADCL to one of ADCH, new results are lost.
    for (const register of [ADCL, ADCH]) {
      core.readHooks[register] = () => {
        this.#isLocked = register === ADCL;
        return core.data[register] ?? 0;
      };
    }
    core.onFlagRaised = (address) => {
      if (address !== adcInterrupt) this.#trigger(address);
    };
  }

  /** Does what a write of ADSC does, if the converter is on. */
  start(): void {
    const control = this.#core.data[ADCSRA] ?? 0;
    if (control & ADEN) this.#core.writeData(ADCSRA, (control | ADSC) & ~ADIF);
  }

  override completeADCRead(value: number): void {
    const { dataView } = this.#core;
    const before = dataView.getUint16(ADCL);
    super.completeADCRead(value);
    if (this.#isLocked) dataView.setUint16(ADCL, before);
    // It runs freely whether or not its flag is cleared.
    this.#trigger(adcInterrupt);
  }

  #trigger(address: number): void {
    const { data } = this.#core;
    const source = TRIGGERS[(data[ADCSRB] ?? 0) & TRIGGER_SOURCE];
    if ((data[ADCSRA] ?? 0) & ADATE && address === source) this.start();
  }
}
