// What the probe tells the host, for both the assembler and C++. docs/probe.md has the protocol.
#pragma once

// Each record has a kind, a value and the low 16 bits of the clock.
#define RECORD_BYTE 0           // a console byte, stamped at its stop bit
#define RECORD_UNFRAMED_BYTE 1  // the same, with the stop bit low
#define RECORD_LEVELS 2         // port C after an edge
#define RECORD_POLLED_LEVELS 3  // port C after a muted pin changed
#define RECORD_MUTED 4          // the pins of port C that are muted from now on
#define RECORD_LINE 5           // a pin's number, plus RECORD_FLAG if it was pulled low
#define RECORD_RISE 6           // a pin's number, plus RECORD_FLAG if it rose in time
#define RECORD_DROPPED 7        // how many console bytes were left out of this report
#define RECORD_KINDS 8

#define RECORD_FLAG 0x80
