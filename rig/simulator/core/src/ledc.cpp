// PWM on an ESP32. A pin takes a channel, which counts a 40 MHz crystal through a divider.

#ifdef CONFIG_IDF_TARGET_ESP32C3
const int LEDC_CHANNELS = 6;
#else
const int LEDC_CHANNELS = 8;
#endif

static struct LedcChannel {
  uint32_t hertz, duty;
  uint8_t bits;
} ledcChannels[LEDC_CHANNELS];
static LedcChannel *ledcOfPin[256];
static uint32_t pwmHertz = 1000;

static bool isInUse(const LedcChannel *channel) {
  for (int pin = 0; pin < SIM_PIN_COUNT; pin++) {
    if (ledcOfPin[pin] == channel) return true;
  }
  return false;
}

static bool canCount(uint32_t hertz, uint8_t bits) {
  double divider = ldexp(40e6 / hertz, -bits);
  if (bits >= 1 && bits <= 14 && divider >= 1 && divider < 1024) return true;
  __sim::warn("PWM at that frequency and resolution", "is more than the chip can do, and is refused");
  return false;
}

// A period has 2^bits steps, and the highest value is taken to mean all of them.
static bool setDuty(LedcChannel *channel, uint32_t duty) {
  uint32_t steps = 1UL << channel->bits;
  channel->duty = duty == steps - 1 && steps > 2 ? steps : duty;
  for (int pin = 0; pin < SIM_PIN_COUNT; pin++) {
    if (ledcOfPin[pin] == channel) __sim::pwm(pin, 1e6 / channel->hertz, double(channel->duty) / steps, false);
  }
  return true;
}

// A channel that is in use keeps its frequency.
static bool attachLedc(uint8_t pin, uint32_t hertz, uint8_t bits, LedcChannel *channel) {
  if (pin >= SIM_PIN_COUNT || ledcOfPin[pin] || !canCount(hertz, bits)) return false;
  if (!isInUse(channel)) *channel = {hertz, 0, bits};
  ledcOfPin[pin] = channel;
  return true;
}

static bool attachLedc(uint8_t pin, uint32_t hertz, uint8_t bits) {
  for (LedcChannel &channel : ledcChannels) {
    if (!isInUse(&channel)) return attachLedc(pin, hertz, bits, &channel);
  }
  __sim::warn("PWM on one more pin than the chip has channels", "is refused");
  return false;
}

bool ledcAttach(uint8_t pin, uint32_t hertz, uint8_t bits) {
  return attachLedc(pin, hertz, bits) && ledcWrite(pin, 0);
}

bool ledcAttachChannel(uint8_t pin, uint32_t hertz, uint8_t bits, uint8_t channel) {
  return channel < LEDC_CHANNELS && attachLedc(pin, hertz, bits, &ledcChannels[channel]) &&
         ledcWrite(pin, ledcRead(pin));
}

bool ledcDetach(uint8_t pin) {
  if (!ledcOfPin[pin]) return false;
  ledcOfPin[pin] = nullptr;
  __sim::freePwm(pin);
  return true;
}

bool ledcWrite(uint8_t pin, uint32_t duty) {
  if (ledcOfPin[pin]) return setDuty(ledcOfPin[pin], duty);
  __sim::warn("ledcWrite() to a number that is no pin with ledcAttach()", "does nothing");
  return false;
}

bool ledcWriteChannel(uint8_t channel, uint32_t duty) {
  return channel < LEDC_CHANNELS && isInUse(&ledcChannels[channel]) && setDuty(&ledcChannels[channel], duty);
}

uint32_t ledcRead(uint8_t pin) { return ledcOfPin[pin] ? ledcOfPin[pin]->duty : 0; }
uint32_t ledcReadFreq(uint8_t pin) { return ledcRead(pin) ? ledcOfPin[pin]->hertz : 0; }

static uint32_t retune(uint8_t pin, LedcChannel wanted) {
  if (!ledcOfPin[pin] || !canCount(wanted.hertz, wanted.bits)) return 0;
  *ledcOfPin[pin] = wanted;
  return ledcWrite(pin, wanted.duty), wanted.hertz;
}

uint32_t ledcChangeFrequency(uint8_t pin, uint32_t hertz, uint8_t bits) {
  return retune(pin, {hertz, ledcRead(pin), bits});
}

uint32_t ledcWriteTone(uint8_t pin, uint32_t hertz) {
  return hertz ? retune(pin, {hertz, 511, 10}) : (ledcWrite(pin, 0), 0);
}

// The core rounds each note of the eighth octave, and halves it downwards.
uint32_t ledcWriteNote(uint8_t pin, note_t note, uint8_t octave) {
  if (octave > 8 || note >= NOTE_MAX) return 0;
  return ledcWriteTone(pin, lround(7040 * exp2((note - NOTE_A) / 12.0)) >> (8 - octave));
}

// Each also sets the default for every pin, whichever it names.
void analogWriteResolution(uint8_t pin, uint8_t bits) {
  if (!ledcOfPin[pin] || ledcChangeFrequency(pin, pwmHertz, bits)) writeBits = bits;
}

void analogWriteFrequency(uint8_t pin, uint32_t hertz) {
  if (!ledcOfPin[pin] || ledcChangeFrequency(pin, hertz, writeBits)) pwmHertz = hertz;
}

void analogWrite(uint8_t pin, int value) {
  if (ledcOfPin[pin] || attachLedc(pin, pwmHertz, writeBits)) ledcWrite(pin, max(value, 0));
}
