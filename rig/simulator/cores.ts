import type { Board } from '../profile/board.ts';

/** The virtual time that one call into the core, or one return from `loop()`, takes. */
export const CALL_US = 20;
/** A pass of `loop()` is reported when it takes longer. */
export const LONG_PASS_US = 1000;

export type PinMode = 'output' | 'open-drain' | 'floating' | 'pull-up' | 'pull-down' | 'analog';
export type InterruptMode = 'rising' | 'falling' | 'change';

/** How one family of Arduino cores differs from another. Its names are in core/NAME/flavour.h. */
export interface ArduinoCore {
  /** The release whose sources the simulator follows. */
  version: string;
  standard: string;
  macros: string[];
  exceptions: boolean;
  /** What the chip's RAM has left beside the stack of `loop()`. */
  freeRamBytes: number;
  /** What `millis()` reads when `setup()` begins. */
  startMs: number;
  /** By the number that the core gives each. */
  modes: Record<number, PinMode>;
  /** What any other number does. */
  otherMode?: PinMode;
  edges: Record<number, InterruptMode>;
  /** Whether a pin that has no mode takes one from its first read, write or interrupt. */
  implicitModes: boolean;
  analogBits: number;
  /** Whether `analogRead(0)` means A0. */
  analogByChannel: boolean;
  /** Whether `analogRead()` ends a pin's use as a digital one. */
  analogTakesPin: boolean;
  /** One pin more than these halts the board. */
  mostPwmPins: number;
  mostInterruptPins: number;
  /** Whether a lock or a wait in a handler is known to halt the board. */
  haltsInHandler: boolean;
  /** How long interrupts may be kept waiting. */
  interruptWatchdogMs?: number;
  /** From gcc 8 on, no code follows the end of a function that must return a value. */
  crashesWithoutReturn: boolean;
  /** What each `tone()` takes from the heap for good. */
  toneLeakBytes: number;
  /** Whether `random()` uses hardware noise until it is seeded. */
  randomEntropy: boolean;
  quotientByZero: number;
  /** Bytes that Serial1 takes without blocking, beside the one on the wire. */
  uartBufferBytes: number;
  /** Whether a UART is on the header's pins only if `begin()` puts it there. */
  routesUarts: boolean;
  /** Whether writing to Serial1 before `begin()` follows a null pointer. */
  mayCrashBeforeBegin: boolean;
  /** Whether USB `Serial` works without `begin()`. */
  usbOpenAtBoot: boolean;
  /** Whether a full receive buffer on USB makes the host wait, so that no byte is lost. */
  usbHoldsSender: boolean;
  /** How long each `if (Serial)` sleeps. */
  usbPollUs: number;
}

export const CORES: Record<Exclude<Board['core'], 'avr'>, ArduinoCore> = {
  mbed: {
    version: 'Arduino mbed core 4.6',
    standard: 'gnu++14',
    macros: [
      'ARDUINO_ARCH_MBED',
      '__MBED__',
      'TARGET_LIKE_MBED',
      'TOOLCHAIN_GCC',
      'TOOLCHAIN_GCC_ARM',
    ],
    exceptions: false,
    freeRamBytes: (256 - 32) * 1024,
    startMs: 10,
    modes: { 0: 'floating', 1: 'output', 2: 'pull-up', 3: 'pull-down' },
    otherMode: 'pull-down',
    edges: { 0: 'rising', 1: 'rising', 2: 'change', 3: 'falling', 4: 'rising' },
    implicitModes: true,
    analogBits: 10,
    analogByChannel: true,
    analogTakesPin: false,
    mostPwmPins: 4,
    mostInterruptPins: 8,
    haltsInHandler: true,
    crashesWithoutReturn: false,
    toneLeakBytes: 16,
    randomEntropy: false,
    quotientByZero: 0,
    uartBufferBytes: 0,
    routesUarts: false,
    mayCrashBeforeBegin: true,
    usbOpenAtBoot: true,
    usbHoldsSender: true,
    usbPollUs: 1000,
  },
  esp32: {
    version: 'Arduino ESP32 core 3',
    // The board has C++23, whose library would take three times as long to compile.
    standard: 'gnu++17',
    macros: ['ARDUINO_ARCH_ESP32', 'ESP32', 'ESP_PLATFORM', 'ARDUINO_USB_CDC_ON_BOOT=1'],
    exceptions: true,
    freeRamBytes: (320 - 8) * 1024,
    startMs: 30,
    modes: { 1: 'floating', 3: 'output', 5: 'pull-up', 9: 'pull-down', 19: 'open-drain' },
    edges: { 1: 'rising', 2: 'falling', 3: 'change' },
    implicitModes: false,
    analogBits: 12,
    analogByChannel: false,
    analogTakesPin: true,
    mostPwmPins: Infinity,
    mostInterruptPins: Infinity,
    haltsInHandler: false,
    interruptWatchdogMs: 300,
    crashesWithoutReturn: true,
    toneLeakBytes: 0,
    randomEntropy: true,
    quotientByZero: -1,
    uartBufferBytes: 128,
    routesUarts: true,
    mayCrashBeforeBegin: false,
    usbOpenAtBoot: false,
    usbHoldsSender: false,
    usbPollUs: 0,
  },
};

export function coreOf({ core, name }: Board): ArduinoCore {
  if (core === 'avr') throw new Error(`the ${name} has its real core`);
  return CORES[core];
}
