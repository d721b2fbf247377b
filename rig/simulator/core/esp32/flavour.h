// What is particular to Espressif's core, version 3.
#pragma once

#include "sim/dtostrf.h"

#define LOW 0
#define HIGH 1
#define INPUT 1
#define OUTPUT 3
#define INPUT_PULLUP 5
#define INPUT_PULLDOWN 9
#define OUTPUT_OPEN_DRAIN 19
#define RISING 1
#define FALLING 2
#define CHANGE 3
#define LSBFIRST 0
#define MSBFIRST 1
typedef int __Level;
typedef unsigned int word;

typedef enum { ADC_0db, ADC_2_5db, ADC_6db, ADC_11db } adc_attenuation_t;

#define ESP_ARDUINO_VERSION_MAJOR 3
#define ESP_ARDUINO_VERSION_MINOR 3
#define ESP_ARDUINO_VERSION_PATCH 0
#define ESP_ARDUINO_VERSION_VAL(major, minor, patch) ((major) * 0x10000 + (minor) * 0x100 + (patch))
#define ESP_ARDUINO_VERSION ESP_ARDUINO_VERSION_VAL(3, 3, 0)
#define NOT_A_PIN (-1)
#define NOT_A_PORT (-1)
#define NOT_AN_INTERRUPT (-1)

// Everyday words, each of which breaks a variable or an enumerator of its name.
#define DISABLED 0
#define PULLUP 4
#define PULLDOWN 8
#define OPEN_DRAIN 16
#define ANALOG 0xc0
#define DEFAULT 1
#define EXTERNAL 0

#define sei() interrupts()
#define cli() noInterrupts()
#define BIT(n) (1UL << (n))
#define _abs(value) ((value) > 0 ? (value) : -(value))
#define IRAM_ATTR
#define ICACHE_RAM_ATTR
#define ICACHE_FLASH_ATTR
#define DRAM_ATTR
#define ARDUINO_ISR_ATTR
#define RTC_DATA_ATTR
#define _BV(n) (1UL << (n))
#define _min(a, b) ((a) < (b) ? (a) : (b))
#define _max(a, b) ((a) > (b) ? (a) : (b))

// The IDE builds with the core's log turned off.
#define log_e(...) ((void)0)
#define log_w log_e
#define log_i log_e
#define log_d log_e
#define log_v log_e
#define ESP_LOGE log_e
#define ESP_LOGW log_e
#define ESP_LOGI log_e
#define ESP_LOGD log_e
#define ESP_LOGV log_e

// A FreeRTOS tick is 1 ms.
#define portTICK_PERIOD_MS 1
#define pdMS_TO_TICKS(ms) (ms)
#define vTaskDelay(ticks) delay(ticks)

#ifdef __cplusplus
// The whole of <algorithm> would add seconds to the first build.
#include <__algorithm/max.h>
#include <__algorithm/min.h>

#include <cstdlib>
using std::max;
using std::min;
using std::abs;

extern "C" {
void attachInterruptArg(uint8_t pin, void (*handler)(void *), void *argument, int mode);
uint32_t esp_random(void);
int64_t esp_timer_get_time(void);
void init(void);
uint32_t analogReadMilliVolts(uint8_t pin);
void analogSetAttenuation(adc_attenuation_t attenuation);
void analogSetPinAttenuation(uint8_t pin, adc_attenuation_t attenuation);
#include "ledc.h"
}
#endif
