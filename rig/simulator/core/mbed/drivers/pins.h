#pragma once

namespace mbed {

class DigitalIn {
 public:
  DigitalIn(PinName name, PinMode pull = PullDefault) : _pin(__sim::pinOf(name)) { mode(pull); }
  void mode(PinMode pull) {
    __sim::configurePin(_pin, pull == PullUp ? INPUT_PULLUP : pull == PullDown ? INPUT_PULLDOWN : INPUT);
  }
  int read() { return digitalRead(_pin); }
  operator int() { return read(); }
  int is_connected() { return _pin != NOT_A_PIN; }

 protected:
  uint8_t _pin;
};

class DigitalOut {
 public:
  DigitalOut(PinName name, int level = 0) : _pin(__sim::pinOf(name)) {
    __sim::configurePin(_pin, OUTPUT);
    write(level);
  }
  void write(int level) { digitalWrite(_pin, level); }
  int read() { return digitalRead(_pin); }
  DigitalOut &operator=(int level) { return write(level), *this; }
  DigitalOut &operator=(DigitalOut &other) { return *this = other.read(); }
  operator int() { return read(); }
  int is_connected() { return _pin != NOT_A_PIN; }

 private:
  uint8_t _pin;
};

class DigitalInOut : public DigitalIn {
 public:
  DigitalInOut(PinName name, PinDirection direction = PIN_INPUT, PinMode pull = PullDefault, int level = 0)
      : DigitalIn(name, pull), _pull(pull) {
    write(level);
    if (direction == PIN_OUTPUT) output();
  }
  void mode(PinMode pull) {
    _pull = pull;
    if (!_isOutput) input();
  }
  void input() { _isOutput = false, DigitalIn::mode(_pull); }
  void output() { _isOutput = true, __sim::configurePin(_pin, OUTPUT), __sim::passCriticalSection(); }
  void write(int level) { digitalWrite(_pin, level); }
  DigitalInOut &operator=(int level) { return write(level), *this; }

 private:
  PinMode _pull;
  bool _isOutput = false;
};

class InterruptIn : public DigitalIn {
 public:
  InterruptIn(PinName name, PinMode pull = PullDefault) : DigitalIn(name, pull) { enable_irq(); }
  InterruptIn(const InterruptIn &) = delete;
  ~InterruptIn() { disable_irq(); }
  void rise(Callback<void()> handler) { _rise = handler; }
  void fall(Callback<void()> handler) { _fall = handler; }
  void enable_irq() { __sim::watchPin(_pin, &_onEdge, this); }
  void disable_irq() { __sim::watchPin(_pin, nullptr, nullptr); }

 private:
  Callback<void()> _rise, _fall;

  // The chip tells only that the pin changed, so its level says which way.
  static void _onEdge(void *object) {
    InterruptIn &self = *static_cast<InterruptIn *>(object);
    Callback<void()> &handler = self.read() ? self._rise : self._fall;
    if (handler) handler();
  }
};

class AnalogIn {
 public:
  AnalogIn(PinName name) : _name(name) {}
  float read() { return __sim::readShare(__sim::pinOf(_name)); }
  unsigned short read_u16() { return read() * 0xffff; }
  operator float() { return read(); }

 private:
  PinName _name;
};

// A new period keeps the duty.
class PwmOut {
 public:
  PwmOut(PinName name) : _pin(__sim::pinOf(name)) { write(0); }
  ~PwmOut() { __sim::endPwm(_pin); }
  void write(float duty) { __sim::startPwm(_pin, _periodUs, _duty = constrain(duty, 0.0f, 1.0f)); }
  float read() { return _duty; }
  void period_us(int us) { _periodUs = us, write(_duty); }
  void period_ms(int ms) { period_us(ms * 1000); }
  void period(float seconds) { period_us(lround(seconds * 1e6)); }
  void pulsewidth_us(int us) { write(float(us) / _periodUs); }
  void pulsewidth_ms(int ms) { pulsewidth_us(ms * 1000); }
  void pulsewidth(float seconds) { pulsewidth_us(lround(seconds * 1e6)); }
  int read_period_us() { return _periodUs; }
  PwmOut &operator=(float duty) { return write(duty), *this; }
  PwmOut &operator=(PwmOut &other) { return *this = other.read(); }
  operator float() { return read(); }

 private:
  uint8_t _pin;
  int _periodUs = 20000;
  float _duty = 0;
};

}  // namespace mbed
