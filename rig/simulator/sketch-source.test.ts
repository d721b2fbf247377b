import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../testing/scratch.ts';
import { zipOf } from '../../testing/zips.ts';
import { InputError } from '../common/errors.ts';
import { definesSetup } from '../upload/source-text.ts';
import { readSketch } from './sketch-source.ts';
import { SOURCE_LIMITS } from '../upload/limits.ts';

const SKETCH = 'void setup() {}\nvoid loop() {}\n';

describe('reading a sketch', () => {
  let root, folder;

  beforeEach(() => {
    root = scratch();
    mkdirSync((folder = join(root, 'game')));
  });

  function read(files, given = '.') {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    return readSketch(join(folder, given));
  }

  const pathsOf = async (...args) => Object.keys((await read(...args)).files);

  async function refusal(...args) {
    const error = await read(...args).catch((thrown) => thrown);
    expect(error).to.be.instanceOf(InputError);
    return error.message;
  }

  it('takes the tabs, the files beside them and src, as arduino-cli does', async () => {
    const taken = ['a.ino', 'game.ino', 'pad.cpp', 'pad.h', 'src/deep/led.c'];
    const left = ['._game.ino', 'notes.txt', 'old/game.ino', 'old/pad.cpp', 'src/nested.ino'];
    const source = await read(Object.fromEntries([...taken, ...left].map((path) => [path, ''])));
    expect(Object.keys(source.files)).to.deep.equal(taken);
    expect(source.main).to.equal('game.ino');
  });

  it('takes a header from any folder of the sketch, once it is included', async () => {
    const files = {
      'game.ino': '#include "lib/a.h"',
      'lib/a.h': '#include "b.h"',
      'lib/b.h': '',
      'lib/c.h': '',
    };
    expect(await pathsOf(files)).to.deep.equal(['game.ino', 'lib/a.h', 'lib/b.h']);
  });

  it('makes the tab with setup() the main one in a renamed folder', async () => {
    const source = await read({ 'a.ino': '// void setup() {}', 'b.ino': SKETCH });
    expect(source.main).to.equal('b.ino');
  });

  it('takes a lone main.cpp, in src too', async () => {
    expect((await read({ 'src/main.cpp': SKETCH })).main).to.equal('src/main.cpp');
  });

  it('gives the whole sketch for any one of its tabs', async () => {
    expect(await pathsOf({ 'game.ino': SKETCH, 'leds.ino': '' }, 'leds.ino')).to.have.length(2);
  });

  it('takes a file among other sketches with its own headers alone', async () => {
    const files = {
      'a.ino': `#include "pad.h"\n${SKETCH}`,
      'b.ino': SKETCH,
      'pad.h': '',
      'pad.cpp': '',
      'x.cpp': '',
    };
    expect(await pathsOf(files, 'a.ino')).to.deep.equal(['a.ino', 'pad.cpp', 'pad.h']);
  });

  it('says what it passed over, and takes a zip as its folder', async () => {
    const files = { 'game/game.ino': SKETCH, 'game/v1/v1.ino': `${SKETCH} ` };
    const { main, notes } = await read({ 'a.zip': await zipOf(files) }, 'a.zip');
    expect([main, ...notes]).to.deep.equal([
      'game.ino',
      'The sketch is "a.zip/game/game.ino". Passed over: "a.zip/game/v1/v1.ino".',
    ]);
  });

  it('is not troubled by what lies beside a file that is named', async () => {
    const files = { 'a.ino': SKETCH, 'torn.zip': '', 'other/b.ino': '%PDF', 'b.ino.txt': '' };
    expect(await read(files, 'a.ino'))
      .to.include({ main: 'a.ino' })
      .and.not.have.property('notes');
  });

  it('never reads a neighbour in place of a file that has no setup()', async () => {
    expect(await pathsOf({ 'a.ino': '', 'b.ino': SKETCH }, 'a.ino')).to.deep.equal(['a.ino']);
  });

  it('gives the same sketch however an editor saved it', async () => {
    const text = `// café\n${SKETCH}`;
    const { sha256 } = await read({ 'game.ino': text });
    for (const saved of [
      `\ufeff${text}`,
      text.replaceAll('\n', '\r\n'),
      Buffer.from(`\ufeff${text}`, 'utf16le'),
    ]) {
      expect((await read({ 'game.ino': saved })).sha256).to.equal(sha256);
    }
    expect((await read({ 'game.ino': SKETCH })).sha256).not.to.equal(sha256);
  });

  it('reaches no file outside the folder, by a link or by an include', async () => {
    writeFileSync(join(root, 'outside.h'), '');
    symlinkSync(join(root, 'outside.h'), join(folder, 'link.h'));
    symlinkSync(root, join(folder, 'src'));
    const includes = ['../outside.h', 'link.h', 'src/outside.h', join(root, 'outside.h')];
    const text = includes.map((path) => `#include "${path}"\n`).join('');
    expect(await pathsOf({ 'game.ino': text }, 'game.ino')).to.deep.equal(['game.ino']);
    expect(await refusal({})).to.include('link.h" is a link');
  });

  it('says what is wrong with a path that gives no one sketch', async () => {
    expect(await refusal({}, 'gone.ino')).to.include('There is no sketch at');
    expect(await refusal({ 'notes.txt': '' })).to.include('No sketch was handed in');
    expect(await refusal({}, 'notes.txt')).to.include('is not a sketch');
    expect(await refusal({ 'a.ino': SKETCH, 'b.ino': `${SKETCH} ` })).to.include(
      'each define setup()',
    );
  });

  it('takes source up to its limit of size, and refuses one byte more', async () => {
    expect(await pathsOf({ 'game.ino': ' '.repeat(SOURCE_LIMITS.bytes) })).to.have.length(1);
    expect(await refusal({ 'pad.h': ' ' })).to.include('over 1 MB');
  });

  it('refuses too many files, and folders that are too deep', async () => {
    const many = Array.from({ length: SOURCE_LIMITS.files + 1 }, (_, n) => [`${n}.h`, '']);
    expect(await refusal({ 'game.ino': SKETCH, ...Object.fromEntries(many) })).to.include(
      'over 200 source files',
    );
    expect(await refusal({ [`src/${'a/'.repeat(32)}b.h`]: '' })).to.include('over 32 deep');
  });

  it('tells a definition of setup() from a mention', () => {
    expect(definesSetup('void\nsetup ( void ) /* once */\n{')).to.equal(true);
    for (const text of [
      'void setup();',
      '/* void setup() { */',
      '"void setup() {"',
      'R"html(\nvoid setup() {\n)html"',
      'void Pad::setup() {',
    ]) {
      expect(definesSetup(text), text).to.equal(false);
    }
  });
});
