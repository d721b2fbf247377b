import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { loadProfile } from '../cli/labs.ts';
import { run } from '../run/run.ts';

const FIRST_FUNCTION = 'void enter(';
const SEEDING = 'randomSeed(analogRead(A0));';
const onPress = (body) => ({
  top: `void onPress() { ${body} }`,
  setup: 'attachInterrupt(digitalPinToInterrupt(BUTTON_PINS[0]), onPress, FALLING);',
});

/** Each is added to the reference sketch: `top` among its globals, and `setup` to setup(). */
const PASSING = {
  "the core's lesser names": {
    setup: `_NOP(); SERIAL_PORT_HARDWARE.flush(); (void)Serial.baud(); (void)strchr_P("red", 'e');
      (void)(NUM_ANALOG_INPUTS + NOT_A_PIN + PINS_COUNT + ADC_RESOLUTION + SERIAL_5N1);`,
  },
  'F() of a variable': { setup: 'const char *line = "booting"; Serial1.println(F(line));' },
  'a test for an ARM chip': { top: '#ifndef __arm__\n#error\n#endif' },
  'a test for an nRF52840': { top: '#ifndef NRF52840_XXAA\n#error\n#endif' },
  'a test for WebAssembly': {
    top: '#if defined(__wasm__) || __wasi__ || __clang__\n#error\n#endif',
  },
  "a test for the simulator's macros": {
    top: '#if defined(SIM_HOST) || SIM_CALL_US\n#error\n#endif',
  },
  'Wire.h, unused': { top: '#include <Wire.h>' },
  'mbed.h, unused': { top: '#include <mbed.h>' },
  '400 kB of constants': {
    top: 'const byte TABLE[400000] = {1, 2, 3};',
    setup: 'randomSeed(analogRead(A0) + TABLE[analogRead(A1)]);',
  },
  'printing on Serial1 in a handler': onPress('Serial1.println("pressed");'),
};

const NOT_BUILDING = {
  'const int LED_RED = 2;': 'already uses the name LED_RED',
  'enum Wiring { PullUp, Plain };': 'already uses the name PullUp',
  'const int PIN_LED = 2;': 'already uses the name PIN_LED',
  '#include <random>': 'makes abs a macro',
};

describe('the reference sketch, changed as a student might', () => {
  let folder;
  before(() => (folder = mkdtempSync(join(tmpdir(), 'same-as-board-'))));
  after(() => rmSync(folder, { recursive: true }));

  async function runWith({ top = '', setup = '' }) {
    const profile = loadProfile('simon');
    const reference = readFileSync(profile.sketch, 'utf8');
    expect(reference).to.include(SEEDING).and.include(FIRST_FUNCTION);
    const text = reference
      .replace(FIRST_FUNCTION, `${top}\n${FIRST_FUNCTION}`)
      .replace(SEEDING, `${SEEDING} ${setup}`);
    const sketch = join(folder, 'changed.ino');
    writeFileSync(sketch, text);
    const { result, trace } = await run({ profile, plan: 'quick', seed: 1, sketch });
    return { result, first: (type) => trace.events.find((event) => event.type === type) };
  }

  for (const [name, change] of Object.entries(PASSING)) {
    it(`passes with ${name}`, async () => {
      const { result } = await runWith(change);
      expect(result.verdict, result.summary).to.equal('pass');
    });
  }

  for (const [top, hint] of Object.entries(NOT_BUILDING)) {
    it(`does not build with ${top}, and says why`, async () => {
      const { result, first } = await runWith({ top });
      expect(result.verdict).to.equal('fail');
      expect(first('build').hint).to.include(hint);
    });
  }

  it('crashes with analogRead() in a handler', async () => {
    const { result, first } = await runWith(onPress('analogRead(A0);'));
    expect(result.verdict).to.equal('fail');
    expect(first('halt').detail).to.include('analogRead() in an interrupt handler takes a mutex');
  });
});
