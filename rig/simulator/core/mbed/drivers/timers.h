#pragma once

namespace mbed {

// A stopwatch, which is stopped at first.
class Timer {
 public:
  void start() { _lap(true); }
  void stop() { _lap(false); }
  void reset() { _lap(_running), _countedUs = 0; }
  std::chrono::microseconds elapsed_time() const { return std::chrono::microseconds(_us()); }
  uint64_t read_high_resolution_us() const { return _us(); }
  int read_us() const { return _us(); }
  int read_ms() const { return _us() / 1000; }
  float read() const { return _us() / 1e6f; }
  operator float() const { return read(); }

 private:
  bool _running = false;
  int64_t _countedUs = 0, _sinceUs = 0;

  int64_t _us() const {
    int64_t nowUs = __sim::readUptimeUs();
    return _countedUs + (_running ? nowUs - _sinceUs : 0);
  }

  void _lap(bool running) {
    int64_t nowUs = __sim::readUptimeUs();
    if (_running) _countedUs += nowUs - _sinceUs;
    _sinceUs = nowUs;
    _running = running;
  }
};

class TickerBase {
 public:
  TickerBase(const TickerBase &) = delete;
  ~TickerBase() { detach(); }
  void attach(Callback<void()> handler, std::chrono::microseconds time) { attach_us(handler, time.count()); }
  void attach(Callback<void()> handler, float seconds) { attach_us(handler, llround(seconds * 1e6)); }
  void attach_us(Callback<void()> handler, uint64_t us) {
    _handler = handler;
    __sim::startAlarm(&_alarm, us, _repeats);
  }
  void detach() { __sim::stopAlarm(&_alarm); }

 protected:
  explicit TickerBase(bool repeats) : _repeats(repeats) {}

 private:
  bool _repeats;
  Callback<void()> _handler;
  __sim::Handler _alarm = {nullptr, &_ring, this};

  // A copy, since the handler may attach another.
  static void _ring(void *object) {
    if (Callback<void()> handler = static_cast<TickerBase *>(object)->_handler) handler();
  }
};

class Ticker : public TickerBase {
 public:
  Ticker() : TickerBase(true) {}
};

class Timeout : public TickerBase {
 public:
  Timeout() : TickerBase(false) {}
};

class LowPowerTimer : public Timer {};
class LowPowerTicker : public Ticker {};
class LowPowerTimeout : public Timeout {};

}  // namespace mbed
