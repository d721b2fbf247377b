// Simon for the Arduino Nano 33 BLE: watch the colours, then repeat them on the buttons.
//
// Nothing here waits. loop() runs many times a millisecond and asks how long the current phase
// has lasted. Every such time is a difference of two unsigned values, `now - since`, which stays
// right when millis() wraps to zero after 49 days.

const int COLOUR_COUNT = 3;  // red, green, blue
const int LED_PINS[COLOUR_COUNT] = {2, 3, 4};
const int BUTTON_PINS[COLOUR_COUNT] = {8, 9, 10};
const int NO_COLOUR = -1;

const unsigned long ROUND_GAP_MS = 500;
const unsigned long FLASH_ON_MS = 400;
const unsigned long FLASH_PERIOD_MS = 600;
const unsigned long DEBOUNCE_MS = 20;
const unsigned long TIMEOUT_MS = 3000;
const unsigned long RESTART_MS = 2000;

const int MAX_LENGTH = 100;

enum Phase { BEFORE_ROUND, PLAYBACK, PLAYERS_TURN, GAME_OVER };

struct Button {
  bool low;                 // the level last read
  bool pressed;             // the level last believed
  unsigned long changedAt;  // when `low` last changed
};

Button buttons[COLOUR_COUNT];
byte sequence[MAX_LENGTH];
int length = 0;
int answered = 0;  // right presses in this turn
int score = 0;     // rounds completed in this game

Phase phase = BEFORE_ROUND;
unsigned long phaseSince = 0;

void enter(Phase next, unsigned long now) {
  phase = next;
  phaseSince = now;
}

// Lights one LED, or none.
void show(int colour) {
  for (int i = 0; i < COLOUR_COUNT; i++) {
    digitalWrite(LED_PINS[i], i == colour ? HIGH : LOW);
  }
}

// Returns the colour whose press has just become steady. A release must be steady too, or its
// bounce would count as a new press.
int readPress(unsigned long now) {
  int press = NO_COLOUR;
  for (int i = 0; i < COLOUR_COUNT; i++) {
    Button &button = buttons[i];
    bool low = digitalRead(BUTTON_PINS[i]) == LOW;
    if (low != button.low) {
      button.low = low;
      button.changedAt = now;
    } else if (low != button.pressed && now - button.changedAt >= DEBOUNCE_MS) {
      button.pressed = low;
      if (low) press = i;
    }
  }
  return press;
}

void startGame(unsigned long now) {
  length = 0;
  score = 0;
  enter(BEFORE_ROUND, now);
}

void startRound(unsigned long now) {
  // A player who fills the buffer plays on at that length.
  if (length < MAX_LENGTH) sequence[length++] = random(COLOUR_COUNT);
  Serial1.print("PLAY ");
  Serial1.println(length);
  enter(PLAYBACK, now);
}

// Every edge is worked out from the start of the playback, so small delays never add up.
void playBack(unsigned long now) {
  unsigned long elapsed = now - phaseSince;
  int flash = elapsed / FLASH_PERIOD_MS;
  if (flash < length) {
    show(elapsed % FLASH_PERIOD_MS < FLASH_ON_MS ? sequence[flash] : NO_COLOUR);
    return;
  }
  Serial1.println("YOUR TURN");
  answered = 0;
  enter(PLAYERS_TURN, now);
}

void endGame(unsigned long now) {
  Serial1.print("GAME OVER ");
  Serial1.println(score);
  enter(GAME_OVER, now);
}

void takePress(int colour, unsigned long now) {
  if (colour != sequence[answered]) {
    endGame(now);
  } else if (++answered < length) {
    enter(PLAYERS_TURN, now);  // starts the timeout again
  } else {
    score++;
    Serial1.print("ROUND ");
    Serial1.print(length);
    Serial1.println(" OK");
    enter(BEFORE_ROUND, now);
  }
}

void setup() {
  Serial1.begin(115200);
  for (int i = 0; i < COLOUR_COUNT; i++) {
    pinMode(LED_PINS[i], OUTPUT);
    pinMode(BUTTON_PINS[i], INPUT_PULLUP);
  }
  show(NO_COLOUR);
  randomSeed(analogRead(A0));  // an open pin reads noise

  startGame(millis());
  Serial1.println("READY");
}

void loop() {
  unsigned long now = millis();
  unsigned long elapsed = now - phaseSince;
  // Read in every phase, so that a button held since before the turn is no new press.
  int press = readPress(now);

  switch (phase) {
    case BEFORE_ROUND:
      if (elapsed >= ROUND_GAP_MS) startRound(now);
      break;
    case PLAYBACK:
      playBack(now);
      break;
    case PLAYERS_TURN:
      if (press != NO_COLOUR) takePress(press, now);
      else if (elapsed >= TIMEOUT_MS) endGame(now);
      break;
    case GAME_OVER:
      if (elapsed >= RESTART_MS) startGame(now);
      break;
  }
}
