import type { Board } from '../profile/board.ts';

/** The virtual time that one call into the core, or one return from `loop()`, takes. */
export const CALL_US = 20;
/** A pass of `loop()` is reported when it takes longer. */
export const LONG_PASS_US = 1000;

export type PinMode = 'output' | 'open-drain' | 'floating' | 'pull-up' | 'pull-down';
export type Edge = 'rising' | 'falling' | 'change';

/** How one family of Arduino cores differs from another. Its names are in core/NAME/flavour.h. */
export interface Core {
  standard: string;
  macros: string[];
  exceptions: boolean;
  /** Names that the real core has and the simulator lacks. */
  unsimulatedNames: RegExp[];
  ramBytes: number;
  /** What `millis()` reads when `setup()` begins. */
  startMs: number;
  /** By the number that the core gives each. */
  modes: Record<number, PinMode>;
  edges: Record<number, Edge>;
  /** Whether a pin that has no mode takes one from its first read, write or interrupt. */
  implicitModes: boolean;
  analogBits: number;
  /** Whether `analogRead(0)` means A0. */
  analogByChannel: boolean;
  /** Whether `random()` uses hardware noise until it is seeded. */
  randomEntropy: boolean;
  quotientByZero: number;
  /** Bytes that Serial1 takes without blocking, beside the one on the wire. */
  uartBufferBytes: number;
  /** Whether writing to Serial1 before `begin()` crashes the board. */
  crashesBeforeBegin: boolean;
  /** Whether USB `Serial` works without `begin()`. */
  usbOpenAtBoot: boolean;
  /** Whether a full receive buffer on USB makes the host wait, so that no byte is lost. */
  usbHoldsSender: boolean;
  /** How long each `if (Serial)` sleeps. */
  usbPollUs: number;
}

const MBED_NAMES = [
  /^(init|dtr|rts|SDA|SCL|Serial2|pulseInLong|(digital|analog)Pin[A-Z]\w+|analog(Reference|AcquisitionTime)|AR_\w+)$/,
  /^(mbed\w*|rtos|events|chrono\w*|wait_[nu]s|Pull(Up|Down|None)|osPriority\w*|P[01]_\d+|p\d\d)$/,
  /^(NRF|nrf|NVIC|MBED|PIN|core_util|us_ticker|thread_sleep)_/,
  /^(__(WF[IE]|SEV|[DI][SM]B|[gs]et_\w+)|SysTick\w*|SystemCoreClock|DWT|SCB|CoreDebug)$/,
];

const ESP32_NAMES = [
  /^(ESP|sei|cli|Serial[02]|USBSerial|HWCDC|GPIO|ON(LOW|HIGH)\w*|useRealRandomGenerator|pulseInLong)$/,
  /^(esp|ESP|gpio|GPIO|hw_timer|log|REG|ADC|rtc|ets|__cxa)_/,
  /^(ledc|timer|touch|rgbLed|neopixel|analog(Set|Read|Write)|[gs]etCpu)[A-Z]/,
  // FreeRTOS.
  /^(u?[xv](Task|Queue|Semaphore|Timer|Port|Event)|(port|pd|task|config)[A-Z]{3})|(Handle|Type)_t$/,
  // C++20 and later.
  /^(ranges|views|span|numbers|format|ssize|to_array|to_underlying|erase(_if)?|midpoint|lerp)$/,
  /^(contains|(starts|ends)_with|popcount|bit_cast|concept|requires|consteval|constinit)$/,
];

export const CORES: Record<Board['core'], Core> = {
  mbed: {
    standard: 'gnu++14',
    macros: ['ARDUINO_ARCH_MBED', '__MBED__', 'F_CPU=64000000L'],
    exceptions: false,
    unsimulatedNames: MBED_NAMES,
    ramBytes: 256 * 1024,
    startMs: 10,
    modes: { 0: 'floating', 1: 'output', 2: 'pull-up', 3: 'pull-down', 4: 'open-drain' },
    edges: { 0: 'rising', 1: 'rising', 2: 'change', 3: 'falling', 4: 'rising' },
    implicitModes: true,
    analogBits: 10,
    analogByChannel: true,
    randomEntropy: false,
    quotientByZero: 0,
    uartBufferBytes: 0,
    crashesBeforeBegin: true,
    usbOpenAtBoot: true,
    usbHoldsSender: true,
    usbPollUs: 1000,
  },
  esp32: {
    // The board has C++23, whose library would take three times as long to compile.
    standard: 'gnu++17',
    macros: ['ARDUINO_ARCH_ESP32', 'ESP32', 'ESP_PLATFORM', 'ARDUINO_USB_CDC_ON_BOOT=1'],
    exceptions: true,
    unsimulatedNames: ESP32_NAMES,
    ramBytes: 320 * 1024,
    startMs: 30,
    modes: { 1: 'floating', 3: 'output', 5: 'pull-up', 9: 'pull-down', 19: 'open-drain' },
    edges: { 1: 'rising', 2: 'falling', 3: 'change' },
    implicitModes: false,
    analogBits: 12,
    analogByChannel: false,
    randomEntropy: true,
    quotientByZero: -1,
    uartBufferBytes: 128,
    crashesBeforeBegin: false,
    usbOpenAtBoot: false,
    usbHoldsSender: false,
    usbPollUs: 0,
  },
};
