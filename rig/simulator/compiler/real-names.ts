import type { Board } from '../../profile/board.ts';

/** What a real core has, and what it is known not to have. */
export interface RealNames {
  /** Names that the real core has and the simulator lacks. */
  unsimulated: RegExp[];
  /** Headers that come with the real core and not with the simulator. */
  unsimulatedHeaders: RegExp;
  /** Headers of other boards' cores, which no library stands in for. */
  absentHeaders: RegExp;
}

const NEWLIB = [
  /^(v?(as?n?|d|f|sn?)?i(printf|scanf)|v?asnprintf|arc4random\w*|strnstr|strtodf|atoff|infinityf?|gammaf?|flsl*)$/,
  /^(ulong|ushort|u_(char|short|int|long))$/,
  /^(M_[A-Z\d_]+|MAXFLOAT|CLK_TCK|LC_\w+|O_[A-Z]+|STD\w+_FILENO|setlocale|tzset|is(inf|nan)f|wint_t)$/,
  /^(wcs|wmem|mbr|mbs|v?[fs]?w(printf|scanf))|_(PF|farptr_t)$|^(pgm|prog)_|^(mem|str)\w+_r?P$/,
  /^__(STDC|isr_vector|etext|Stack)/,
];

const NORDIC_PARTS = [
  ...'AAR ACL CCM CLOCK COMP CRYPTOCELL ECB EGU FICR FPU GPIO GPIOTE I2S LPCOMP MPU MWU NFCT'.split(
    ' ',
  ),
  ...'NVMC PDM POWER PPI PWM QDEC QSPI RADIO RNG RTC SAADC SPI SPIM SPIS SWI TEMP TIMER TWI'.split(
    ' ',
  ),
  ...'TWIM TWIS UART UARTE UICR USB USBD WDT DWT ITM SCB TPI NVIC CoreDebug SysTick'.split(' '),
];

const MBED = [
  /^(mbed\w*|rtos|events|chrono\w*|wait_ns|os[A-Z]\w+|set_time|system_reset)$/,
  /^(initVariant|analogUpdate|getTimer|getUniqueSerialNumber|analogPin[A-Z]\w+|g_\w+PinDescription)$/,
  /^(IPAddress|IPv[46]|INADDR_NONE|Server|UDP|ArduinoTimer|RingBuffer\w*|PluggableUSB\w*|PinDescription)$/,
  /^(stopbits|paritytype|numbits|MbedSPI|SPI1|USB[RT]X|ASSERT|STATIC_ASSERT\w*|REDIRECT_STDOUT_TO|BIT_\d+)$/,
  /^(NRFX?|nrfx?|MBED|APP|app|CRYS|SASI|SaSi|TARGET|pinmap|ARM|CRITICAL_REGION|core_util|(us|lp)_ticker|thread_sleep|gpio|pwmout|analogin|hal)_/,
  /^(SERIAL_(\d|PARITY|STOP|DATA)|SERIAL1_|STDIO_UART|I2C_S|BOARD_|DEVICE_|VARIANT_)|_(IRQn|IRQHandler|Msk|Pos|Type|BASE|PRESENT)$/,
  /^(CONCAT_[23]|CONTAINER_OF|IS_POWER_OF_TWO|ALIGN_NUM|[LM]SB_(16|32)|STACK_(BASE|TOP)|uint\d\d_(big_)?(de|en)code)$/,
  // A register's fields, as in TIMER_MODE_MODE_Timer.
  new RegExp(
    `^(${NORDIC_PARTS.join('|')})\\d?_\\w+_\\w+$|^(NVIC|SysTick|USB)_|^SPI_(MISO|MOSI|SCK)$`,
  ),
  /^(__(WF[IE]|SEV|[DI][SM]B|[gs]et_\w+|REV\w*|CLZ|RBIT)|SysTick|System(CoreClockUpdate|Init)|DWT|SCB|NVIC|CoreDebug)$/,
];

/** What `using namespace mbed` or `rtos` brings beside the classes that are simulated. */
export const MBED_CLASSES =
  /^((Bus|Port)(In|Out|InOut)|I2C(Slave)?|(Unb|B)ufferedSerial|Watchdog|ResetReason|FlashIAP|MbedCRC|CircularBuffer|Span|\w+Lock|\w+Clock|Thread|Mutex|Semaphore|Queue|Mail|MemoryPool|EventFlags|ConditionVariable)$/;

const ESP32 = [
  /^(ESP|Serial2|[RT]X[12]|SOC_\w+|USBSerial|HWCDC\w*|GPIO|ON(LOW|HIGH)\w*|useRealRandomGenerator|IPAddress|BIT\d+)$/,
  /^(getLocalTime|config(Tz)?Time|temperatureRead|setToneChannel)$/,
  /^(digitalPinTo\w+|onReceive\w*|[HVF]SPI|SPI_\w+)$/,
  /^(esp|ESP|gpio|GPIO|hw_timer|log|REG|ADC|rtc|ets|__cxa)_/,
  /^(ledc|timer|touch|rgbLed|neopixel|analog(Set|Read|Write)|[gs]etCpu)[A-Z]/,
  /^(exp10|getline|pow10|sincos)$/,
  // FreeRTOS.
  /^(u?[xv](Task|Queue|Semaphore|Timer|Port|Event)|(port|pd|task|config)[A-Z]{3})|(Handle|Type)_t$/,
  // C++20 and later.
  /^(ranges|views|span|numbers|format|ssize|to_array|to_underlying|erase(_if)?|midpoint|lerp)$/,
  /^(contains|(starts|ends)_with|popcount|bit_cast|concept|requires|consteval|constinit)$/,
];

/** The last kind, with no suffix, are the C++ library's. */
const IN_EVERY_CORE = /^(Client|Server|Udp|IPAddress)\.h$|^(api|sys|bits|ext)\/|^[a-z_]+$/;
const AVR_ONLY = /^(avr\/(io|sleep|wdt|power|eeprom|boot)|util\/\w+)\.h$/;

const either = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'));

export const REAL_NAMES: Record<Board['core'], RealNames> = {
  mbed: {
    unsimulated: [...NEWLIB, ...MBED],
    unsimulatedHeaders: either(
      IN_EVERY_CORE,
      /^(drivers|platform|rtos|events|hal|mbedtls|USB)\/|^(nrf|mbed_|cmsis|arm_math|(Pluggable)?USB)/,
      /^(PDM|Scheduler|pinDefinitions|Ticker|Timeout|FlashIAP\w*|KVStore|kvstore_\w+)\.h$/,
    ),
    absentHeaders: either(AVR_ONLY, /^(EEPROM|SoftwareSerial)\.h$/),
  },
  esp32: {
    unsimulated: [...NEWLIB, ...ESP32],
    unsimulatedHeaders: either(
      IN_EVERY_CORE,
      /^(freertos|driver|soc|hal|rom|mbedtls)\/|^(esp_|esp32-|nvs|sdkconfig|WiFi|BLE|USB)/,
      /^(Ticker|FS|SD|SPIFFS|LittleFS|WebServer|HTTPClient|Update|FunctionalInterrupt)\.h$/,
    ),
    absentHeaders: either(AVR_ONLY, /^avr\//),
  },
  avr: {
    unsimulated: [],
    unsimulatedHeaders: /^$/,
    absentHeaders:
      /^[a-z_]+$|^(avr|util|sys|bits|api|freertos|driver)\/|^(mbed|rtos|nrf|esp_\w+|Preferences|pgmspace)\.h$/,
  },
};
