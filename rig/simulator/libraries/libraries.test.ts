import { rejects } from 'node:assert/strict';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { zipOf } from '../../../testing/zips.ts';
import { loadBoard } from '../../profile/board.ts';
import { buildSketch } from '../build.ts';
import { readSketch } from '../sketch-source.ts';
import { play } from '../testing/play.ts';
import { sketchOf } from '../testing/sketches.ts';
import { resolveLibraries } from './resolve.ts';

const BOARD = loadBoard('nano33ble');

/** In the newer layout. It waits, calls back, and needs the next. */
const LAMP = {
  'library.properties': 'name=Lamp Kit\nversion=1.2.0\narchitectures=*\n',
  'src/Lamp.h':
    '#include <Arduino.h>\nint warmUp(void (*done)());\ninline void rest() { delay(3); }',
  'src/parts/Lamp.cpp':
    '#include "../Lamp.h"\n#include <Twice.h>\nint warmUp(void (*done)()) { delay(5); done(); return twice(21); }',
  'examples/Demo/demo.cpp': '#error an example is not compiled',
};
/** In the older layout. */
const TWICE = {
  'Twice.h': 'extern "C" int twice(int);',
  'utility/twice.c': 'int twice(int n) { return 2 * n; }',
  'other/never.c': '#error only utility is compiled',
};

describe('libraries', () => {
  let root;
  const inside = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
  function write(files: Record<string, string>) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
  }
  async function writeZip(path, files: Record<string, string>) {
    write({ [path]: await zipOf(files) });
  }
  const read = (parts, shelves = ['shelf']) => {
    write({ 'game/game.ino': sketchOf(parts) });
    return readSketch(
      join(root, 'game'),
      shelves.map((shelf) => join(root, shelf)),
    );
  };
  const build = async (parts, shelves?) => buildSketch(await read(parts, shelves), BOARD);
  const USES_LAMP = {
    globals: '#include <lamp.h>',
    setup: 'say(warmUp([] {\ndelay(5); }));',
    loop: 'rest();',
  };

  beforeEach(() => (root = mkdtempSync(join(tmpdir(), 'libraries-'))));
  afterEach(() => rmSync(root, { recursive: true }));

  it("builds both layouts, from a folder and a zip, and tells their delay() from the sketch's", async () => {
    write(inside('shelf/Lamp', LAMP));
    await writeZip('shelf/Twice-master.zip', inside('Twice-master', TWICE));
    const { event, program } = await build(USES_LAMP);
    expect(event.libraries[0]).to.include({ name: 'Lamp Kit', version: '1.2.0', handedIn: false });
    expect(event.libraries[1]).to.include({ name: 'Twice-master' });
    const { lines, of } = play(program, { untilUs: 100e3 });
    expect(lines).to.deep.equal(['42']);
    const delays = of('delay').map(({ line, library }) => [line, library]);
    expect(delays).to.deep.equal([
      [3, 'Lamp Kit'],
      [4, undefined],
    ]);
    expect(of('long-pass')).to.deep.equal([]);
  });

  it('compiles a library once for all the sketches that use it', async () => {
    write({ ...inside('shelf/Lamp', LAMP), ...inside('shelf/Twice', TWICE) });
    await build(USES_LAMP);
    const { SIMON_RIG_CACHE: before } = process.env;
    const cache = (process.env.SIMON_RIG_CACHE = join(root, 'cache'));
    const stamps = () =>
      readdirSync(cache)
        .filter((name) => name.startsWith('library-'))
        .map((name) => [name, statSync(join(cache, name)).ino]);
    try {
      await build(USES_LAMP);
      const first = stamps();
      expect((await build({ ...USES_LAMP, loop: 'say(1);' })).event.status).to.equal('built');
      expect(first).to.have.length.above(1);
      expect(stamps()).to.deep.equal(first);
    } finally {
      if (before === undefined) delete process.env.SIMON_RIG_CACHE;
      else process.env.SIMON_RIG_CACHE = before;
    }
  });

  it("takes a library that was handed in for the student's own code", async () => {
    write({ ...inside('game/libraries/Lamp', LAMP), ...inside('game/lib/Twice', TWICE) });
    const { event, program } = await build(USES_LAMP, []);
    expect(event.libraries.map(({ handedIn }) => handedIn)).to.deep.equal([true, true]);
    const [first] = play(program, { untilUs: 100e3 }).of('delay');
    expect(first).to.include({ file: 'libraries/Lamp/src/parts/Lamp.cpp', line: 3 });
    expect(first).not.to.have.property('library');
  });

  it("takes an unchanged copy of the instructor's library for the instructor's", async () => {
    write({ ...inside('game/libraries/Twice', TWICE), ...inside('shelf/Twice', TWICE) });
    const handedIn = async () =>
      (await read({ globals: '#include <Twice.h>' })).libraries.map((one) => one.handedIn);
    expect(await handedIn()).to.deep.equal([false]);
    write({ 'game/libraries/Twice/Twice.h': 'int changed;' });
    expect(await handedIn()).to.deep.equal([true, false]);
  });

  it('leaves out one that an #if leaves out, and blames nobody for one that does not build', async () => {
    write({ 'shelf/Odd/Odd.h': '', 'shelf/Odd/Odd.cpp': 'int odd = ;' });
    const unused = await build({ globals: '#ifdef ESP8266\n#include <Odd.h>\n#endif' });
    expect(unused.event).to.include({ status: 'built' }).and.not.have.property('libraries');
    const { event } = await build({ globals: '#include <Odd.h>' });
    expect(event.status).to.equal('unsupported');
    expect(event.missing.join()).to.include('the library Odd');
  });

  it('names a library that another one needs', async () => {
    write(inside('shelf/Lamp', LAMP));
    const { event } = await build(USES_LAMP);
    expect(event).to.deep.include({ status: 'unsupported', missingLibraries: ['Twice.h'] });
  });

  it("chooses among rivals by the board's architecture, then by the folder's name", async () => {
    const chosen = async () => {
      const { files, libraries } = await read({ globals: '#include <Pad.h>' });
      return resolveLibraries(files, libraries, BOARD, () => false).map(({ folder }) => folder);
    };
    write({ 'shelf/AnyPad/Pad.h': '', 'shelf/Buttons/Pad.h': '', 'shelf/Pad/Pad.h': '' });
    expect(await chosen()).to.deep.equal(['Pad']);
    write({ 'shelf/Pad/library.properties': 'architectures=avr' });
    expect(await chosen()).to.deep.equal(['AnyPad']);
  });

  it("follows no link in a student's folder", async () => {
    write({ ...inside('elsewhere/Twice', TWICE), 'game/libraries/readme.txt': '' });
    symlinkSync(join(root, 'elsewhere/Twice'), join(root, 'game/libraries/Twice'));
    expect(await read({ globals: '#include <Twice.h>' }, [])).not.to.have.property('libraries');
  });

  it('refuses a folder that is not there, a broken zip, and a library past the limit', async () => {
    const refusal = (message) => ({ name: 'InputError', message });
    await rejects(read({}), refusal(/no folder of libraries at .*shelf/));
    write({ 'zips/Lamp.zip': 'not a zip', 'big/Big/Big.h': ' '.repeat(17 << 20) });
    await rejects(read({}, ['zips']), refusal(/Lamp.zip" cannot be opened as a zip/));
    await rejects(read({ globals: '#include <Big.h>' }, ['big']), refusal(/"Big" has over 16 MB/));
  });
});
