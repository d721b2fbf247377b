// A barrier: a servo lifts its arm for what a sonar sees, and a buzzer warns before it comes down.

const int TRIGGER_PIN = 6;
const int ECHO_PIN = 7;
const int ARM_PIN = 9;
const int BUZZER_PIN = 10;
const unsigned long CAR_US = 30 * 58;  // sound takes 58 us for each centimetre, there and back
const unsigned long WARNING_MS = 2000;

enum { DOWN, UP, WARNING } state = DOWN;
unsigned long leftAt;

void pulse(int pin, int us) {
  digitalWrite(pin, HIGH);
  delayMicroseconds(us);
  digitalWrite(pin, LOW);
}

bool seesCar() {
  pulse(TRIGGER_PIN, 10);
  unsigned long us = pulseIn(ECHO_PIN, HIGH, 5000);
  return us > 0 && us < CAR_US;
}

void setup() {
  pinMode(TRIGGER_PIN, OUTPUT);
  pinMode(ECHO_PIN, INPUT);
  pinMode(ARM_PIN, OUTPUT);
  pinMode(BUZZER_PIN, OUTPUT);
}

void loop() {
  if (seesCar()) {
    noTone(BUZZER_PIN);
    state = UP;
  } else if (state == UP) {
    tone(BUZZER_PIN, 880);
    leftAt = millis();
    state = WARNING;
  } else if (state == WARNING && millis() - leftAt >= WARNING_MS) {
    noTone(BUZZER_PIN);
    state = DOWN;
  }
  pulse(ARM_PIN, map(state == DOWN ? 10 : 100, 0, 180, 544, 2400));
  delay(16);
}
