import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { scratch } from '../../testing/scratch.ts';
import { unzipped, zipOf } from '../../testing/zips.ts';
import { InputError } from '../common/errors.ts';
import { openDownload } from '../grade/download/download.ts';
import { sketchIn as sketchHandedIn } from '../grade/grade-class.ts';
import { readSketch, sourceOf } from '../simulator/sketch-source.ts';
import { isClutter } from '../upload/item.ts';
import { decode } from '../upload/source-text.ts';
import { saveSketch } from '../upload/save-sketch.ts';
import { openGiven } from './page/intake.ts';
import { packed } from './page/others.ts';
import { sketchIn } from './work.ts';

const main = (mark: string, ...headers: string[]) =>
  `${headers.map((header) => `#include ${header}\n`).join('')}void setup() {} // ${mark}\n`;

/** After an edit, the download has every other file that was given, and a grader finds the edit in it. */
async function expectGivenBack(opened, others, given: Record<string, string>) {
  const { main } = await sketchIn(opened);
  const work = { ...opened, files: { ...opened.files, [main]: `${opened.files[main]}// edited` } };
  const { name, content } = await packed(work, others);
  const back = name.endsWith('.zip') ? Object.values(await unzipped(content)) : [content];
  const wanted = Object.entries(given)
    .filter(([path]) => !path.split('/').some(isClutter))
    .map(([, text]) => text)
    .filter((text) => decode(Buffer.from(text)) !== opened.files[main]);
  expect(back.map(String)).to.include.members([...new Set(wanted)]);
  const again = await openGiven([{ path: name, file: new Blob([content]) }]).catch((error) =>
    expect.fail(error.message),
  );
  expect(again.work.files[main]).to.equal(work.files[main]);
}

/** What each of the three ways builds from an upload, or `refused`. */
async function answersTo(files: Record<string, string>, isZipped: boolean) {
  const name = isZipped ? 'ada.zip' : 'ada';
  const inFolder = Object.entries(files).map(([path, text]) => [`ada/${path}`, text]);
  const upload = isZipped ? { [name]: await zipOf(files) } : Object.fromEntries(inFolder);
  const root = scratch({ ...upload, 'bo/bo.ino': main('bo') });

  const byGrade = async () => {
    const download = await openDownload(root, scratch());
    const found = await sketchHandedIn(download, download.submissions[0]).finally(download.close);
    if (found instanceof InputError) throw found;
    return { ...(await readSketch(await saveSketch(found, scratch()))), notes: found.notes };
  };
  const inPage = async () => {
    const given = Object.keys(upload).map((path) => ({
      path,
      file: new Blob([readFileSync(join(root, path))]),
    }));
    const { work, others, notes } = await openGiven(given);
    const source = await sourceOf(work.name, await sketchIn(work), []);
    await expectGivenBack(work, others, files);
    return { ...source, notes: notes.filter((note) => !note.startsWith('Download')) };
  };
  const answers = [readSketch(join(root, name)), byGrade(), inPage()].map((source) =>
    source.then(
      ({ main, files, sha256, notes = [] }) => ({ main, files, sha256, notes }),
      (error) => (error instanceof InputError ? 'refused' : Promise.reject(error)),
    ),
  );
  const [first, ...others] = await Promise.all(answers);
  expect(others).to.eql([first, first]);
  return first;
}

describe('the command line, grade and the page', () => {
  const CASES: [string, Record<string, string>, string[] | 'refused', string?][] = [
    [
      'a sketch beside an old one',
      { 'work.ino': main('a'), 'old/old.ino': main('b') },
      ['work.ino'],
      'old/old.ino',
    ],
    ['two identical copies', { 'a.ino': main('a'), 'b.ino': main('a') }, ['a.ino'], 'b.ino'],
    ['a sketch one folder down', { 'lab/game.ino': main('a') }, ['game.ino']],
    [
      'a renamed header',
      { 'a.ino': main('a', '"pins.h"'), 'pins-1.h': '//' },
      ['a.ino', 'pins.h'],
      'pins-1.h',
    ],
    ['RTF named .ino', { 'a.ino': `{\\rtf1 ${main('a')}}` }, 'refused'],
    [
      'work in test, beside a Blink',
      { 'test/test.ino': main('a'), 'Blink/Blink.ino': main('b') },
      'refused',
    ],
    [
      'work in test, below a Blink',
      { 'test/test.ino': main('a'), 'Blink.ino': main('b') },
      'refused',
    ],
    [
      'a PlatformIO project',
      {
        'src/main.cpp': main('a', '"pins.h"'),
        'include/pins.h': '//',
        'test/test_it.cpp': main('b'),
      },
      ['include/pins.h', 'src/main.cpp'],
      'test_it.cpp',
    ],
    [
      "a header that is both the sketch's and a library's",
      {
        'a.ino': main('a', '"PINS.h"', '"old/pins.h"'),
        'old/pins.h': '//',
        'lib/Pad/pins.h': '//',
      },
      ['a.ino', 'old/pins.h'],
    ],
  ];
  for (const [title, files, paths, named] of CASES) {
    it(`agree on ${title}`, async () => {
      const answer = await answersTo(files, false);
      expect(answer.files ? Object.keys(answer.files) : answer).to.eql(paths);
      if (named) expect(answer.notes.join()).to.include(named);
    });
  }

  it('agree on random uploads', async () => {
    const folder = fc.constantFrom(
      ...['', '', '', 'game/', 'game/', 'game/src/', 'src/', 'include/', 'old/', 'test/'],
      ...['libraries/Pad/', 'lib/Pad/src/', 'libraries/Pad/examples/x/', '__MACOSX/', 'é b/'],
    );
    const headers = fc.subarray([
      '"pins.h"',
      '<Pad.h>',
      '"src/pins.h"',
      '"PINS.h"',
      '"old/pins.h"',
    ]);
    const sketch = fc
      .tuple(fc.constantFrom('a', 'b'), headers)
      .map(([mark, all]) => main(mark, ...all));
    const plain = fc.constantFrom('int a;', 'int b;\r\n', '\ufeffint c;', '#include "Pad.h"');
    const mainName = fc.constantFrom(
      'game.ino',
      'ada.ino',
      'game (1).ino',
      'main.cpp',
      'A.INO',
      'a:b.ino',
    );
    const otherName = fc.constantFrom(
      ...['game.ino', 'leds.ino', 'pins.h', 'pins.h', 'pins-1.h', 'pins.cpp', 'Pad.h', 'Pad.cpp'],
      ...['library.properties', 'notes.txt', 'game.ino.cpp', 'report.pdf', '.hidden.ino'],
    );
    const filesOf = (name, text, maxLength: number, minLength = 0) =>
      fc.array(fc.tuple(folder, name, text), { minLength, maxLength });
    const found = new Set();
    await fc.assert(
      fc.asyncProperty(
        filesOf(mainName, sketch, 2, 1),
        filesOf(otherName, plain, 7),
        fc.boolean(),
        async (mains, others, isZipped) => {
          const files = [...others, ...mains].map(([at, name, text]) => [at + name, text]);
          found.add((await answersTo(Object.fromEntries(files), isZipped)).sha256);
        },
      ),
      { seed: 1, numRuns: 200 },
    );
    expect(found.size).to.be.above(50);
  });
});
