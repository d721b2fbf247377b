// What Wire.h, SPI.h and EEPROM.h ask of the host.

int __sim::transferI2c(const I2cLine &line, uint8_t address, bool isRead, uint8_t *bytes, size_t count, bool stops) {
  return i2c(&line, (address & 0x7f) | isRead << 7 | stops << 8, bytes, count);
}

void __sim::refuseI2c() {
  chargeRead();
  warn("a call on I2C before Wire.begin()", "reaches no device");
}

void __sim::awaitI2cMaster() { i2cAsDevice(); }
void __sim::transferSpi(const SpiLine &line, uint8_t byte) { spi(&line, byte); }
void __sim::loadEeprom(uint8_t *bytes, size_t count, size_t from) { readEeprom(bytes, count, from); }
void __sim::storeEeprom(const uint8_t *bytes, size_t count, size_t from) { writeEeprom(bytes, count, from); }
