#include "pins.h"

#include "boards.h"

namespace {

template <uint8_t SENSE>
void handle() {
  onEdge(SENSE);
}

void (*const HANDLERS[])() = {handle<0>, handle<1>, handle<2>, handle<3>, handle<4>, handle<5>};
static_assert(SENSE_COUNT <= 6, "a mask of the protocol has six bits");

}  // namespace

#ifdef ARDUINO_ARCH_MBED

// This core's pinMode() and attachInterrupt() pass through the pull-up, which would charge a
// floating line and so fake a pull-up. They also use the heap, which is fatal in a handler.
#include <mbed.h>
#include <nrf.h>

static mbed::DigitalInOut* lines[LINE_COUNT];
static mbed::InterruptIn* senses[SENSE_COUNT];

void beginPins() {
  // The core leaves micros() on the RC oscillator, whose rate wanders.
  NRF_CLOCK->TASKS_HFCLKSTART = 1;
  for (uint8_t line = 0; line < LINE_COUNT; line++) {
    const PinName name = digitalPinToPinName(LINE_PINS[line]);
    lines[line] = new mbed::DigitalInOut(name, PIN_INPUT, PullNone, 0);
  }
  for (uint8_t sense = 0; sense < SENSE_COUNT; sense++) {
    senses[sense] = new mbed::InterruptIn(digitalPinToPinName(SENSE_PINS[sense]), PullNone);
    senses[sense]->rise(HANDLERS[sense]);
    senses[sense]->fall(HANDLERS[sense]);
    pauseEdges(sense);
  }
}

void pullLine(uint8_t line, bool low) {
  if (low) lines[line]->output();
  else lines[line]->input();
}

bool isLineHigh(uint8_t line) { return lines[line]->read(); }
bool isSenseHigh(uint8_t sense) { return senses[sense]->read(); }
void pauseEdges(uint8_t sense) { senses[sense]->disable_irq(); }
void resumeEdges(uint8_t sense) { senses[sense]->enable_irq(); }

// Here micros() and enable_irq() would undo a noInterrupts(). Only Mbed's own sections nest.
void holdHandlers() { core_util_critical_section_enter(); }
void freeHandlers() { core_util_critical_section_exit(); }

#else

void holdHandlers() { noInterrupts(); }
void freeHandlers() { interrupts(); }

// INPUT clears a Mega's output latch, and takes off the pull-down that a Pico boots with.
void beginPins() {
  for (uint8_t pin : LINE_PINS) pinMode(pin, INPUT);
  for (uint8_t pin : SENSE_PINS) pinMode(pin, INPUT);
#ifdef ARDUINO_ARCH_RP2040
  pinMode(CONSOLE_RX_PIN, INPUT);
  CONSOLE_UART.setFIFOSize(CONSOLE_BUFFER_BYTES + 1);
  for (uint8_t sense = 0; sense < SENSE_COUNT; sense++) {
    attachInterrupt(SENSE_PINS[sense], HANDLERS[sense], CHANGE);
    pauseEdges(sense);
  }
#endif
}

void pullLine(uint8_t line, bool low) { pinMode(LINE_PINS[line], low ? OUTPUT : INPUT); }
bool isLineHigh(uint8_t line) { return digitalRead(LINE_PINS[line]); }
bool isSenseHigh(uint8_t sense) { return digitalRead(SENSE_PINS[sense]); }

#ifdef ARDUINO_ARCH_RP2040

// This core's detachInterrupt() takes a mutex, and does nothing if it cannot.
constexpr uint32_t BOTH_EDGES = GPIO_IRQ_EDGE_RISE | GPIO_IRQ_EDGE_FALL;
void pauseEdges(uint8_t sense) { gpio_set_irq_enabled(SENSE_PINS[sense], BOTH_EDGES, false); }
void resumeEdges(uint8_t sense) { gpio_set_irq_enabled(SENSE_PINS[sense], BOTH_EDGES, true); }

#else

void pauseEdges(uint8_t sense) { detachInterrupt(digitalPinToInterrupt(SENSE_PINS[sense])); }

void resumeEdges(uint8_t sense) {
  attachInterrupt(digitalPinToInterrupt(SENSE_PINS[sense]), HANDLERS[sense], CHANGE);
}

#endif
#endif
