import { appendFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { host } from '../../common/host.ts';
import { scratch } from '../../../testing/scratch.ts';
import { loadProfile } from '../../cli/labs.ts';
import { buildSketch } from '../build.ts';
import { readSketch } from '../sketch-source.ts';

describe('the cache', () => {
  const { SIMON_RIG_CACHE = '' } = process.env;
  let folder, made;

  const get = async (key = 'a') =>
    String(await host.cached('part', Buffer.from(key), async () => Buffer.from(`made ${++made}`)));

  beforeEach(() => {
    folder = process.env.SIMON_RIG_CACHE = scratch();
    made = 0;
  });
  afterEach(() => {
    process.env.SIMON_RIG_CACHE = SIMON_RIG_CACHE;
  });

  it('makes a part once', async () => {
    expect([await get(), await get()]).to.deep.equal(['made 1', 'made 1']);
  });

  it('replaces a part that is damaged', async () => {
    await get();
    appendFileSync(join(folder, 'part'), '!');
    expect([await get(), await get()]).to.deep.equal(['made 2', 'made 2']);
  });

  it("never gives one key another's part", async () => {
    expect([await get('a'), await get('b'), await get('a')]).to.deep.equal([
      'made 1',
      'made 2',
      'made 3',
    ]);
  });

  it('gives a sketch the program that the compiler gave it, and an edited one a new program', async () => {
    const { board } = loadProfile();
    const wasmOf = async (pin) => {
      const sketch = scratch({
        'main.cpp':
          '#include "pin.h"\nvolatile int pin;\nvoid setup() { pin = PIN; }\nvoid loop() {}',
        'pin.h': `#define PIN ${pin}`,
      });
      return (await buildSketch(await readSketch(sketch), board)).program.wasm;
    };
    const steps = () => readdirSync(folder).map((name) => statSync(join(folder, name)).ino);
    const [compiled, stored] = [await wasmOf(2), steps()];
    expect(await wasmOf(2)).to.deep.equal(compiled);
    expect(steps()).to.deep.equal(stored).and.not.to.have.length(0);
    expect(await wasmOf(3)).not.to.deep.equal(compiled);
  });

  it('does without a folder that cannot be written', async () => {
    writeFileSync((process.env.SIMON_RIG_CACHE = join(folder, 'a file')), '');
    expect([await get(), await get()]).to.deep.equal(['made 1', 'made 2']);
  });

  it('is left with one whole part by many writers at once', async () => {
    const all = await Promise.all(Array.from({ length: 8 }, () => get()));
    expect(all).to.include(await get());
    expect(readdirSync(folder)).to.deep.equal(['part']);
  });
});
