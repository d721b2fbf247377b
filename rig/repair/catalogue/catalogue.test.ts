import { expect } from 'chai';
import { loadBoard } from '../../profile/board.ts';
import { buildSketch } from '../../simulator/build.ts';
import { Code } from '../code.ts';
import { applied, linesOf } from '../edit.ts';
import { Switcher } from '../switched.ts';
import { editsOf } from './catalogue.ts';
import { NO_HINTS } from './hints.ts';
import { rewirings } from './pins.ts';
import { volatiles } from './registers.ts';

const GLOBALS =
  'int a = 0, b = 0; unsigned long t = 0; bool on = false;\nvoid f() {}\nvoid setup() {}\n';
const sketchOf = (body, globals = '') => ({
  'a.ino': `${globals}${GLOBALS}void loop() {\n${body}\n}\n`,
});
const HINTS = {
  ...NO_HINTS,
  missed: [{ value: 1499.2, limits: { min: 1985, max: 2015 } }],
  figures: [115200],
  pins: [2, 3].map((number) => ({ number, name: `D${number}` })),
  texts: ['GAME OVER {n}', 'READY'],
  inverted: ['button'],
};

describe('the catalogue', () => {
  // The text before, the text after, and whether the text alone must make it one of the first tried.
  for (const [wrong, right, isFirst, globals] of [
    ['if (a = b) f();', 'if (a == b) f();', true],
    ['a == b;', 'a = b;', true],
    ['a =+ 1;', 'a += 1;', true],
    ['if (a); { f(); }', 'if (a) { f(); }', true],
    ['if (a)\n  f();\n  b = 1;\nb = 2;', 'if (a)\n  { f();\n  b = 1; }\nb = 2;', true],
    [
      'switch (a) { case 1: f(); case 2: b = 1; }',
      'switch (a) { case 1: f(); break; case 2: b = 1; }',
      true,
    ],
    ['int a = 5;', 'a = 5;', true],
    ['int n = 0; if (n > 3) f(); n++;', 'static int n = 0; if (n > 3) f(); n++;', true],
    ['byte n = millis();', 'unsigned long n = millis();', true],
    ['while (a < 3) { f(); }', 'while (a < 3) { f(); a++; }', true],
    ['f;', 'f();', true],
    ['S s = all[a]; s.x = 1;', 'S &s = all[a]; s.x = 1;', true],
    ['if (millis() - t > 1500) f();', 'if (millis() - t > 2000) f();', true],
    ['t = 6000 / 4;', 't = 6000 / 3;'],
    ['Serial1.begin(9600);', 'Serial1.begin(115200);', true],
    ['Serial1.print("Game over: ");', 'Serial1.print("GAME OVER ");', true],
    ['Serial.begin(1); Serial.println(a);', 'Serial1.begin(1); Serial1.println(a);'],
    ['const int X = 3, Y = 2;', 'const int X = 2, Y = 3;', false, true],
    ['#define WAIT 1500 // ms\n', '#define WAIT 2000 // ms\n', true, true],
    ['on = digitalRead(8) == HIGH;', 'on = digitalRead(8) == LOW;', true],
    ['if (a < b) f();', 'if (a <= b) f();'],
    ['if (on) f();', 'if (!on) f();'],
    ['Serial1.print(a);', 'Serial1.print(a - 1);'],
    ['a = 1; f();', 'b = 1; f();'],
    ['a = b / 3 * 2;', 'a = (float)b / 3 * 2;'],
    ['if (a > 1) { b = 1; }', 'if (a > 1) { b = 1; t = millis(); }'],
    ['if (a > 1) f();', 'if (a > 1 && !on) f();'],
    ['if (on) { b = 0; } a++;', 'if (on) { b = 0; a = 0; } a++;'],
    [
      'if (on) digitalWrite(2, HIGH);',
      'if (on) digitalWrite(2, HIGH); else { digitalWrite(2, LOW); }',
      true,
    ],
    ['analogWrite(2, a);', 'analogWrite(2, a / 4);'],
    ['int c = g() * 2; b = g();', 'int c = g() * 2; b = c;'],
    ['int v = analogRead(0) * 3.3;', 'float v = analogRead(0) * 3.3;', true],
    ['t = millis(); if (on) f();', 't = millis(); if (on && millis() - t >= 20) f();'],
    ['Serial1.println("HI");', 'Serial1.println("READY");'],
    ['a = random(1, 3);', 'a = random(0, 3);'],
    ['a = g(); if (g() > 1) f();', 'a = g(); if (a > 1) f();'],
    ['for (int i = 0; i < a; i++) f();', 'for (int i = a - 1; i < a; i++) f();'],
    ['s = "Over"; if (s == "over") f();', 's = "over"; if (s == "over") f();'],
    ['Serial1.print(1);', 'Serial1.print(1);\vSerial1.println("READY");'],
    [
      'const int K = 2; if (a < 1) f(); else b = 1;',
      'const int K = 2; if (a < 1) f(); else if (a >= K) b = 1;',
    ],
    ['if (1 < a < 5) f();', 'if (1 < a && a < 5) f();', true],
    ['if (a == 1 || 2) f();', 'if (a == 1 || a == 2) f();', true],
    ['char s[4]; if (s == "ON") f();', 'char s[4]; if (strcmp(s, "ON") == 0) f();', true],
    ['int r[4]; if (a < sizeof(r)) f();', 'int r[4]; if (a < sizeof(r) / sizeof(r[0])) f();'],
    ['void g(S s) { s.x = 1; }', 'void g(S &s) { s.x = 1; }', true, true],
    ['for (S s : all) s.x = 1;', 'for (S &s : all) s.x = 1;', true],
    ['for (;;) { f(); return; }', 'for (;;) { f();  }\vreturn;', true],
    ['for (;;) { if (a) f(); else return; }', 'for (;;) { if (a) f();  }\vreturn;'],
    [
      'char s[9]; if (a) { s[b++] = 1; f(); }',
      "char s[9]; if (a) { s[b++] = 1; f(); s[b] = '\\0'; }",
    ],
    ['on = a == 1; on = a == 2;', 'on = a == 1 || a == 2; on = a == 2;'],
    [
      'if (on) f(); switch (a) { case 1: break; }',
      'if (on && a == 1) f(); switch (a) { case 1: break; }',
    ],
    ['Serial1.begin(11520);', 'Serial1.begin(115200);', true],
    [
      'pinMode(a, INPUT); if (a == HIGH) f();',
      'pinMode(a, INPUT); if (digitalRead(a) == HIGH) f();',
      true,
    ],
    ['b = a; if (a != b) f(); f(); if (b) f();', ' if (a != b) f(); f(); if (b) f();\vb = a;'],
    ['for (int i = 0; i < 3; i++) on = g();', 'for (int i = 0; i < 3 && on; i++) on = g();'],
    ['for (int i = 0; i <= a; i++) b = random(3);', 'for (int i = a; i <= a; i++) b = random(3);'],
    [
      'std::vector<int> v; void g() { v.push_back(1); }',
      'std::vector<int> v; void g() { v.push_back(1); v.clear(); }',
      false,
      true,
    ],
    ['String s = Serial.readString(); g(s);', 'String s = Serial.readString(); s.trim(); g(s);'],
    ['char c = Serial.read(); g(c);', "char c = Serial.read(); if (c == '\\r') return; g(c);"],
    ['a = on ? 1 : 2;', 'a = on ? 2 : 1;'],
    ['if (g(a)) t = a; if (g(b)) t = a;', 'if (g(a)) t = a; if (g(b)) t = b;', true],
    [
      'if (x) a = 0; else if (y) a = 1; else if (z) a = 1;',
      'if (x) a = 0; else if (y) a = 1; else if (z) a = 2;',
      true,
    ],
    [
      'bool s[2]; void g(int i) { if (s[i]) { s[i] = false; } else { g(0); } }',
      'bool s[2]; void g(int i) { if (s[i]) { s[i] = false; } else { g(0); s[i] = true; } }',
      false,
      true,
    ],
    ['if (g() > 2.5) f();', 'if (g() > 1.5) f();'],
    ['digitalWrite(2, HIGH); delay(5);', 'digitalWrite(2, HIGH); '],
  ]) {
    it(`mends ${JSON.stringify(wrong)}`, async () => {
      const [files, mended] = [wrong, right].map((text) =>
        globals ? sketchOf('', text) : sketchOf(text),
      );
      const edits = editsOf(await Code.of(files), HINTS);
      const rank = edits.findIndex((edit) => applied(files, edit)['a.ino'] === mended['a.ino']);
      expect(rank).to.be.within(0, isFirst ? 3 : Infinity);
    });
  }

  const WITH_PARTS = {
    ...NO_HINTS,
    pins: [{ number: 9, name: 'D9' }],
    sizes: [[16, 2]],
    stated: [0, 20, 160],
    headers: [
      'class Lcd { void begin(int, int); void clear(); void setCursor(int, int); };',
      'class Oled : public Canvas { void display(); };',
      'class Canvas { void drawRect(); void fillRect(); };',
      'class Arm { void attach(int); void write(int); };',
    ],
    isAvr: true,
  };
  // The globals, then what is wrong and what is right in setup() and loop(), which a bar parts.
  for (const [globals, wrong, right] of [
    ['Arm m;', '| m.write(a);', 'm.attach(9); | m.write(a);'],
    ['Lcd d(a, b);', 'd.clear(); |', 'd.begin(16, 2); d.clear(); |'],
    ['Lcd d;', '| d.print(a);', '| d.clear(); d.print(a);'],
    ['Lcd d;', '| d.print(a); f();', '| d.print(a); d.print("    "); f();'],
    ['Lcd d;', 'd.println("HI"); |', 'd.print("HI"); |'],
    ['Oled o;', '| o.fillRect(); f();', '| o.fillRect(); o.display(); f();'],
    ['Oled o;', '| o.drawRect();', '| o.fillRect();'],
    ['', '| EEPROM.write(0, a); f();', '| EEPROM.write(0, a); EEPROM.commit(); f();'],
    ['', 'a = EEPROM.read(0); if (a == 0) f(); |', 'a = EEPROM.read(0); if (a == 255) f(); |'],
    [
      '',
      '| a = pulseIn(2, HIGH); b = a / 58; on = b < 30;',
      '| a = pulseIn(2, HIGH); b = a / 58; on = b > 0 && b < 30;',
    ],
    ['', '| a = pulseIn(2, HIGH) * 0.034;', '| a = pulseIn(2, HIGH) * 0.034 / 2;'],
    ['', '| constrain(a, 0, 9);', '| a = constrain(a, 0, 9);'],
    ['', '| a = map(b, 0, 1023, 0, 180);', '| a = map(b, 0, 1023, 20, 160);'],
    ['', '| a++; f();', '| a++; a = constrain(a, 0, 20); f();'],
    ['float x;', '| on = x < 0.1;', '| on = fabs(x) < 0.1;'],
    ['', '| a = s.y(); b = s.x();', '| a = s.x(); b = s.y();'],
    ['', '| tone(9, 440);', '| tone(9, 440); noTone(9);'],
    ['', '| shiftOut(2, 3, LSBFIRST, a);', '| shiftOut(2, 3, MSBFIRST, a);'],
    ['', 'TCCR1B = _BV(CS11); |', 'TCCR1B = _BV(CS12); |'],
    ['', '| on = PORTD & 4;', '| on = PIND & 4;'],
    ['', '| PORTB &= (1 << 5);', '| PORTB &= ~(1 << 5);'],
    ['', 'TCCR1B = 5; |', 'TCCR1A = 0; TCCR1B = 5; |'],
    ['ISR(TIMER1_COMPA_vect) {}', '|', 'TIMSK1 |= _BV(OCIE1A); |'],
    ['', 'OCR2A = 9; |', 'OCR2A = 9; TCCR2A |= _BV(WGM21); |'],
    ['', 'cli(); |', 'cli(); sei(); |'],
    ['', '| t = 60 * 1000;', '| t = 60 * 1000L;'],
    ['', '| int n = millis();', '| unsigned long n = millis();'],
  ]) {
    it(`mends ${JSON.stringify(wrong)}, in a lab with parts or registers`, async () => {
      const [files, mended] = [wrong, right].map((text) => {
        const [setup, loop] = text.split(/\|(?!=)/);
        const own = GLOBALS.replace('setup() {}', `setup() { ${setup} }`);
        return { 'a.ino': `${own}${globals}\nvoid loop() { ${loop} }` };
      });
      const bare = (each) => each['a.ino'].replace(/\s+/g, ' ');
      const edits = editsOf(await Code.of(files), WITH_PARTS);
      expect(edits.map((edit) => bare(applied(files, edit)))).to.include(bare(mended));
    });
  }

  it('makes volatile what a handler changes', async () => {
    const files = { 'a.ino': 'bool due;\nint n;\nISR(INT0_vect) { due = n; }' };
    const [edit, second] = editsOf(await Code.of(files), NO_HINTS, [volatiles]);
    expect([linesOf(files, edit)[0].after, second]).to.deep.equal([
      'volatile bool due;',
      undefined,
    ]);
  });

  it("moves a sketch's pins and addresses as the bench moved its wires", async () => {
    const files = { 'a.ino': 'Lcd d(0x3f);\nSonar s(7, 6);\nvoid loop() { delay(7); }' };
    const moves = [
      { from: 7, to: 6 },
      { from: 6, to: 7 },
      { from: 0x3f, to: 0x27, isAddress: true },
    ];
    const [edit] = editsOf(await Code.of(files), { ...NO_HINTS, moves }, [rewirings]);
    expect(linesOf(files, edit).map(({ after }) => after)).to.deep.equal([
      'Lcd d(0x27);',
      'Sonar s(6, 7);',
    ]);
  });

  it('gives an inserted statement a line of its own, and leaves every other line its number', async () => {
    const files = sketchOf('  switch (a) {\n    case 1:\n      f();\n    case 2:\n      f();\n  }');
    const [edit] = editsOf(await Code.of(files), NO_HINTS);
    expect(linesOf(files, edit)).to.deep.equal([
      { file: 'a.ino', line: 7, before: '      f();', after: '      f();\n      break;' },
    ]);
    expect(applied(files, edit)['a.ino'].split('\n')).to.have.length(
      files['a.ino'].split('\n').length,
    );
  });

  it('makes edits that can share one build, but for those of a size or a type', async () => {
    const globals =
      'const int N = 3;\nconstexpr int WAIT = 1500;\n#define LED 2 // red\nint row[N];\n';
    const files = sketchOf(
      'for (int i = 0; i < N; i++) row[i] = WAIT; // all\nif (on) digitalWrite(LED, a > b);\nelse return;',
      globals,
    );
    const code = await Code.of(files);
    const switcher = new Switcher(code);
    const edits = editsOf(code, HINTS);
    const alone = edits
      .filter((edit) => !switcher.takes(edit))
      .map((edit) => linesOf(files, edit)[0].line);
    expect([...new Set(alone)]).to.deep.equal([1]);
    const shared = new Map(
      edits.filter((edit) => switcher.takes(edit)).map((edit, index) => [index + 1, edit]),
    );
    const source = { name: 'a', sha256: '', main: 'a.ino', files: switcher.write(shared).files };
    const { event } = await buildSketch(source, loadBoard('nano33ble'), 'switched');
    expect(event.diagnostics).to.deep.equal([]);
    expect(shared.size).to.be.above(50);
  });
});
