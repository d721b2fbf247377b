import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { scratch } from '../../testing/scratch.ts';
import { InputError } from '../common/errors.ts';
import { zipOf } from '../../testing/zips.ts';
import { itemAt } from './disk.ts';
import { LIMITS } from './limits.ts';
import { saveSketch } from './save-sketch.ts';
import { unpack } from './unpack.ts';
import { openZip } from './zip.ts';

const replaced = (zip: Buffer, from: string, to: string) =>
  Buffer.from(zip.toString('latin1').replaceAll(from, to), 'latin1');

/** Changes the size that a zip of one file states for it. */
function stating(bytes: number, zip: Buffer) {
  zip.writeUInt32LE(bytes, zip.indexOf('PK\x01\x02') + 24);
  return zip;
}

async function nested(depth: number): Promise<Buffer> {
  return zipOf(depth === 1 ? { 'a.ino': 'text' } : { 'inner.zip': await nested(depth - 1) });
}

describe('unpack', () => {
  const unpackZip = async (zip: Buffer) =>
    unpack([await itemAt(join(scratch({ 'lab.zip': zip }), 'lab.zip'))]);

  it('reads sources through zips as deep as the limit', async () => {
    const { sources } = await unpackZip(await nested(LIMITS.zipDepth));
    expect(sources).to.eql([
      { folder: 'lab.zip/inner.zip/inner.zip/', name: 'a.ino', content: Buffer.from('text') },
    ]);
  });

  it('never unpacks what is not source code, however large', async () => {
    const zip = stating(2 ** 31, await zipOf({ 'demo.mp4': 'film' }));
    expect(await unpackZip(zip)).to.eql({ sources: [], others: ['demo.mp4'] });
  });

  it("follows a Windows zip's backslashes", async () => {
    const { sources } = await unpackZip(replaced(await zipOf({ 'x/a.ino': '' }), 'x/a', 'x\\a'));
    expect(sources[0]).to.include({ folder: 'lab.zip/x/', name: 'a.ino' });
  });

  const REFUSED: [string, () => Promise<Buffer>, RegExp][] = [
    ['zips nested too deep', () => nested(LIMITS.zipDepth + 1), /zips nested over 3 deep/],
    ['folders nested too deep', () => zipOf({ [`${'a/'.repeat(40)}a.ino`]: '' }), /over 32 deep/],
    ['a huge source', async () => stating(2 ** 31, await zipOf({ 'a.ino': 'x' })), /over 100 MB/],
    [
      'a source that is larger than it states',
      async () => stating(10, await zipOf({ 'a.ino': 'x'.repeat(1e6) })),
      /a\.ino" cannot be read: (too many bytes|Invalid uncompressed size)/,
    ],
    [
      'a source that was damaged on the way',
      async () => {
        const zip = await zipOf({ 'a.ino': 'text' });
        zip[zip.indexOf('PK\x01\x02') + 16] ^= 1;
        return zip;
      },
      /a\.ino" cannot be read/,
    ],
    [
      'a path that leads out',
      async () => replaced(await zipOf({ 'up/up/a.ino': '' }), 'up/', '../'),
      /leads out of its folder/,
    ],
    ['a link', () => zipOf({ 'a.ino': '../b.ino' }, { 'a.ino': 0o120777 }), /is a link/],
    ['a zip that is cut short', async () => (await nested(1)).subarray(0, 40), /cannot be opened/],
  ];
  for (const [what, make, message] of REFUSED) {
    it(`refuses ${what}`, async () => {
      const error = await unpackZip(await make()).catch((thrown) => thrown);
      expect(error).to.be.instanceOf(InputError).with.property('message').that.matches(message);
    });
  }

  it('stops reading a zip at its limit of entries', async () => {
    const file = await itemAt(
      join(scratch({ 'a.zip': await zipOf({ a: '', b: '', c: '' }) }), 'a.zip'),
    );
    expect((await openZip(file, 2).catch((error) => error)).message).to.include('over 2 entries');
  });

  it("does not follow a link to another student's folder", async () => {
    const folder = scratch({ 'zoe/a.ino': '', 'ada/notes.txt': '' });
    symlinkSync('../zoe', join(folder, 'ada', 'mine'));
    expect(await unpack([await itemAt(join(folder, 'ada'))])).to.deep.include({
      sources: [],
      others: ['mine (is a link)', 'notes.txt'],
    });
  });
});

describe('saveSketch', () => {
  it('writes only below its folder, whatever the names', async () => {
    const root = scratch();
    const names = ['...ino', '../../a.h', '/b.h', '..\\c.h'];
    const files = new Map(names.map((name) => [name, Buffer.from('')]));
    const folder = await saveSketch({ main: '...ino', files, notes: [] }, join(root, 'source'));
    expect(folder).to.equal(join(root, 'source', '_.'));
    expect(readdirSync(root)).to.eql(['source']);
    expect(readdirSync(folder)).to.have.members(['_..ino', '_.', '_']);
  });
});
