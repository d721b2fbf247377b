// Random numbers, and numbers as text.

// newlib's generator, so that an unseeded sketch draws what it draws on its board.
static uint64_t randomState;
static uint64_t randomSalt;
static bool usesEntropy = SIM_RANDOM_ENTROPY;

static void seedRandom(uint32_t seed) { randomState = seed + randomSalt; }

// An odd multiplier spreads near salts over the whole state, and leaves 0 as it is.
static void saltRandom(uint32_t salt) {
  randomSalt = salt * 0x9e3779b97f4a7c15ULL;
  seedRandom(1);
}

static uint32_t drawNoise() { return __sim::entropy() ^ randomSalt >> 32; }

static int draw() {
  randomState = randomState * 6364136223846793005ULL + 1;
  return randomState >> 32 & 0x7fffffff;
}

extern "C" {
SIM_REPLACEABLE void srand(unsigned seed) { seedRandom(seed); }
SIM_REPLACEABLE void srandom(unsigned seed) { seedRandom(seed); }
SIM_REPLACEABLE int rand() { return draw(); }
SIM_REPLACEABLE long random() { return draw(); }
uint32_t esp_random() { return drawNoise(); }
}

SIM_REPLACEABLE void randomSeed(unsigned long seed) {
  if (seed == 0) return;
  seedRandom(seed);
  usesEntropy = false;
}

SIM_REPLACEABLE long random(long below) {
  __sim::chargeCall();
  if (below == 0) return 0;
  return (usesEntropy ? long(drawNoise() >> 1) : draw()) % below;
}

SIM_REPLACEABLE long random(long lowest, long below) {
  return lowest >= below ? lowest : lowest + random(below - lowest);
}

SIM_REPLACEABLE long map(long value, long fromLow, long fromHigh, long toLow, long toHigh) {
  return toLow + (value - fromLow) * (toHigh - toLow) / (fromHigh - fromLow);
}

// 64 binary digits, a sign and the terminator.
const int DIGITS_SIZE = 66;

// `ten` is the digit after 9: Print uses capitals, and String does not.
static char *writeDigits(uint64_t value, char *text, unsigned base, char ten = 'a') {
  if (base < 2 || base > 36) base = 10;
  char *end = text + 1;
  for (uint64_t rest = value / base; rest > 0; rest /= base) end++;
  for (*end = 0; end > text; value /= base) {
    int digit = value % base;
    *--end = digit < 10 ? '0' + digit : ten + digit - 10;
  }
  return text;
}

// Only decimals have a sign. Other bases show the bits of the type.
template <class Unsigned>
static char *writeSigned(int64_t value, char *text, unsigned base, char ten = 'a') {
  if (value >= 0 || base != 10) return writeDigits(Unsigned(value), text, base, ten);
  *text = '-';
  return writeDigits(0 - uint64_t(value), text + 1, base) - 1;
}

extern "C" {
SIM_REPLACEABLE char *itoa(int value, char *text, int base) {
  return writeSigned<uint32_t>(value, text, base);
}

SIM_REPLACEABLE char *ltoa(long value, char *text, int base) {
  return writeSigned<uint32_t>(value, text, base);
}

SIM_REPLACEABLE char *utoa(unsigned value, char *text, int base) {
  return writeDigits(value, text, base);
}

SIM_REPLACEABLE char *ultoa(unsigned long value, char *text, int base) {
  return writeDigits(value, text, base);
}

SIM_REPLACEABLE char *dtostrf(double value, signed char width, unsigned char decimals, char *text) {
  sprintf(text, "%*.*f", width, decimals, value);
  return text;
}
}
