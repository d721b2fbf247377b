// A four-colour Simon that lights every LED for a second when a game is lost.

const int COLOURS = 4;
const int LEDS[COLOURS] = {5, 6, 7, 8};
const int BUTTONS[COLOURS] = {A1, A2, A3, A4};
const unsigned long ON_MS = 300, PERIOD_MS = 450, TIMEOUT_MS = 2500;
const unsigned long GAP_MS = 500, SIGNAL_MS = 1000, RESTART_MS = 1500, DEBOUNCE_MS = 20;

enum { WAITING, SHOWING, LISTENING, LOST } stage = WAITING;
unsigned long since;
byte colours[100];
unsigned level = 0, heard = 0;

// The button that has just been down for long enough, or -1.
int newPress(unsigned long now) {
  static unsigned long upAt[COLOURS];
  static bool counted[COLOURS];
  int press = -1;
  for (int i = 0; i < COLOURS; i++) {
    if (digitalRead(BUTTONS[i]) == HIGH) {
      upAt[i] = now;
      counted[i] = false;
    } else if (!counted[i] && now - upAt[i] > DEBOUNCE_MS) {
      counted[i] = true;
      press = i;
    }
  }
  return press;
}

void listen(int press, unsigned long now) {
  if (press < 0 && now - since < TIMEOUT_MS) return;
  since = now;
  if (press != colours[heard]) {
    Serial1.println("SCORE: " + String(level - 1));
    stage = LOST;
  } else if (++heard == level) {
    Serial1.println("CLEARED " + String(level));
    stage = WAITING;
  }
}

void setup() {
  Serial1.begin(115200);
  for (int i = 0; i < COLOURS; i++) {
    pinMode(LEDS[i], OUTPUT);
    pinMode(BUTTONS[i], INPUT_PULLUP);
  }
  randomSeed(analogRead(A0));
  since = millis();
  Serial1.println("HELLO");
}

void loop() {
  unsigned long now = millis(), elapsed = now - since;
  int press = newPress(now);
  bool flashing = stage == SHOWING && elapsed / PERIOD_MS < level && elapsed % PERIOD_MS < ON_MS;
  bool signalling = stage == LOST && elapsed < SIGNAL_MS;
  for (int i = 0; i < COLOURS; i++) {
    digitalWrite(LEDS[i], signalling || (flashing && colours[elapsed / PERIOD_MS] == i));
  }

  if (stage == WAITING && elapsed >= GAP_MS) {
    if (level < sizeof colours) colours[level++] = random(COLOURS);
    Serial1.println("LEVEL " + String(level));
    stage = SHOWING;
    since = now;
  } else if (stage == SHOWING && elapsed >= level * PERIOD_MS) {
    Serial1.println("GO");
    stage = LISTENING;
    since = now;
    heard = 0;
  } else if (stage == LISTENING) {
    listen(press, now);
  } else if (stage == LOST && elapsed >= RESTART_MS) {
    stage = WAITING;
    since = now;
    level = 0;
  }
}
