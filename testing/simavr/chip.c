// Runs an AVR image in libsimavr, a step at a time, for chip.ts.
//
// In:  `pin PORT BIT LEVEL`, `volts CHANNEL MILLIVOLTS`, `byte UART VALUE`, `run CYCLE`.
// Out: `sent VALUE`, `port PORT DDR LATCH`, `output TIMER_AND_UNIT LEVEL` and `timer`, each of which ends a run early, and after
//      each run `at CYCLE CYCLES_PER_HOST_BYTE`.

#include <simavr/avr_adc.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_timer.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The same on an ATmega328P and an ATmega2560.
enum { UCSR0A = 0xC0, UBRR0L = 0xC4, U2X = 0x02 };

static avr_t *avr;
static FILE *out;
static int timerControl; // the register whose first value starts the firmware's clock
static int hasNews, hasPortChanged;

static void onSent(avr_irq_t *irq, uint32_t value, void *unused) {
  fprintf(out, "sent %u\n", value);
  hasNews = 1;
}

static void onCompare(avr_irq_t *irq, uint32_t value, void *unit) {
  hasNews = fprintf(out, "output %d %u\n", (int)(intptr_t)unit, value & 1);
}

static void onPortWrite(avr_irq_t *irq, uint32_t value, void *unused) { hasPortChanged = 1; }

static void reportPorts(void) {
  for (char port = 'A'; port <= 'L'; port++) {
    avr_ioport_state_t state;
    if (avr_ioctl(avr, AVR_IOCTL_IOPORT_GETSTATE(port), &state) != 0) continue;
    fprintf(out, "port %c %u %u\n", port, state.ddr, state.port);
  }
}

// Left to itself, simavr sleeps in real time, and up to the firmware's next timer.
static void skipSleep(avr_t *avr, avr_cycle_count_t cycles) {}
static avr_cycle_count_t wake(avr_t *avr, avr_cycle_count_t when, void *unused) { return when + 1; }

static void run(avr_cycle_count_t until) {
  hasNews = hasPortChanged = 0;
  avr_cycle_timer_register(avr, until - avr->cycle, wake, NULL);
  while (avr->cycle < until && !hasNews && !hasPortChanged) {
    if (avr_run(avr) == cpu_Crashed) break;
    if (timerControl && avr->data[timerControl]) {
      timerControl = 0;
      hasNews = fprintf(out, "timer\n");
    }
  }
  if (hasPortChanged) reportPorts();
  const int cyclesPerBit = (avr->data[UBRR0L] + 1) * (avr->data[UCSR0A] & U2X ? 8 : 16);
  const char *word = avr->state == cpu_Crashed ? "crashed" : "at";
  fprintf(out, "%s %llu %d\n", word, (unsigned long long)avr->cycle, 10 * cyclesPerBit);
  fflush(out);
}

// The caller gives a byte when its stop bit has come, and simavr would wait another byte's time.
static void receive(char name, int value) {
  for (avr_io_t *io = avr->io_port; io && name != '0'; io = io->next) {
    avr_uart_t *uart = (avr_uart_t *)io;
    if (strcmp(io->kind, "uart") == 0 && uart->name == name) uart->cycles_per_byte = 1;
  }
  avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ(name), UART_IRQ_INPUT), value);
}

static void connect(void) {
  uint32_t noFlags = 0;
  for (char name = '0'; name <= '3'; name++) avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS(name), &noFlags);
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), onSent, NULL);
  for (intptr_t unit = 0; unit < 6; unit++) {
    avr_irq_t *irq = avr_io_getirq(avr, AVR_IOCTL_TIMER_GETIRQ('0' + unit / 2), TIMER_IRQ_OUT_COMP + unit % 2);
    avr_irq_register_notify(irq, onCompare, (void *)unit);
  }
  for (char port = 'A'; port <= 'L'; port++) {
    avr_irq_t *irqs = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port), 0);
    if (!irqs) continue;
    avr_irq_register_notify(irqs + IOPORT_IRQ_DIRECTION_ALL, onPortWrite, NULL);
    avr_irq_register_notify(irqs + IOPORT_IRQ_REG_PORT, onPortWrite, NULL);
  }
}

// chip MCU FLASH IN OUT TIMER_CONTROL START_ADDRESS
int main(int count, char **arguments) {
  FILE *in = fopen(arguments[3], "r");
  out = fopen(arguments[4], "w");
  FILE *flash = fopen(arguments[2], "rb");
  avr = avr_make_mcu_by_name(arguments[1]);
  if (!in || !out || !flash || !avr || avr_init(avr) != 0) return 1;
  avr->codeend = fread(avr->flash, 1, avr->flashend + 1, flash);
  avr->frequency = 16000000;
  avr->vcc = avr->avcc = avr->aref = 5000;
  avr->sleep = skipSleep;
  timerControl = atoi(arguments[5]);
  avr->pc = avr->reset_pc = atoi(arguments[6]);
  connect();

  char line[64], name;
  int bit, value;
  unsigned long long cycle;
  while (fgets(line, sizeof line, in)) {
    if (sscanf(line, "run %llu", &cycle) == 1) run(cycle);
    else if (sscanf(line, "byte %c %d", &name, &value) == 2) receive(name, value);
    else if (sscanf(line, "pin %c %d %d", &name, &bit, &value) == 3) {
      avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(name), bit), value);
    } else if (sscanf(line, "volts %d %d", &bit, &value) == 2) {
      avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, bit), value);
    } else return 1;
  }
  return 0;
}
