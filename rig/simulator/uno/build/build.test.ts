import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../../../testing/scratch.ts';
import { buildUno, UNO } from '../../../../testing/uno.ts';
import { classCompiler } from '../../../grade/compiler.ts';
import { loadBoard } from '../../../profile/board.ts';
import { engineOf } from '../../engine.ts';
import { readSketch } from '../../sketch-source.ts';
import { play } from '../../testing/play.ts';
import { buildForUno } from './build.ts';
import { changedRoot, confinementOf, UNCONFINED } from './confinement.ts';
import { openPlatform } from './platform.ts';
import { findToolchain, idePlace } from './toolchain.ts';

const EMPTY = 'void setup() {}\nvoid loop() {}\n';
const firstError = async (files) => {
  const { event } = await buildUno(files);
  return { ...event, ...event.diagnostics[0] };
};

describe('a build for the Uno', () => {
  it("joins tabs, C, assembly, the core's libraries and the instructor's", async () => {
    const shelf = scratch({
      'Twice/Twice.h': '#include <EEPROM.h>\nextern "C" char twice(char);\nvoid pause();\n',
      'Twice/Twice.cpp': '#include <Arduino.h>\nvoid pause() { delay(3); }\n',
      'Twice/twice.S': '.global twice\ntwice: lsl r24\nret\n',
      'Unused/Unused.h': '#error',
    });
    const { event, program, warnings } = await buildUno(
      {
        'lab.ino': `#include <twice.h>\n#if 0\n#include <Unused.h>\n#endif
          extern "C" { char seven(); int plain(); }
          void setup() { Serial.begin(9600); pause(); say(twice(seven())); say(plain()); }
          void loop() { int n = 0; if (n = digitalRead(2)) n++; }`,
        'my tab.ino': 'void say(int n) { Serial.println(n); }',
        'seven.S': '.global seven\nseven: ldi r24, 7\nret\n',
        'src/plain.c': 'int plain(void) { int new = sizeof(int); return new; }',
      },
      [shelf],
    );
    expect(event.libraries.map(({ name }) => name)).to.have.members(['Twice', 'EEPROM']);
    expect(warnings).to.deep.equal([
      { type: 'warning', kind: 'assignment-as-test', file: 'lab.ino', line: 7 },
    ]);
    const { lines, of } = play(program, { untilUs: 50e3 });
    expect(lines).to.deep.equal(['14', '2']);
    expect(of('delay')).to.have.lengthOf(1);
    expect(of('delay')[0]).to.include({ ms: 3, library: 'Twice', file: 'lab.ino', line: 6 });
  });

  it("constructs global objects in the order that the IDE's link gives", async () => {
    const signing = (letter: string): string =>
      `void sign(char);\nstatic struct Of${letter} { Of${letter}() { sign('${letter}'); } } one;\n`;
    const { program } = await buildUno({
      'lab.ino': `${signing('l')}char signed_[8];
        void sign(char letter) { signed_[strlen(signed_)] = letter; }
        void setup() { Serial.begin(9600); Serial.println(signed_); }
        void loop() {}`,
      'after.cpp': signing('a'),
      'Upper.cpp': signing('U'),
      'motor.cpp': signing('m'),
      'src/deep/down.cpp': signing('d'),
      'src/top.cpp': signing('t'),
    });
    // The last to be linked is the first to be constructed.
    expect(play(program, { untilUs: 50e3 }).lines).to.deep.equal(['dtmlaU']);
  });

  it('links only the called units of a library that asks for dot_a_linkage', async () => {
    const statusWith = async (properties: string) => {
      const shelf = scratch({
        'Ticks/library.properties': `name=Ticks\n${properties}\n`,
        'Ticks/src/Ticks.h': 'void startOne();\nvoid startTwo();\n',
        'Ticks/src/one.cpp': '#include <Arduino.h>\nvoid startOne() {}\nISR(TIMER1_OVF_vect) {}\n',
        'Ticks/src/two.cpp': '#include <Arduino.h>\nvoid startTwo() {}\nISR(TIMER2_OVF_vect) {}\n',
      });
      const sketch = `#include <Ticks.h>\nISR(TIMER2_OVF_vect) {}
        void setup() { startOne(); }\nvoid loop() {}`;
      return (await buildUno(sketch, [shelf])).event.status;
    };
    expect(await statusWith('dot_a_linkage=true')).to.equal('built');
    expect(await statusWith('dot_a_linkage=false')).to.equal('failed');
  });

  it("finds the core's SPI.h, though a library has a spi.h for another system", async () => {
    const shelf = scratch({
      'Radio/Radio.h': '#include <SPI.h>\nvoid tune();\n',
      'Radio/Radio.cpp': '#include "Radio.h"\nvoid tune() { SPI.begin(); }\n',
      'Radio/utility/linux/spi.h': '#error not for AVR',
    });
    const sketch = '#include <Radio.h>\nvoid setup() { tune(); }\nvoid loop() {}';
    expect((await buildUno(sketch, [shelf])).event.status).to.equal('built');
  });

  const array = (declaration) =>
    `${declaration};\nvoid setup() { PORTB = pgm_read_byte(big + PINB) + big[PIND]; }\nvoid loop() {}`;
  const FAILURES = [
    [
      'an error',
      `${EMPTY}int f() { Serial1.begin(1); }`,
      { file: 'lab.ino', line: 3, hint: 'An Uno has one serial port, Serial.' },
    ],
    [
      "a handler that is Serial's",
      'ISR(USART_RX_vect) {}\nvoid setup() { Serial.begin(9600); }\nvoid loop() {}',
      { hint: "Two handlers claim one interrupt. Any use of Serial takes the USART's." },
    ],
    [
      'an error in assembly',
      { 'lab.ino': EMPTY, 'a.S': 'nop\nldi r1, 1\n' },
      { file: 'a.S', line: 2 },
    ],
    [
      'a missing function',
      'void f();\nvoid setup() {\nf(); }\nvoid loop() {}',
      { message: "undefined reference to `f()'" },
    ],
    ['no loop()', 'void setup() {}', { message: 'the sketch does not define void loop()' }],
    ['the C++ library', `#include <vector>\n${EMPTY}`, { line: 1 }],
    [
      'too much RAM',
      array('volatile byte big[2100]'),
      { message: /^the sketch's global variables do not fit/ },
    ],
    [
      "the bootloader's flash",
      array('const byte big[32000] PROGMEM = {1}'),
      { message: /too big.*there are 32256$/ },
    ],
    ['more than the flash', array('const byte big[32700] PROGMEM = {1}'), { message: /too big/ }],
  ];
  for (const [what, files, { message, ...due }] of FAILURES as [string, string, { message? }][]) {
    it(`fails for ${what}`, async () => {
      const error = await firstError(files);
      expect(error).to.include({ status: 'failed', ...due });
      if (message) expect(error.message).to[message instanceof RegExp ? 'match' : 'equal'](message);
    });
  }

  it('does not blame the student for a library that is missing, or that does not build', async () => {
    const sketch = `#include <Broken.h>\n${EMPTY}`;
    expect(await firstError(sketch)).to.deep.include({
      status: 'unsupported',
      missingLibraries: ['Broken.h'],
    });
    const shelf = scratch({ 'Broken/Broken.h': '', 'Broken/Broken.cpp': '#error not for AVR' });
    expect((await buildUno(sketch, [shelf])).event.status).to.equal('unsupported');
  });

  it("puts an error in a library's header down to the sketch only if the header builds alone", async () => {
    const statusOf = async (header, first = '') => {
      const shelf = scratch({ 'Lamp/Lamp.h': header });
      return (await buildUno(`${first}#include <Lamp.h>\n${EMPTY}`, [shelf])).event.status;
    };
    expect(await statusOf('UNKNOWN_TYPE level;\n')).to.equal('unsupported');
    expect(await statusOf('#error not for AVR\n')).to.equal('unsupported');
    expect(await statusOf('enum Colour { RED };\n', '#define RED 3\n')).to.equal('failed');
  });
});

describe("the Uno's toolchain", () => {
  it("is the IDE's newest where there is one", () => {
    const debian = findToolchain();
    const data = scratch();
    const [cores, tools] = ['hardware/avr', 'tools/avr-gcc'].map((each) =>
      join(data, 'packages/arduino', each),
    );
    for (const folder of [
      join(cores, '1.8.6'),
      join(tools, '7.3.0-atmel3.6.1-arduino7/lib/gcc/avr/7.3.0'),
    ])
      mkdirSync(folder, { recursive: true });
    symlinkSync(debian.platform, join(cores, '1.8.10'));
    const { version, platform } = findToolchain([idePlace({ ARDUINO_DIRECTORIES_DATA: data })]);
    expect(version).to.match(/^avr-gcc 7\.3\.0, Arduino AVR core \d/);
    expect(platform).to.equal(join(cores, '1.8.10'));
  });

  it('gives the command for each system where there is none', () => {
    for (const [system, command] of [
      ['linux', 'apt-get install gcc-avr'],
      ['darwin', 'brew'],
      ['win32', 'winget'],
    ])
      expect(() => findToolchain([], system)).to.throw(command);
  });
});

describe("the Uno's compiler", () => {
  const toolchain = findToolchain();
  const folder = scratch({ 'key.h': 'int answerKey = 42;\n', 'key.S': 'answerKey: nop\n' });
  // Anyone may read these, so only the confinement keeps them out.
  for (const path of [join(folder, '..'), folder]) chmodSync(path, 0o755);
  const READERS = [
    { 'lab.ino': `#include "key.h"\n${EMPTY}`, 'key.h': '' },
    { 'lab.ino': `#define KEY "${folder}/key.h"\n#include KEY\n${EMPTY}` },
    { 'lab.ino': `void setup() { asm(".inc" "bin \\"${folder}/key.h\\""); }\nvoid loop() {}` },
    { 'lab.ino': EMPTY, 'a.S': `.include "../../../../../../..${folder}/key.S"\n` },
  ];
  const statusesWith = async (confinement) => {
    const platform = await openPlatform(toolchain, confinement);
    const builds = READERS.map(async (files) =>
      buildForUno(await readSketch(scratch(files)), UNO, platform, 'run'),
    );
    return (await Promise.all(builds)).map(({ event }) => event.status);
  };

  it('reads any file if nothing confines it, so that grade then refuses', async () => {
    expect(await statusesWith(UNCONFINED)).to.deep.equal(['built', 'built', 'built', 'built']);
    const engine = { ...engineOf(UNO), isConfined: () => false };
    expect(() => classCompiler(UNO, false, engine)).to.throw(/--unconfined/);
    expect(classCompiler(UNO, true, engine)).to.equal(toolchain.version);
    expect(classCompiler(loadBoard('nano33ble'))).to.equal(undefined);
  });

  it("reads no file of the grader's, by either means", async () => {
    const others = process.getuid() === 0 ? [changedRoot(toolchain)] : [];
    for (const confinement of [confinementOf(toolchain), ...others])
      expect(await statusesWith(confinement)).to.deep.equal([
        'built',
        'failed',
        'failed',
        'failed',
      ]);
  });

  it('is stopped when it fills the disk or the memory', async () => {
    const doubling = Array.from({ length: 40 }, (_, n) => `#define A${n + 1} A${n} A${n}\n`).join(
      '',
    );
    const runaways = [
      { 'lab.ino': EMPTY, 'a.S': '.fill 100000000, 1, 1\n' },
      `#define ID(x) x\n#define A0 1,\n${doubling}int all[] = { ID(A40) };\n${EMPTY}`,
    ];
    for (const files of runaways)
      expect((await firstError(files)).message).to.match(/^the compiler ran away/);
  });
});
