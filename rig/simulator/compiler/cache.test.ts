import { appendFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { cached } from './cache.ts';

describe('the cache', () => {
  const { SIMON_RIG_CACHE = '' } = process.env;
  let folder, made;

  const get = async () => String(await cached('part', async () => Buffer.from(`made ${++made}`)));

  beforeEach(() => {
    folder = process.env.SIMON_RIG_CACHE = mkdtempSync(join(tmpdir(), 'cache-'));
    made = 0;
  });
  afterEach(() => {
    process.env.SIMON_RIG_CACHE = SIMON_RIG_CACHE;
    rmSync(folder, { recursive: true });
  });

  it('makes a part once', async () => {
    expect([await get(), await get()]).to.deep.equal(['made 1', 'made 1']);
  });

  it('replaces a part that is damaged', async () => {
    await get();
    appendFileSync(join(folder, 'part'), '!');
    expect([await get(), await get()]).to.deep.equal(['made 2', 'made 2']);
  });

  it('does without a folder that cannot be written', async () => {
    writeFileSync((process.env.SIMON_RIG_CACHE = join(folder, 'a file')), '');
    expect([await get(), await get()]).to.deep.equal(['made 1', 'made 2']);
  });

  it('is left with one whole part by many writers at once', async () => {
    const all = await Promise.all(Array.from({ length: 8 }, get));
    expect(all).to.include(await get());
    expect(readdirSync(folder)).to.deep.equal(['part']);
  });
});
