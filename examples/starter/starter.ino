// A stair light: a press lights the lamp for two seconds.

const int LAMP_PIN = 2;
const int SWITCH_PIN = 8;
const unsigned long LIT_MS = 2000;

bool lit = false;
unsigned long litSince = 0;

void setup() {
  Serial1.begin(115200);
  pinMode(LAMP_PIN, OUTPUT);
  pinMode(SWITCH_PIN, INPUT_PULLUP);
  Serial1.println("READY");
}

void loop() {
  if (!lit && digitalRead(SWITCH_PIN) == LOW) {
    lit = true;
    litSince = millis();
  }
  if (lit && millis() - litSince >= LIT_MS) lit = false;
  digitalWrite(LAMP_PIN, lit ? HIGH : LOW);
}
