// Simon for the Arduino Uno: watch the colours, then repeat them on the buttons.
//
// An int has only 16 bits on this board, and would overflow after 33 seconds. So every time is an
// unsigned long, and is compared as a difference. Texts stay in the flash, with F(), to spare the RAM.

const byte COLOURS = 3;  // red, green, blue
const byte FIRST_LED_PIN = 2;
const byte FIRST_BUTTON_PIN = 8;
const byte NONE = 255;
const byte LONGEST = 100;

const unsigned long GAP_MS = 500;
const unsigned long ON_MS = 400;
const unsigned long OFF_MS = 200;
const unsigned long STEADY_MS = 20;
const unsigned long ANSWER_MS = 3000;
const unsigned long PAUSE_MS = 2000;

enum State { GAP, LIT, DARK, LISTENING, OVER };

State state = GAP;
unsigned long since = 0;
byte colours[LONGEST];
byte count = 0;
byte position = 0;  // of the flash that is shown, or the press that is due
unsigned int score = 0;

bool wasLow[COLOURS];
bool isDown[COLOURS];
unsigned long lowChangedAt[COLOURS];

// The colour whose button has just come to rest in its pressed position.
byte newPress(unsigned long now) {
  byte pressed = NONE;
  for (byte colour = 0; colour < COLOURS; colour++) {
    bool isLow = !digitalRead(FIRST_BUTTON_PIN + colour);
    if (isLow != wasLow[colour]) lowChangedAt[colour] = now;
    wasLow[colour] = isLow;
    if (isLow == isDown[colour] || now - lowChangedAt[colour] < STEADY_MS) continue;
    isDown[colour] = isLow;
    if (isLow) pressed = colour;
  }
  return pressed;
}

// Each state begins when the last was due to end, so that small delays never add up.
bool hasLasted(unsigned long ms, unsigned long now) {
  if (now - since < ms) return false;
  since += ms;
  return true;
}

void light(bool isOn) {
  digitalWrite(FIRST_LED_PIN + colours[position], isOn);
  state = isOn ? LIT : DARK;
}

void beginRound() {
  if (count < LONGEST) colours[count++] = random(COLOURS);
  Serial.print(F("PLAY "));
  Serial.println(count);
  position = 0;
  light(true);
}

void beginTurn() {
  Serial.println(F("YOUR TURN"));
  position = 0;
  state = LISTENING;
}

void lose() {
  Serial.print(F("GAME OVER "));
  Serial.println(score);
  count = 0;
  score = 0;
  state = OVER;
}

void answer(byte colour) {
  if (colour != colours[position]) return lose();
  if (++position < count) return;
  score++;
  Serial.print(F("ROUND "));
  Serial.print(count);
  Serial.println(F(" OK"));
  state = GAP;
}

void setup() {
  for (byte colour = 0; colour < COLOURS; colour++) {
    pinMode(FIRST_LED_PIN + colour, OUTPUT);
    pinMode(FIRST_BUTTON_PIN + colour, INPUT_PULLUP);
  }
  randomSeed(analogRead(A0));  // an open pin reads noise
  Serial.begin(115200);
  Serial.println(F("READY"));
  since = millis();
}

void loop() {
  unsigned long now = millis();
  // In every state, so that a button held since before the turn is no new press.
  byte pressed = newPress(now);

  if (state == GAP && hasLasted(GAP_MS, now)) {
    beginRound();
  } else if (state == LIT && hasLasted(ON_MS, now)) {
    light(false);
  } else if (state == DARK && hasLasted(OFF_MS, now)) {
    if (++position < count) light(true);
    else beginTurn();
  } else if (state == LISTENING && pressed != NONE) {
    since = now;
    answer(pressed);
  } else if (state == LISTENING && hasLasted(ANSWER_MS, now)) {
    lose();
  } else if (state == OVER && hasLasted(PAUSE_MS, now)) {
    state = GAP;
  }
}
