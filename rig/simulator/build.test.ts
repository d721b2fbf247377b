import { expect } from 'chai';
import { play, playParts } from './testing/play.ts';
import { buildText, programOf, sketchOf } from './testing/sketches.ts';

const ENTRIES = 'void setup() {}\nvoid loop() {}\n';

async function failure(text, board) {
  const { event, program } = await buildText(text, board);
  expect(event.status).to.equal('failed');
  expect(program).to.equal(undefined);
  return event.diagnostics;
}

describe('building a sketch', () => {
  it('joins the tabs, and compiles C++ and C files on their own', async () => {
    const program = await programOf({
      'game.ino': '#include "pad.H"\nvoid setup() { Serial1.begin(115200); show(); }',
      'a é.ino': 'void show() { Serial1.println(twice(pin())); }\nvoid loop() { delay(1); }',
      'Pad.h': 'int pin();\nextern "C" int twice(int);',
      'pad.cpp': '#include "arduino.h"\nint pin() { return D4; }',
      'plain.cpp': 'enum { HIGH, millis };',
      'src/twice.c': '#include <Arduino.h>\nint twice(int new) { return 2 * new + !millis(); }',
    });
    const { lines, of } = play(program, { untilUs: 20_000 });
    expect(lines).to.deep.equal(['8']);
    expect(of('delay')[0]).to.include({ file: 'a é.ino', line: 2 });
  });

  it('generates prototypes below the types, for the code that #if keeps', async () => {
    const program = await programOf(`
      struct Pad { int pin; };
      #define RESULT int
      void (*first)() = &start;
      #if defined(ARDUINO_ARCH_AVR)
      void unused(Unknown never) {
      #else
      void setup() { first();
      #endif
        Serial1.println(read({3}) + larger(1, 2) + *name());
      }
      static RESULT read(Pad pad) { switch (pad.pin) { case 1 ... 5: return '}' - 122; } }
      template <class T> T larger(T a, T b) { return a < b ? b : a; }
      const char *name() { return R"(\x20})"; }
      void start() { Serial1.begin(115200); }
      struct Late {};
      void declared(Late late);
      void declared(Late late) {}
      void optional(int n = 1) {}
      void loop() {}`);
    expect(play(program).lines).to.deep.equal(['37']);
  });

  it('fails as arduino-cli does where a type lies below the first function', async () => {
    const [error] = await failure(`${ENTRIES}struct Late {};\nvoid use(Late late) {}`);
    expect(error).to.include({ file: 'sample.ino', line: 4 });
  });

  it('builds what gcc accepts and clang would not', async () => {
    const { lines } = await playParts({
      globals: `
        int noReturn() { say("ran"); }
        char *writable = "abc", none = NULL;
        uint pow10, sleep, PAGE_SIZE;`,
      setup: `
        int n = millis() > 0;
        byte narrowed[] = {n + 256, 2.5};
        int variable[n + 2] = {7};
        noReturn();
        writable[0] = 'x';
        say(writable);
        say(narrowed[0] + narrowed[1]);
        for (int i : {0, 2}) say(variable[i]);
        for (register int i = 0; i < 1; i++) say(i);`,
    });
    expect(lines).to.deep.equal(['ran', 'xbc', '3', '7', '0', '0']);
  });

  it("fails what does not build for the board, each at the student's line", async () => {
    const mistakes = [
      'void a() { Serial1.printf("%d", 1); }',
      'void b() { char text[9]; dtostrf(1.5, 3, 1, text); }',
      'void c() { try {} catch (...) {} }',
      'PinStatus d = 1;',
      'void e(PinStatus s) { s = !s; }',
      'void f() { Serial1.write(0); }',
      'int g() { return; }',
      'int h = std::abs(-1);',
      'std::vector<int> i;',
      ...['index', 'time', 'y1', 'LED1', 'p2', 'B1', 'NC', 'SS'].map((name) => `int ${name};`),
    ];
    const errors = await failure({ 'game.ino': ENTRIES, 'tab.ino': mistakes.join('\n') });
    const places = new Set(errors.map(({ file, line }) => `${file}:${line}`));
    expect([...places]).to.deep.equal(mistakes.map((_, index) => `tab.ino:${index + 1}`));
  });

  it("does not take a student's slip for a name of the real core", async () => {
    const errors = await failure(sketchOf({ loop: 'Serial1.close(); debug = PIN_RED;' }));
    expect(errors).to.have.length(3);
  });

  it('places an error inside a header of the rig at the line that led to it', async () => {
    const [error] = await failure(
      `#include <Arduino.h>\n${ENTRIES}auto x = [] { String s; s[0] = 1; return min(Serial, 1); };`,
    );
    expect(error).to.include({ file: 'sample.ino', line: 4 });
  });

  it('fails a file that uses the core without including it', async () => {
    const [error] = await failure({ 'game.ino': ENTRIES, 'pad.cpp': '\nint level = HIGH;' });
    expect(error).to.include({ file: 'pad.cpp', line: 2 });
  });

  it('names what the linker misses', async () => {
    const errors = await failure('\nvoid never();\nvoid setup() { never(); }');
    expect(errors).to.have.deep.members([
      { severity: 'error', message: 'the sketch does not define void loop()' },
      { severity: 'error', message: 'undefined symbol: never()', file: 'sample.ino', line: 2 },
    ]);
  });

  it("takes from the C library what gcc's <string> brings along", async () => {
    const { event } = await buildText({
      'game.ino': ENTRIES,
      'draw.cpp': '#include <string>\nint draw() { return rand(); }',
    });
    expect(event.status).to.equal('built');
  });

  it("tells a header of the student's own from a library's", async () => {
    const verdict = async (name) => (await buildText(`#include ${name}\n${ENTRIES}`)).event;
    const own = await verdict('"pins.h"');
    expect(own).to.deep.include({ status: 'failed', missingOwn: ['pins.h'] });
    expect(own.hint).to.include('pins.h was not handed in');
    const library = await verdict('"Bounce2.h"');
    expect(library).to.deep.include({ status: 'unsupported', missingLibraries: ['Bounce2.h'] });
    expect(library.hint).to.include('a folder named libraries');
    expect(await verdict('"nrf_gpio.h"'))
      .to.include({ status: 'unsupported' })
      .and.not.have.property('hint');
  });

  for (const [missing, globals] of Object.entries({
    'Bounce2.h': '#include <Bounce2.h>',
    'more of Mbed OS': '#include <mbed.h>\nrtos::Thread thread;',
    IPAddress: 'IPAddress address(10, 0, 0, 1);',
    NVIC_SystemReset: 'void restart() { NVIC_SystemReset(); }',
    'inline assembly': 'void nap() { asm volatile("wfi"); }',
    'auto as the type of a parameter': 'void show(auto value) {}',
    'a maths function in a constant expression': 'constexpr double EIGHT = pow(2.0, 3.0);',
    'a constant outside its enumeration':
      'enum Colour { RED }; constexpr Colour NONE = Colour(-1);',
  })) {
    it(`names ${missing} as unsupported, and does not fail it`, async () => {
      const { event } = await buildText(sketchOf({ globals }));
      expect(event).to.deep.include({ status: 'unsupported', missing: [missing] });
    });
  }

  it('names a file of assembly as unsupported', async () => {
    const { event } = await buildText({ 'game.ino': ENTRIES, 'blink.S': 'sbi 5, 5' });
    expect(event).to.deep.include({ status: 'unsupported', missing: ['the assembly in blink.S'] });
  });

  it("builds with the C++ library's containers, however many headers they take", async () => {
    const headers = ['vector', 'map', 'deque', 'set', 'list', 'unordered_map', 'queue', 'numeric'];
    const { lines } = await playParts({
      globals: `${headers.map((name) => `#include <${name}>\n`).join('')}using namespace std;`,
      setup: `
        vector<int> values{3, 1};
        sort(values.begin(), values.end());
        function<void()> show = [&] { say(to_string(values[0]).c_str()); };
        show();
        say(std::max(millis(), uint32_t(5000)));`,
    });
    expect(lines).to.deep.equal(['1', '5000']);
  });

  it('runs a sketch that is too long to optimise, and keeps its lines', async () => {
    const loop = `${'digitalWrite(2, millis() % 2);'.repeat(300)}\nsay("done"); delay(2000);`;
    const { lines, of } = await playParts({ loop });
    expect(lines).to.deep.equal(['done']);
    expect(of('delay')[0]).to.include({ line: 5 });
  });

  it("keeps a file's own order of includes", async () => {
    const { event } = await buildText(
      `int helper() { enum { PI }; return PI; }\n#include <Arduino.h>\n${ENTRIES}`,
    );
    expect(event.status).to.equal('built');
  });

  it("shows the compiler no file of the host's", async () => {
    const { event } = await buildText(
      `#if __has_include("${import.meta.filename}")\n#error\n#endif\n${ENTRIES}`,
    );
    expect(event.status).to.equal('built');
  });

  it('fails a source that makes the compiler run away, and builds the next', async () => {
    const bomb = `#define TEN(x) x x x x x x x x x x\n${'TEN('.repeat(10)};${')'.repeat(10)}`;
    expect((await failure(bomb))[0].message).to.include('the compiler ran away');
    expect((await buildText(ENTRIES)).event.status).to.equal('built');
  });
});
