import {
  AVRIOPort,
  type AVRTimerConfig,
  PinState,
  portBConfig,
  portCConfig,
  portDConfig,
  timer0Config,
  timer1Config,
  timer2Config,
  watchdogConfig,
} from 'avr8js';
import type { Drive, Pwm } from '../../wires.ts';
import { Adc } from './adc.ts';
import type { Output } from './compare-unit.ts';
import { Core, type Interrupt, RAM_START } from './core.ts';
import { EIMSK, fitExternalInterrupt } from './external-interrupt.ts';
import { fitSelfProgramming } from './self-programming.ts';
import { testedBits } from './tested-bits.ts';
import { Timer } from './timer.ts';
import { Usart, type UsartHooks } from './usart.ts';
import { fitWatchdog } from './watchdog.ts';

/** Arduino numbers port D, then B, then C, which has the ADC. */
export const A0 = 14;
export const PIN_COUNT = 20;
const PORTS = [
  { config: portDConfig, firstPin: 0, pins: 8 },
  { config: portBConfig, firstPin: 8, pins: 6 },
  { config: portCConfig, firstPin: A0, pins: 6 },
];
/** The pins of each timer: its two outputs, and those whose edges it can count and capture. */
const TIMERS: { config: AVRTimerConfig; outputs: number[]; clock?: number; capture?: number }[] = [
  { config: timer0Config, outputs: [6, 5], clock: 4 },
  { config: timer1Config, outputs: [9, 10], clock: 5, capture: 8 },
  { config: timer2Config, outputs: [11, 3] },
];
/** Those of INT0 and INT1. */
const INTERRUPT_PINS = [2, 3] as const;
const [PCICR, PCIFR] = [0x68, 0x3b];
const [PRR, PRADC, PRUSART, PRTIM] = [0x64, 0x01, 0x02, [0x20, 0x08, 0x40]];
/** The mode of sleep that starts a conversion. */
const NOISE_REDUCTION = 0x02;
/** As SMCR has them. In all other modes but idle, timer 2 stops too. */
const KEEPS_TIMER_2 = [NOISE_REDUCTION, 0x06, 0x0e];

const DRIVES: Record<PinState, Drive> = {
  [PinState.Low]: 'low',
  [PinState.High]: 'high',
  [PinState.Input]: 'floating',
  [PinState.InputPullUp]: 'pull-up',
};

export interface ChipOptions extends UsartHooks {
  flash: Uint8Array;
  /** Where the bootloader lies, if there is one. */
  bootStart?: number;
  cycles: number;
  resetFlags: number;
  /** It may also be called for a pin that has not changed. `isTimers`: no instruction has just done it. */
  onDrive(pin: number, drive: Drive, pwm: Pwm | undefined, isTimers: boolean): void;
  /** The program has changed what a timer is to do with this pin. */
  onWaveSetUp?(pin: number): void;
  /** The program tests this pin's bit, or enables its interrupt. */
  onPinUse?(pin: number): void;
  /** They are outputs whatever DDR says, so that a timer's wave shows on them. */
  drivenPins?: readonly number[];
  onWatchdog(): void;
  onTimer1Start?(cycles: number): void;
}

interface Pin {
  port: AVRIOPort;
  bit: number;
  timerOutput?: Output;
}

/** An ATmega328P from one reset to the next. */
export class Chip {
  readonly core: Core;
  readonly usart: Usart;
  readonly adc: Adc;
  readonly timers: Timer[];
  readonly #options: ChipOptions;
  readonly #pins: Pin[] = [];
  /** By PIN register: the pins that a timer drives, and those of them that are high or switch fast. */
  readonly #takenBits = new Uint8Array(RAM_START);
  readonly #highBits = new Uint8Array(RAM_START);

