// The everyday words among the macros of Nordic's SDK, which the core's Arduino.h brings along.
// The names of its registers are not declared: a sketch that uses one is `unsupported`.
#pragma once

#define MIN(a, b) ((b) > (a) ? (a) : (b))
#define MAX(a, b) ((b) > (a) ? (b) : (a))
#define ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))
#define CEIL_DIV(a, b) (((a) - 1 + (b)) / (b))
#define ROUNDED_DIV(a, b) (((b) / 2 + (a)) / (b))
#define SET_BIT(value, n) bitSet(value, n)
#define CLR_BIT(value, n) bitClear(value, n)
#define IS_SET(value, n) bitRead(value, n)
#define STRINGIFY_(text) #text
#define STRINGIFY(text) STRINGIFY_(text)
#define UNUSED_VARIABLE(name) ((void)(name))
#define UNUSED_PARAMETER(name) ((void)(name))
#define UNUSED_RETURN_VALUE(call) ((void)(call))
#define EXTERN extern
#define WEAK __attribute__((weak))
#define PACKED __attribute__((packed))

// Settings, and counts of the chip's parts. Each breaks a variable of its name.
#define BUTTON_ENABLED 0
#define TIMER_ENABLED 0
#define CLOCK_ENABLED 1
#define MEASUREMENT_PERIOD 20
#define NUMBER_OF_PINS 48
#define GPIO_COUNT 2
#define PWM_COUNT 4
#define RTC_COUNT 3
#define TEMP_COUNT 1
#define TIMER_COUNT 5

// These stand for fields of registers and for the linker's symbols.
#define IR0 IR[0]
#define IR1 IR[1]
#define IR2 IR[2]
#define IR3 IR[3]
#define CODE_START ((uint32_t)&__isr_vector)
#define CODE_END ((uint32_t)&__etext)
#define CODE_SIZE (CODE_END - CODE_START)
