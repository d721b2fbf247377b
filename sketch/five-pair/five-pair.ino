// The five-pair memory game for a Seeed XIAO ESP32-C3 or S3.
//
// Five LEDs flash a sequence that grows by one each round, and the player repeats it on the
// button beside each LED. Five rounds win; one wrong button loses. The game waits for the
// player as long as it takes and has nothing else to do meanwhile, so it is free to block.

struct Pair {
  uint8_t buttonPin;  // To GND, so LOW is pressed.
  uint8_t ledPin;     // Through 220 ohms to GND, so HIGH is lit.
};

constexpr Pair PAIRS[] = {{D6, D5}, {D7, D4}, {D8, D2}, {D9, D1}, {D10, D0}};
constexpr int PAIR_COUNT = sizeof PAIRS / sizeof PAIRS[0];
constexpr int ROUNDS_TO_WIN = 5;

constexpr uint32_t BEFORE_PLAYBACK_MS = 1000;
constexpr uint32_t FLASH_MS = 1000;
constexpr uint32_t GAP_MS = 1000;
constexpr uint32_t ECHO_MS = 300;
constexpr uint32_t RELEASE_MS = 20;
constexpr uint32_t SHOW_STEP_MS = 150;
constexpr uint32_t AFTER_SHOW_MS = 1000;

constexpr char MORSE_L[] = ".-..";
constexpr uint32_t MORSE_DOT_MS = 200;
constexpr uint32_t MORSE_DASH_MS = 3 * MORSE_DOT_MS;

void setLed(int pair, bool lit) {
  digitalWrite(PAIRS[pair].ledPin, lit ? HIGH : LOW);
}

void setAllLeds(bool lit) {
  for (int pair = 0; pair < PAIR_COUNT; pair++) setLed(pair, lit);
}

void flash(int pair, uint32_t litMs, uint32_t darkMs) {
  setLed(pair, true);
  delay(litMs);
  setLed(pair, false);
  delay(darkMs);
}

// One light runs along the row and back.
void showStart() {
  for (int pair = 0; pair < PAIR_COUNT - 1; pair++) flash(pair, SHOW_STEP_MS, 0);
  for (int pair = PAIR_COUNT - 1; pair >= 0; pair--) flash(pair, SHOW_STEP_MS, 0);
}

// The row fills up and goes out, three times.
void showWin() {
  for (int wave = 0; wave < 3; wave++) {
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
      setLed(pair, true);
      delay(SHOW_STEP_MS);
    }
    setAllLeds(false);
    delay(SHOW_STEP_MS);
  }
}

// The LED that the player should have chosen spells L, for "lost".
void showLoss(int missedPair) {
  delay(MORSE_DASH_MS);
  for (const char *symbol = MORSE_L; *symbol != '\0'; symbol++) {
    flash(missedPair, *symbol == '-' ? MORSE_DASH_MS : MORSE_DOT_MS, MORSE_DOT_MS);
  }
}

// Waits for a new press, lights its LED and returns its pair. A button counts only once it has
// been up for RELEASE_MS, so neither a long hold nor the bounce as it lets go counts again.
int awaitPress() {
  uint32_t lastDownMs[PAIR_COUNT];
  for (uint32_t &ms : lastDownMs) ms = millis();

  for (;;) {
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
      const bool down = digitalRead(PAIRS[pair].buttonPin) == LOW;
      setLed(pair, down);
      if (!down) continue;
      if (millis() - lastDownMs[pair] >= RELEASE_MS) return pair;
      lastDownMs[pair] = millis();
    }
    delay(1);  // Lets the core's other tasks run.
  }
}

// Returns how many of the player's presses were right before the first wrong one.
int readAnswer(const int sequence[], int length) {
  for (int position = 0; position < length; position++) {
    const int pair = awaitPress();
    Serial.printf("BUTTON %d CLICKED\r\n", pair);
    if (pair != sequence[position]) return position;
    delay(ECHO_MS);
  }
  return length;
}

void playGame() {
  Serial.println("Start Game!");
  showStart();

  int sequence[ROUNDS_TO_WIN];
  for (int length = 1; length <= ROUNDS_TO_WIN; length++) {
    sequence[length - 1] = random(PAIR_COUNT);
    Serial.printf("Game Round %d\r\n", length);
    setAllLeds(false);
    delay(BEFORE_PLAYBACK_MS);
    for (int position = 0; position < length; position++) {
      flash(sequence[position], FLASH_MS, GAP_MS);
    }

    const int rightPresses = readAnswer(sequence, length);
    if (rightPresses < length) {
      Serial.println("GAME OVER: YOU LOSE");
      delay(ECHO_MS);
      setAllLeds(false);
      showLoss(sequence[rightPresses]);
      return;
    }
  }

  Serial.println("YOU WIN");
  setAllLeds(false);
  showWin();
}

// random() draws on hardware entropy until randomSeed() is called, so it is left unseeded.
void setup() {
  Serial.begin(115200);
  for (const Pair &pair : PAIRS) {
    pinMode(pair.buttonPin, INPUT_PULLUP);
    pinMode(pair.ledPin, OUTPUT);
  }
}

void loop() {
  playGame();
  delay(AFTER_SHOW_MS);
}