  constructor(options: ChipOptions) {
    const core = (this.core = new Core(options.flash));
    this.#options = options;
    core.cycles = options.cycles;
    core.pc = (options.bootStart ?? 0) / 2;
    core.data[watchdogConfig.MCUSR] = options.resetFlags;
    this.usart = new Usart(core, options);
    this.adc = new Adc(core);
    fitWatchdog(core, options.onWatchdog);
    fitSelfProgramming(core, options.bootStart ?? Infinity);

    for (const { config, firstPin, pins } of PORTS) {
      const port = new AVRIOPort(core, { ...config, externalInterrupts: [] });
      core.readHooks[config.PIN] = (at) => {
        this.#use(firstPin, pins, testedBits(core.progMem, core.pc));
        return ((core.data[at] ?? 0) & ~(this.#takenBits[at] ?? 0)) | (this.#highBits[at] ?? 0);
      };
      port.addListener(() => {
        for (let bit = 0; bit < pins; bit++) this.#report(firstPin + bit);
      });
      for (let bit = 0; bit < pins; bit++) this.#pins[firstPin + bit] = { port, bit };
    }
    mendPinChangeRegisters(core);
    INTERRUPT_PINS.forEach((pin, index) => this.#listen(pin, fitExternalInterrupt(core, index)));
    core.afterWrite(EIMSK, (bits) => this.#use(INTERRUPT_PINS[0], INTERRUPT_PINS.length, bits));
    for (const { config, firstPin, pins } of PORTS)
      core.afterWrite(config.pinChange?.PCMSK ?? 0, (bits) => this.#use(firstPin, pins, bits));
    this.timers = TIMERS.map((each) => this.#fitTimer(each));
    if (this.timers[1]) this.timers[1].onStart = options.onTimer1Start;
    core.onDeepSleep = (mode) => {
      this.#stopClocks(mode);
      if (mode === NOISE_REDUCTION) this.adc.start();
    };
    core.afterWrite(PRR, () => this.#stopClocks(0));
  }

  setInput(pin: number, high: boolean, volts: number): void {
    const place = this.#pins[pin];
    place?.port.setPin(place.bit, high);
    if (pin >= A0) this.adc.channelValues[pin - A0] = volts;
    this.core.disturb();
  }

  /** Those that PRR stops, and this mode of sleep. */
  #stopClocks(mode: number): void {
    const isOff = (bit = 0): boolean => ((this.core.data[PRR] ?? 0) & bit) !== 0;
    this.timers.forEach((timer, index) => {
      const sleeps = mode !== 0 && !(index === 2 && KEEPS_TIMER_2.includes(mode));
      timer.freeze(sleeps || isOff(PRTIM[index]));
    });
    this.usart.freeze(mode !== 0 || isOff(PRUSART));
    this.adc.isShutDown = isOff(PRADC);
  }

  #fitTimer({ config, outputs, clock, capture }: (typeof TIMERS)[number]): Timer {
    const timer = new Timer(this.core, config, {
      onOutput: (unit, output) => this.#takeOver(outputs[unit] ?? 0, output),
      onSetUp: (unit) => this.#options.onWaveSetUp?.(outputs[unit] ?? 0),
    });
    this.#listen(clock, (isRising) => timer.clockEdge(isRising));
    this.#listen(capture, (isRising) => timer.captureEdge(isRising));
    return timer;
  }

  #use(firstPin: number, pins: number, bits: number): void {
    for (let bit = 0; bit < pins && bits >> bit; bit++)
      if ((bits >> bit) & 1) this.#options.onPinUse?.(firstPin + bit);
  }

  #listen(pin: number | undefined, listener: (isRising: boolean) => void): void {
    const place = this.#pins[pin ?? -1];
    if (place) place.port.externalClockListeners[place.bit] = listener;
  }

  #takeOver(number: number, output: Output): void {
    (this.#pins[number] as Pin).timerOutput = output;
    this.#report(number);
  }

  #report(number: number): void {
    const { port, bit, timerOutput } = this.#pins[number] as Pin;
    const own = DRIVES[port.pinState(bit)];
    const isOutput = own === 'high' || own === 'low' || this.#options.drivenPins?.includes(number);
    const isTimers = timerOutput !== undefined && isOutput === true;
    const pwm = isTimers && typeof timerOutput === 'object' ? timerOutput : undefined;
    this.core.disturb();
    this.#options.onDrive(number, !isTimers ? own : timerOutput ? 'high' : 'low', pwm, isTimers);
    const { PIN } = port.portConfig;
    const [taken, high] = [this.#takenBits[PIN] ?? 0, this.#highBits[PIN] ?? 0];
    this.#takenBits[PIN] = (taken & ~(1 << bit)) | (Number(isTimers) << bit);
    this.#highBits[PIN] = (high & ~(1 << bit)) | (Number(isTimers && timerOutput !== false) << bit);
  }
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
