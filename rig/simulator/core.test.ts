import { expect } from 'chai';
import { play, playParts, printed } from './testing/play.ts';
import { buildText, programOf, sketchOf } from './testing/sketches.ts';

async function expectPrinted(expected, parts, options) {
  expect(await printed(Object.keys(expected), parts, options)).to.deep.equal(expected);
}

describe("the Nano 33 BLE's core", () => {
  it('has the types and the arithmetic of the board', () =>
    expectPrinted(
      {
        'sizeof(long)': '4',
        'sizeof(PinStatus)': '1',
        '+char(200)': '200',
        '0UL - 1': '4294967295',
        'min(millis(), 2)': '2',
        'map(5, 0, 10, 100, 200)': '150',
        'constrain(12, 0, 9) + sq(3) + abs(-1)': '19',
        'bitRead(B0100, 2) + highByte(word(2, 0))': '3',
        '7 / zero': '0',
        '7u % zero': '7',
        'INT_MIN / (zero - 1)': '-2147483648',
        'A0 + LED_BUILTIN': '27',
      },
      { globals: 'volatile int zero;' },
    ));

  it('prints numbers as the board does', () =>
    expectPrinted(
      {
        '-12': '-12',
        '255, HEX': 'FF',
        '-1, HEX': 'FFFFFFFF',
        'byte(5), BIN': '101',
        "'c'": 'c',
        true: '1',
        HIGH: '1',
        '1ULL << 40': '1099511627776',
        '3.14159': '3.14',
        '2.5, 0': '3',
        '1e10': 'ovf',
        'F("flash")': 'flash',
        'itoa(-35, text, 10)': '-35',
        '(snprintf(text, 8, "%lu %.1f!!", 12UL, 0.5), text)': '12 0.5!',
      },
      { globals: 'char text[9];' },
    ));

  it('has String', () =>
    expectPrinted(
      {
        '"n" + String(1) + 2 + \'c\' + 0.5 + F("f") + byte(7)': 'n12c0.50f7',
        'String(255, HEX) + String(1.25, 3)': 'ff1.250',
        's.length()': '9',
        's.substring(5, 7).toInt()': '12',
        's.indexOf("12") * 10 + s.lastIndexOf(\' \')': '58',
        "s.indexOf('x')": '-1',
        's.startsWith("PLAY") && s.endsWith("2  ") && !s.endsWith("PLAY 12   ")': '1',
        's[99] + 0': '0',
        '(s.trim(), s.toLowerCase(), s)': 'play 12',
        's == "play 12" && "a" < s && s != String()': '1',
        '(s.replace("12", "1234"), s.remove(0, 5), s += s)': '12341234',
        '(s.toCharArray(text, 4, 1), text)': '234',
        's = 5': '5',
      },
      { globals: 'String s = "PLAY 12  "; char text[9];' },
    ));

  it('has a String that is false once it is made from null, added to null or moved from', () =>
    expectPrinted(
      {
        'String(none) ? 1 : 0': '0',
        'String() ? 1 : 0': '1',
        'String(none).c_str() == nullptr': '1',
        'String(none) == "" && String(none) < "a" && !String(none).startsWith("")': '1',
        'String("a") + none ? 1 : 0': '0',
        's.concat(none)': '0',
        '(before = s.c_str(), t = static_cast<String &&>(s), t.c_str() == before)': '1',
        '(s ? 10 : 0) + s.length()': '0',
        '(s += "again", s)': 'again',
        '(s = none, t = s, t.trim(), t ? 1 : 0)': '0',
      },
      { globals: 'arduino::String s = "text", t; const char *none, *before;' },
    ));

  it('has the corners of String and of print()', () =>
    expectPrinted({
      'String(5.0, 0)': ' 5',
      'String(0.5, 30)': '0.5000000000',
      'String("abca").lastIndexOf(\'a\', 4)': '-1',
      'String("abca").lastIndexOf("")': '-1',
      'String(char(0)).length() * 10 + (String() += char(0)).length()': '1',
      '-0.001': '-0.00',
      '1.999': '2.00',
      '0.1, 20': '0.10000000000000000000',
      '4294967041.0': 'ovf',
      "arduino::isDigit('7')": '1',
    }));

  it('has the headers and names that libraries ask for', () =>
    expectPrinted(
      {
        'pgm_read_byte(TABLE + 1)': '8',
        'dtostrf(1.5, 4, 1, text)': ' 1.5',
        'SystemCoreClock / 1000000': '64',
        '(pinMode(8, INPUT_PULLUP), nrf_gpio_pin_read(digitalPinToPinName(8)))': '1',
      },
      {
        globals: `${['api/Common.h', 'api/String.h', 'avr/pgmspace.h', 'wiring_private.h', 'api/deprecated-avr-comp/avr/dtostrf.c.impl'].map((name) => `#include <${name}>\n`).join('')}
          #ifndef TARGET_NAME
#error
#endif
          const byte TABLE[] PROGMEM = {7, 8}; char text[9];`,
      },
    ));

  it("draws the board's own random numbers, which a seed of 0 leaves alone", async () => {
    const { lines } = await playParts({
      setup: `randomSeed(0); for (int i = 0; i < 10; i++) say(random(3));
        say(random(0)); say(random(7, 7)); randomSeed(1); say(random(10, 13));`,
    });
    expect(lines.join(' ')).to.equal('2 0 2 2 0 0 1 0 2 1 0 7 12');
  });

  it('waits out the timeout of a Stream, to which nothing is sent', () =>
    expectPrinted(
      {
        'Serial1.available()': '0',
        'Serial1.read()': '-1',
        'Serial1.parseInt()': '0',
        'millis() / 100': '3',
      },
      { setup: 'Serial1.setTimeout(300); tone(5, 440); noTone(5);' },
    ));

  it("works in a global's constructor", async () => {
    const { lines, drives } = await playParts({
      globals:
        'struct Early { Early() { digitalWrite(2, HIGH); Serial1.begin(115200); say("early"); } } early;',
    });
    expect(lines).to.deep.equal(['early']);
    expect(drives[0]).to.include({ pin: 2, drive: 'high' });
  });
});

describe("the XIAO ESP32's core", () => {
  const board = 'xiao-esp32c3';

  it("has its board's pin numbers, printf and the std functions", () =>
    expectPrinted(
      {
        D6: '21',
        'Serial1.printf("%03d ", 7)': '007 4',
        'max(1, 2) + abs(-2.5)': '4.50',
        'dtostrf(1.5, 5, 2, text)': ' 1.50',
        '7 / zero': '-1',
      },
      { globals: 'char text[9]; volatile int zero; void IRAM_ATTR onEdge() {}' },
      { board },
    ));

  it('has LEDC, with its channels and the frequencies that the chip can make', async () => {
    const { lines, drives, of } = await playParts(
      {
        globals: '#include <esp32-hal-ledc.h>',
        setup: `say(ledcAttach(D1, 50, 8)); say(ledcAttach(D1, 50, 14)); ledcWrite(D1, 1024); say(ledcRead(D1));
          say(ledcWriteNote(D1, NOTE_A, 4)); ledcDetach(D1); say(ledcWrite(D1, 9));
          int attached = 0; for (int pin = 4; pin < 11; pin++) attached += ledcAttach(pin, 1000, 8); say(attached);
          pinMode(4, INPUT); say(ledcAttach(10, 1000, 8));`,
      },
      { board },
    );
    expect(lines.join(' ')).to.equal('0 1 1024 440 0 6 1');
    const waves = drives.filter(({ periodUs }) => periodUs);
    expect(waves[0]).to.include({ pin: 3, periodUs: 20000, highUs: 1250 });
    expect(waves[1].periodUs).to.be.closeTo(1e6 / 440, 0.01);
    expect(of('note')).to.have.length(3);
  });

  it("reads millivolts, a narrower range and a port's levels, and lacks its other registers", async () => {
    const setup = `say(analogReadMilliVolts(A1)); analogSetPinAttenuation(A1, ADC_0db); say(analogRead(A1));
      pinMode(D2, INPUT_PULLUP); pinMode(D3, INPUT_PULLDOWN);
      say(*portInputRegister(digitalPinToPort(D2)) & (digitalPinToBitMask(D2) | digitalPinToBitMask(D3)));
      *portOutputRegister(0) = 1;`;
    const acts = [[0, (inputs) => inputs.setVolts(3, 0.6)]];
    const { lines, of } = await playParts({ setup }, { board, acts });
    expect(lines).to.deep.equal(['600', '3276', '16']);
    expect(of('halt')[0]).to.include({ reason: 'unsupported' });
  });

  it('has on the header only the UART that was last put there', async () => {
    const program = await programOf(
      `void setup() {
        Serial1.begin(9600); Serial1.println("own pins");
        Serial0.begin(115200); Serial0.println("zero"); Serial1.println("still its own");
        delay(20); Serial0.println(Serial0.read() * 1000 + Serial1.available());
        Serial1.begin(115200, SERIAL_8N1, -1, D6); Serial1.println("one"); Serial0.println("ousted");
      }
      void loop() {}`,
      board,
    );
    const acts = [[40e3, (inputs) => inputs.receive('Serial1', Buffer.from('AB'), 40e3, 115200)]];
    const { lines, of } = play(program, { acts, untilUs: 100e3 });
    expect(lines).to.deep.equal(['zero', '65000', 'one']);
    expect(of('unheard')).to.have.length(3);
  });

  it('fails min() of two types, and a pin name that the board lacks', async () => {
    const { event } = await buildText(
      sketchOf({ setup: 'min(millis(), 2);', loop: 'LED_BUILTIN;' }),
      board,
    );
    expect(event.diagnostics.map(({ line }) => line)).to.deep.equal([3, 4]);
  });

  it('draws from noise until it is seeded', async () => {
    const setup = 'say(random(1000000)); randomSeed(1); say(random(3));';
    const program = await programOf(sketchOf({ setup }, board), board);
    const [one, other] = [1, 2].map((seed) => play(program, { seed }).lines);
    expect(one[0]).not.to.equal(other[0]);
    expect([one[1], other[1]]).to.deep.equal(['2', '2']);
  });

  it('ignores a write to a pin with no mode, and to Serial before begin()', async () => {
    const setup =
      'digitalWrite(D0, HIGH); Serial.println("lost"); Serial.begin(9600); while (!Serial); Serial.println("heard");';
    const { drives, lines, of } = await playParts({ setup }, { board, usbHost: true });
    expect(drives).to.deep.equal([]);
    expect(lines).to.deep.equal(['heard']);
    expect(of('unheard')[0]).to.include({ port: 'Serial', text: 'lost\r\n' });
  });

  it('runs std::vector, and crashes at an exception that nothing catches', async () => {
    const { lines, of } = await playParts(
      {
        globals: '#include <vector>\nstd::vector<int> v;',
        setup: 'v.push_back(4); say(v.at(0));',
        loop: 'say(v.at(1));',
      },
      { board },
    );
    expect(lines).to.deep.equal(['4']);
    expect(of('halt')[0]).to.include({ reason: 'crash', line: 5 });
  });
});
