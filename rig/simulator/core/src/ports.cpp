// Print, Stream and the serial ports.

size_t Print::write(const uint8_t *bytes, size_t count) {
  size_t written = 0;
  while (written < count && write(bytes[written])) written++;
  return written;
}

size_t Print::print(const __FlashStringHelper *text) { return write((const char *)text); }
size_t Print::print(const String &text) { return write(text.c_str(), text.length()); }
size_t Print::print(const char *text) { return write(text); }
size_t Print::print(char c) { return write(uint8_t(c)); }
size_t Print::print(unsigned char value, int base) { return print(value + 0ULL, base); }
size_t Print::print(int value, int base) { return print(long(value), base); }
size_t Print::print(unsigned value, int base) { return print(value + 0ULL, base); }
size_t Print::print(unsigned long value, int base) { return print(value + 0ULL, base); }
size_t Print::print(const Printable &value) { return value.printTo(*this); }

size_t Print::print(long value, int base) {
  return base == DEC ? print(value + 0LL, base) : print(uint32_t(value), base);
}

size_t Print::print(long long value, int base) {
  char text[DIGITS_SIZE];
  return write(writeSigned<uint64_t>(value, text, base, 'A'));
}

// Base 0 means the raw byte.
size_t Print::print(unsigned long long value, int base) {
  char text[DIGITS_SIZE];
  return base == 0 ? write(uint8_t(value)) : write(writeDigits(value, text, base, 'A'));
}

size_t Print::print(double value, int decimals) {
  if (isnan(value)) return write("nan");
  if (isinf(value)) return write("inf");
  if (fabs(value) > 4294967040.0) return write("ovf");
  if (decimals < 0) decimals = 2;
  // Unlike printf, the boards add half of the last place, and then cut each digit off in turn.
  double half = 0.5;
  for (int place = 0; place < min(decimals, 400); place++) half /= 10;
  double whole, rest = modf(fabs(value) + half, &whole);
  char text[DIGITS_SIZE] = "-";
  writeDigits(whole, text + (value < 0), 10);
  size_t used = strlen(text), written = 0;
  if (decimals > 0) text[used++] = '.';
  while (decimals-- > 0) {
    rest = modf(rest * 10, &whole);
    text[used++] = '0' + whole;
    if (used == sizeof text) written += write(text, used), used = 0;
  }
  return written + write(text, used);
}

#ifdef ARDUINO_ARCH_ESP32
size_t Print::printf(const char *format, ...) {
  va_list values;
  va_start(values, format);
  char *text;
  int count = vasprintf(&text, format, values);
  va_end(values);
  if (count < 0) return 0;
  size_t written = write(text, count);
  free(text);
  return written;
}
#endif

HardwareSerial Serial(__sim::USB), Serial1(__sim::UART_1);

#ifdef ARDUINO_ARCH_ESP32
HardwareSerial Serial0(__sim::UART_0);

bool HardwareSerial::setPins(int8_t rxPin, int8_t txPin) {
#ifdef CONFIG_IDF_TARGET_ESP32C3
  if (port > __sim::UART_1) return false;
#endif
  if (port != __sim::USB) __sim::routePort(port, rxPin, txPin);
  return true;
}

void HardwareSerial::begin(unsigned long baud, int format, int8_t rxPin, int8_t txPin, bool inverts) {
  if (inverts) __sim::lack("an inverted UART");
  setPins(rxPin, txPin);
  open(baud, format);
}
#endif

void HardwareSerial::open(unsigned long baud, int format) {
  rate = baud;
  __sim::openPort(port, baud, format == SERIAL_8N1);
}

void HardwareSerial::end() { __sim::closePort(port); }
HardwareSerial::operator bool() { return __sim::isPortReady(port); }
void HardwareSerial::flush() { __sim::flushPort(port); }
size_t HardwareSerial::write(uint8_t byte) { return write(&byte, 1); }

size_t HardwareSerial::write(const uint8_t *bytes, size_t count) {
  __sim::writePort(port, bytes, count);
  return count;
}

static bool mayHaveInput() {
  __sim::chargeRead();
  return __sim::shared.hasInput;
}

int HardwareSerial::available() { return mayHaveInput() ? __sim::countInput(port) : 0; }
int HardwareSerial::read() {
  __sim::passCriticalSection();
  return mayHaveInput() ? __sim::takeInput(port) : -1;
}
int HardwareSerial::peek() { return mayHaveInput() ? __sim::peekInput(port) : -1; }
int HardwareSerial::availableForWrite() { return __sim::chargeRead(), SIM_WRITE_ROOM; }

#ifdef ARDUINO_ARCH_ESP32
// serialEvent() itself belongs to UART 0, which is not `Serial` on a board with USB of its own.
__attribute__((weak)) void HWCDCSerialEvent(), serialEvent(), serialEvent1();

static void runSerialEvents() {
  if (HWCDCSerialEvent && Serial.available()) HWCDCSerialEvent();
  if (serialEvent && Serial0.available()) serialEvent();
  if (serialEvent1 && Serial1.available()) serialEvent1();
}
#else
// The mbed core never calls serialEvent().
static void runSerialEvents() {}
#endif
