import {
  adcConfig,
  AVRADC,
  AVRIOPort,
  PinState,
  portBConfig,
  portCConfig,
  portDConfig,
  timer0Config,
  timer1Config,
  timer2Config,
  watchdogConfig,
} from 'avr8js';
import type { Drive } from '../../simulator/wires.ts';
import { Core, type Interrupt } from './core.ts';
import { fitSelfProgramming } from './self-programming.ts';
import { Timer } from './timer.ts';
import { Usart } from './usart.ts';
import { fitWatchdog } from './watchdog.ts';

/** Arduino numbers port D, then B, then C, which has the ADC. */
const A0 = 14;
export const PIN_COUNT = 20;
const PORTS = [
  { config: portDConfig, firstPin: 0, pins: 8 },
  { config: portBConfig, firstPin: 8, pins: 6 },
  { config: portCConfig, firstPin: A0, pins: 6 },
];
const [PCICR, PCIFR] = [0x68, 0x3b];
const ADIF = 0x10;

const DRIVES: Record<PinState, Drive> = {
  [PinState.Low]: 'low',
  [PinState.High]: 'high',
  [PinState.Input]: 'floating',
  [PinState.InputPullUp]: 'pull-up',
};

export interface ChipOptions {
  flash: Uint8Array;
  /** Where the bootloader lies, if there is one. */
  bootStart?: number;
  cycles: number;
  resetFlags: number;
  onDrive(pin: number, drive: Drive): void;
  onSent(byte: number): void;
  onWatchdog(): void;
  onTimer1Start(cycles: number): void;
}

/** An ATmega328P from one reset to the next. */
export class Chip {
  readonly core: Core;
  readonly usart: Usart;
  readonly #adc: AVRADC;
  readonly #pins: { port: AVRIOPort; bit: number }[] = [];

  constructor(options: ChipOptions) {
    const core = (this.core = new Core(options.flash));
    core.cycles = options.cycles;
    core.pc = (options.bootStart ?? 0) / 2;
    core.data[watchdogConfig.MCUSR] = options.resetFlags;
    this.usart = new Usart(core, options.onSent);
    this.#adc = fitAdc(core);
    fitWatchdog(core, options.onWatchdog);
    fitSelfProgramming(core, options.bootStart ?? Infinity);

    const reportDrives = (): void => {
      core.disturb();
      this.#pins.forEach(({ port, bit }, pin) => {
        const drive = DRIVES[port.pinState(bit)];
        const pulsed =
          drive === 'low' && timers.some((timer) => timer.takesPin(port.portConfig.PORT, bit));
        options.onDrive(pin, pulsed ? 'high' : drive);
      });
    };
    const timers = [timer0Config, timer1Config, timer2Config].map(
      (config) => new Timer(core, config, reportDrives),
    );
    if (timers[1]) timers[1].onStart = options.onTimer1Start;
    for (const { config, firstPin, pins } of PORTS) {
      const port = new AVRIOPort(core, config);
      port.addListener(reportDrives);
      for (let bit = 0; bit < pins; bit++) this.#pins[firstPin + bit] = { port, bit };
    }
    mendPinChangeRegisters(core);
  }

  setInput(pin: number, high: boolean, volts: number): void {
    const place = this.#pins[pin];
    place?.port.setPin(place.bit, high);
    if (pin >= A0) this.#adc.channelValues[pin - A0] = volts;
    this.core.disturb();
  }
}

/** Writing a one to ADIF clears it, where avr8js stores the one. */
function fitAdc(core: Core): AVRADC {
  const adc = new AVRADC(core, adcConfig);
  const { ADCSRA } = adcConfig;
  const write = core.writeHooks[ADCSRA];
  core.writeHooks[ADCSRA] = (value, old, address, mask) => {
    write?.((value & ~ADIF) | (old & ~value & ADIF), old, address, mask);
    return true;
  };
  return adc;
}

/** avr8js takes a write to PCMSK for one to PCICR, which loses or invents pending interrupts. */
function mendPinChangeRegisters(core: Core): void {
  const interrupts: Interrupt[] = [];
  for (const { pinChange } of PORTS.map(({ config }) => config)) {
    if (!pinChange) continue;
    const [address, mask] = [pinChange.pinChangeInterrupt, 1 << pinChange.PCIE];
    interrupts.push({
      address,
      flagRegister: PCIFR,
      flagMask: mask,
      enableRegister: PCICR,
      enableMask: mask,
    });
    core.writeHooks[pinChange.PCMSK] = () => false;
  }
  core.writeHooks[PCICR] = (value) => {
    for (const interrupt of interrupts) core.updateInterruptEnable(interrupt, value);
  };
}
