import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../../testing/scratch.ts';
import { cached } from './cache.ts';

describe('the cache', () => {
  const { SIMON_RIG_CACHE = '' } = process.env;
  let folder, made;

  const get = async () => String(await cached('part', async () => Buffer.from(`made ${++made}`)));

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
