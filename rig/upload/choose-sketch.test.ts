import { expect } from 'chai';
import { InputError } from '../common/errors.ts';
import { chooseSketch } from './choose-sketch.ts';

const SETUP = 'void setup() {}\n';
const including = (name: string) => `#include "${name}"\n${SETUP}`;

function choose(files: Record<string, string | Buffer>, others: string[] = []) {
  const sources = Object.entries(files).map(([path, text]) => {
    const cut = path.lastIndexOf('/') + 1;
    return { folder: path.slice(0, cut), name: path.slice(cut), content: Buffer.from(text) };
  });
  return chooseSketch({ sources, others });
}

describe('chooseSketch', () => {
  const CHOSEN: [string, Record<string, string | Buffer>, string[]][] = [
    [
      'takes loose files as the tabs of one sketch',
      { 'a.ino': '// void setup() {}', 'sketch-1.ino': SETUP, 'b.cpp': '' },
      ['a.ino', 'sketch-1.ino', 'b.cpp'],
    ],
    [
      'gives a header back the name that it is included by',
      { 'a.ino': including('pins.h'), 'pins-2.h': '#include "my game.h"', 'my_game (1).h': '' },
      ['a.ino', 'pins.h', 'my game.h'],
    ],
    [
      'knows a header that was renamed with a UUID',
      { 'a.ino': including('pins.h'), 'pins-0a1b2c3d-0000-4000-8000-0a1b2c3d4e5f.h': '' },
      ['a.ino', 'pins.h'],
    ],
    [
      'takes a library that is included, whole and without its examples',
      {
        'game/a.ino': `#include <Pad.h>\n${SETUP}`,
        'libraries/Pad/src/Pad.h': '#include "Tick.h"',
        'libraries/Pad/src/keys/keys.cpp': '',
        'libraries/Pad/examples/notes.h': '',
        'libraries/Tick/Tick.h': '',
        'libraries/Unused/Unused.h': '',
      },
      [
        'a.ino',
        'libraries/Pad/src/Pad.h',
        'libraries/Pad/src/keys/keys.cpp',
        'libraries/Tick/Tick.h',
      ],
    ],
    [
      'leaves a numbered header alone if it is included so',
      { 'a.ino': including('pins-2.h'), 'pins-2.h': '' },
      ['a.ino', 'pins-2.h'],
    ],
    [
      'fetches headers and their code from elsewhere in a repository',
      {
        'src/main.cpp': including('pad.h'),
        'lib/pad/pad.h': '',
        'lib/pad/pad.cpp': '',
        'x/y.c': '',
      },
      ['src/main.cpp', 'lib/pad/pad.h', 'lib/pad/pad.cpp'],
    ],
    [
      'keeps the src folder, and drops build output and examples',
      {
        'a/a.ino': SETUP,
        'a/src/b.cpp': '',
        'a/a.ino.cpp': SETUP,
        'libraries/x/e.ino': `${SETUP} `,
      },
      ['a.ino', 'src/b.cpp'],
    ],
    [
      'takes two copies of a sketch as one',
      { 'a.ino': SETUP, 'a-1.ino': SETUP, 'a.zip/a/a.ino': SETUP },
      ['a.ino'],
    ],
    ['takes a lone .ino without setup()', { 'a.ino': 'void Setup() {}' }, ['a.ino']],
    [
      'takes the tabs of one folder, though none defines setup()',
      { 'a.ino': 'void Setup() {}', 'b.ino': '' },
      ['a.ino', 'b.ino'],
    ],
    [
      'finds setup() in UTF-16',
      { 'a/a.ino': Buffer.from(`\uFEFF${SETUP}`, 'utf16le'), 'b/b.ino': '' },
      ['a.ino'],
    ],
  ];
  for (const [title, files, names] of CHOSEN) {
    it(title, () => expect([...choose(files).files.keys()]).to.have.members(names));
  }

  it('says which file it renamed', () => {
    const { notes } = choose({ 'a.ino': including('pins.h'), 'pins-1.h': '' });
    expect(notes).to.eql(['"pins-1.h" was taken as "pins.h".']);
  });

  it('asks for a person where two files define setup()', () => {
    expect(() => choose({ 'a.ino': SETUP, 'b.ino': `${SETUP}// new` })).to.throw(
      InputError,
      '"a.ino" and "b.ino" each define setup()',
    );
  });

  it('asks for a person where a header or a tab came in two versions', () => {
    for (const versions of [
      { 'pins-1.h': 'old', 'pins-2.h': 'new' },
      { 'pins.h': 'old', 'pins-1.h': 'new' },
      { 'game.cpp': 'old', 'game-1.cpp': 'new' },
    ]) {
      const files = { 'a.ino': including('pins.h'), ...versions };
      expect(() => choose(files)).to.throw(InputError, 'versions of one file');
    }
  });

  it('keeps numbered tabs that are no versions of each other', () => {
    const files = { 'a.ino': SETUP, 'part-1.ino': 'one', 'part-2.ino': 'two' };
    expect([...choose(files).files.keys()]).to.have.members(Object.keys(files));
  });

  it('refuses a sketch past the limits of a single run', () => {
    const tabs = Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`t${at}.h`, '']));
    expect(() => choose({ 'a.ino': SETUP, ...tabs })).to.throw(InputError, 'over 200 source files');
    expect(() => choose({ 'a.ino': SETUP.padEnd(2 ** 20 + 1) })).to.throw(InputError, 'over 1 MB');
  });

  for (const [what, content] of Object.entries({
    'rich text (RTF)': `{\\rtf1\\ansi ${SETUP}}`,
    'a zip or a Word document': 'PK\x03\x04',
    'a PDF': '%PDF-1.7',
    'a web page': `<!DOCTYPE html><pre>${SETUP}`,
    'a binary file': 'Rar!\x1a\x07\0',
  })) {
    it(`asks for a person where an .ino file is ${what}`, () => {
      expect(() => choose({ 'a.ino': content })).to.throw(InputError, `"a.ino" is ${what}, not`);
    });
  }

  it('asks for a person where another file may be the real work, and names both', () => {
    const beside = (name: string, text: string) => () =>
      chooseSketch({
        sources: [{ folder: '', name: 'starter.ino', content: Buffer.from(SETUP) }],
        others: [name],
        texts: name.endsWith('.txt') ? [{ folder: '', name, content: Buffer.from(text) }] : [],
      });
    for (const name of ['sketch.ino.txt', 'final.txt', 'lab.rar', 'lab.tar.gz']) {
      const message = `"${name}" may hold another sketch than "starter.ino"`;
      expect(beside(name, `${SETUP}int more;`)).to.throw(InputError, message);
    }
    expect(beside('starter.ino.txt', SETUP.replace('\n', '\r\n'))().main).to.equal('starter.ino');
    expect(beside('notes.txt', 'My setup() sets the pins.')().main).to.equal('starter.ino');
  });

  it('says what came instead of a sketch', () => {
    expect(() => choose({}, ['report.pdf'])).to.throw(InputError, 'only "report.pdf"');
  });
});
