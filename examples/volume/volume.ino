// A volume knob: an encoder sets it, an LCD shows it, and a button saves it in EEPROM.
#include <EEPROM.h>
#include <TextLcd.h>

const int A_PIN = D1;
const int B_PIN = D2;
const int SAVE_PIN = D3;
const int LOUDEST = 20;

TextLcd lcd(0x27);
volatile int volume;
int saved;
bool wasDown = false;

// Writing to the LCD takes longer than a contact stays closed, so the knob has an interrupt.
void onTurn() {
  int step = digitalRead(B_PIN) == HIGH ? 1 : -1;
  volume = constrain(volume + step, 0, LOUDEST);
}

void setup() {
  pinMode(A_PIN, INPUT);
  pinMode(B_PIN, INPUT);
  pinMode(SAVE_PIN, INPUT_PULLUP);
  EEPROM.begin(1);
  saved = EEPROM.read(0);
  if (saved > LOUDEST) saved = 5;
  volume = saved;
  lcd.begin();
  attachInterrupt(A_PIN, onTurn, FALLING);
}

void loop() {
  bool isDown = digitalRead(SAVE_PIN) == LOW;
  if (isDown && !wasDown) {
    saved = volume;
    EEPROM.write(0, saved);
    EEPROM.commit();
  }
  wasDown = isDown;
  int shown = volume;
  lcd.show(0, "Volume " + String(shown));
  lcd.show(1, shown == saved ? "Saved" : "");
}
