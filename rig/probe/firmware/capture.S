; Everything that must happen within a fraction of a console bit: 139 cycles at 115200 baud.
;
; A start bit's pin change starts Timer2, whose interrupt then samples each bit. The main loop keeps
; about three quarters of the CPU even while bytes come back to back. Nothing in the firmware keeps
; interrupts off for longer than one `append` and its call, since that delays a sample.

#include <avr/io.h>

#include "records.h"

; The compiler is told to leave r2 to r17 alone, so no handler saves anything on the stack.
#define SAVED_SREG r2
#define PINS r3
#define LEVELS r4
#define STAMPED r5
#define CONSOLE r6
#define SHIFTER r7
#define SAVED_Z r8
#define HEAD r10
#define TAIL r11
#define OVERFLOWED r12
#define BUDGET r13
#define HOST_HEAD r14
#define ZERO r15
#define TEMP r16
#define SAMPLES_LEFT r17

#define SAMPLES 10         /* start bit, eight data bits, stop bit */
#define MUTING_GRACE 8     /* edges that other pins get after one is muted */

.macro expose name, number
  .global \name
  .set \name, 0x800000 + \number
.endm

expose sensedLevels, 4
expose stampedPins, 5
expose consolePin, 6
expose recordHead, 10
expose recordTail, 11
expose recordsOverflowed, 12
expose edgeBudget, 13
expose hostByteHead, 14

; Appends a record whose kind is in TEMP.
.macro append value
  movw SAVED_Z, r30
  mov r30, HEAD
  ldi r31, hi8(records)
  st Z, TEMP
  inc r31
  st Z, \value
  inc r31
  lds TEMP, TCNT1L
  st Z, TEMP
  inc r31
  lds TEMP, TCNT1H
  st Z+, TEMP
  cpse r30, TAIL
  rjmp 8f
  mov OVERFLOWED, r31
  mov r30, HEAD
8:
  mov HEAD, r30
  movw r30, SAVED_Z
.endm

.macro enablePinChanges
  mov TEMP, STAMPED
  or TEMP, CONSOLE
  sts PCMSK1, TEMP
.endm

.macro return
  out _SFR_IO_ADDR(SREG), SAVED_SREG
  reti
.endm

.section .bss
  .balign 256
  .global records, hostBytes
records:
  .skip 4 * 256
hostBytes:
  .skip 256

; Registers hold anything after a reset.
.section .init3, "ax", @progbits
  .irp cleared, LEVELS, STAMPED, CONSOLE, HEAD, TAIL, OVERFLOWED, HOST_HEAD, ZERO, SAMPLES_LEFT
  clr \cleared
  .endr

.text

.global PCINT1_vect
PCINT1_vect:
  in SAVED_SREG, _SFR_IO_ADDR(SREG)
  in PINS, _SFR_IO_ADDR(PINC)
  eor PINS, LEVELS
  mov TEMP, PINS
  and TEMP, CONSOLE
  breq stampChanges
  and TEMP, LEVELS
  breq consoleRose
  in TEMP, _SFR_IO_ADDR(GPIOR2)  ; the prescaler goes first: simavr loses a stopped timer's count
  sts TCCR2B, TEMP
  in TEMP, _SFR_IO_ADDR(GPIOR1)  ; the count that puts the first sample inside the start bit
  sts TCNT2, TEMP
  sts PCMSK1, ZERO               ; until the stop bit, the samples see the LEDs too
  ldi SAMPLES_LEFT, SAMPLES
  eor LEVELS, CONSOLE
  sbi _SFR_IO_ADDR(PCIFR), PCIF1
  rjmp stampChanges

; The line was held low. Only now can a start bit follow.
consoleRose:
  mov TEMP, STAMPED
  or TEMP, CONSOLE
  and PINS, TEMP
  rjmp appendLevels

.global TIMER2_COMPA_vect
TIMER2_COMPA_vect:
  in SAVED_SREG, _SFR_IO_ADDR(SREG)
  dec SAMPLES_LEFT
  breq stopBit
  in PINS, _SFR_IO_ADDR(PINC)
  mov TEMP, PINS
  and TEMP, CONSOLE
  breq 1f
  cpi SAMPLES_LEFT, SAMPLES - 1
  breq falseStart
1:
  neg TEMP                       ; sets the carry unless it is 0
  ror SHIFTER
compareLevels:
  eor PINS, LEVELS
stampChanges:                    ; PINS holds the pins that differ from LEVELS
  and PINS, STAMPED
  brne appendLevels
  return

appendLevels:
  eor LEVELS, PINS
  ldi TEMP, RECORD_LEVELS
  append LEVELS
  dec BUDGET
  breq mute
  return

; A pin that changes this fast would leave no time for anything else.
mute:
  com PINS
  and STAMPED, PINS
  ldi TEMP, MUTING_GRACE
  mov BUDGET, TEMP
  tst SAMPLES_LEFT
  brne 1f
  enablePinChanges
1:
  return

falseStart:
  clr SAMPLES_LEFT
  sts TCCR2B, ZERO
  or LEVELS, CONSOLE
  enablePinChanges
  in PINS, _SFR_IO_ADDR(PINC)
  rjmp compareLevels

stopBit:
  enablePinChanges               ; before the sample, so that no change falls between the two
  in PINS, _SFR_IO_ADDR(PINC)
  sts TCCR2B, ZERO
  mov TEMP, PINS
  and TEMP, CONSOLE
  ldi TEMP, RECORD_UNFRAMED_BYTE
  breq 1f
  ldi TEMP, RECORD_BYTE
  or LEVELS, CONSOLE
1:
  append SHIFTER
  rjmp compareLevels

.global USART_RX_vect
USART_RX_vect:
  movw SAVED_Z, r30
  mov r30, HOST_HEAD
  ldi r31, hi8(hostBytes)
  lds TEMP, UDR0
  st Z+, TEMP
  mov HOST_HEAD, r30
  movw r30, SAVED_Z
  reti

.global record
record:
  cli
  mov TEMP, r24
  append r22
  reti

.global stampPins
stampPins:
  cli
  in SAVED_SREG, _SFR_IO_ADDR(SREG)
  or STAMPED, r24
  tst SAMPLES_LEFT
  brne 1f
  enablePinChanges
1:
  in PINS, _SFR_IO_ADDR(PINC)
  rjmp compareLevels
