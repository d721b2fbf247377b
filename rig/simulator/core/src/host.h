// What the core asks of the host: see runtime/imports.ts.
#pragma once

#define SIM_HOST(name) __attribute__((import_module("board"), import_name(#name)))
#define SIM_EXPORT(name) extern "C" __attribute__((export_name(#name)))
// compiler/meter.ts leaves these as they are.
#define SIM_UNMETERED(name) __attribute__((noinline, export_name("meter" #name)))
// On a board the core is an archive, so a sketch's own function of the same name wins.
#define SIM_REPLACEABLE __attribute__((weak))

namespace __sim {

SIM_HOST(sleep) void sleep(uint32_t ms);
SIM_HOST(busyWait) void busyWait(uint32_t us);
SIM_HOST(nowUs) double uptimeUs();
SIM_HOST(longPass) void longPass();
SIM_HOST(work) int work(int fuel);
SIM_HOST(tooDeep) void tooDeep();
SIM_HOST(outOfMemory) void outOfMemory();
SIM_HOST(aborted) __attribute__((noreturn)) void aborted();
SIM_HOST(thrown) void thrown();
SIM_HOST(noReturn) void noReturn();
SIM_HOST(unsupported) void unsupported(const char *what);
SIM_HOST(warn) void warn(const char *deed, const char *outcome);
SIM_HOST(overrun) void overrun(const char *type, int index, int line, int column);
SIM_HOST(oddText) void oddText(const char *text, size_t length);
SIM_HOST(unsetName) void unsetName(const char *name);
SIM_HOST(heapBarred) void heapBarred();
SIM_HOST(entropy) uint32_t entropy();

SIM_HOST(readPin) int readPin(int pin);
SIM_HOST(writePin) void writePin(int pin, bool high);
SIM_HOST(setMode) void setMode(int pin, int mode);
SIM_HOST(configure) void configure(int pin, int mode);
SIM_HOST(timePulse) uint32_t timePulse(int pin, bool isHigh, uint32_t timeoutUs);
SIM_HOST(readAnalog) double readAnalog(int pin, double referenceVolts);
SIM_HOST(pwm) void pwm(int pin, double periodUs, double duty, bool byAnalogWrite);
SIM_HOST(freePwm) void freePwm(int pin);
SIM_HOST(tone) void tone(int pin, uint32_t hertz, uint32_t ms);
SIM_HOST(noTone) void noTone();
SIM_HOST(attach) void attach(int pin, int mode);
SIM_HOST(detach) void detach(int pin);
SIM_HOST(watch) void watch(int pin, bool watches);
SIM_HOST(setAlarm) void setAlarm(Handler *handler, double us, bool repeats);
SIM_HOST(clearAlarm) void clearAlarm(Handler *handler);
SIM_HOST(enableInterrupts) void enableInterrupts(bool enabled);
SIM_HOST(unmasked) void unmasked();

SIM_HOST(i2c) int i2c(const I2cLine *line, int addressAndFlags, uint8_t *bytes, size_t count);
SIM_HOST(i2cAsDevice) void i2cAsDevice();
SIM_HOST(spi) void spi(const SpiLine *line, int byte);
SIM_HOST(readEeprom) void readEeprom(uint8_t *bytes, size_t count, size_t from);
SIM_HOST(writeEeprom) void writeEeprom(const uint8_t *bytes, size_t count, size_t from);

SIM_HOST(routePort) void routePort(int port, int rxPin, int txPin);
SIM_HOST(openPort) void openPort(int port, uint32_t baud, bool is8N1);
SIM_HOST(closePort) void closePort(int port);
SIM_HOST(isPortReady) bool isPortReady(int port);
SIM_HOST(writePort) void writePort(int port, const uint8_t *bytes, size_t count);
SIM_HOST(flushPort) void flushPort(int port);
SIM_HOST(countInput) int countInput(int port);
SIM_HOST(peekInput) int peekInput(int port);
SIM_HOST(takeInput) int takeInput(int port);

}  // namespace __sim
