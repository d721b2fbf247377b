// A metronome that counts its beats in binary, on three pins of port B.

const byte LEDS = _BV(PB0) | _BV(PB1) | _BV(PB2);

// The timer counts 16 MHz / 256 = 62,500 times a second, from 0 up to this value.
const unsigned int TOP = 62500 / 4 - 1;

ISR(TIMER1_COMPA_vect) {
  PORTB = (PORTB & ~LEDS) | ((PORTB + 1) & LEDS);  // one write changes all three
}

void setup() {
  DDRB |= LEDS;
  PORTD |= _BV(PD2);  // an input whose PORT bit is set has its pull-up on
  Serial.begin(9600);

  // The core has set this timer up for analogWrite(), so it is stopped and cleared first.
  TCCR1A = 0;
  TCCR1B = 0;
  TCNT1 = 0;
  OCR1A = TOP;
  TIFR1 = _BV(OCF1A);  // writing a one clears a flag
  TIMSK1 = _BV(OCIE1A);
  TCCR1B = _BV(WGM12) | _BV(CS12);  // clear on a match, and divide by 256
}

void loop() {
  if (PIND & _BV(PD2)) return;
  for (int line = 0; line < 12; line++) Serial.println(F("The LEDs count four beats a second."));
}
