// Names that the core has taken, so that a sketch cannot give them to a global. What they stand for
// is not simulated: compiler/real-names.ts has a sketch that uses one end as `unsupported`.
#pragma once

enum TimerType { TIMER = 1, LPTIMER };
typedef enum { Port0, Port1 } PortName;
typedef enum { PWM_1, PWM_2 } PWMName;
typedef struct __Directory DIR;
typedef struct __PinMap PinMap;
typedef struct __PinList PinList;
typedef struct _PinDescription PinDescription;

#ifdef __cplusplus
namespace mbed {}

namespace arduino {
class ArduinoTimer;
class IPAddress;
class Server;
class UDP;
class RingBuffer;
}  // namespace arduino
using arduino::IPAddress, arduino::UDP;
using namespace arduino;

arduino::ArduinoTimer getTimer(TimerType type = TIMER);

extern "C" {
void init();
int open(const char *path, int flags, ...);
int close(int file);
ssize_t read(int file, void *bytes, size_t count);
ssize_t write(int file, const void *bytes, size_t count);
int poll(struct pollfd files[], unsigned long count, int timeoutMs);
int stat(const char *path, struct stat *status);
}
#endif
