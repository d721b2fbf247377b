import { expect } from 'chai';
import { changedLines, Lines } from './lines.ts';

const work = (text: string, path = 'a.ino') => ({
  name: 'a',
  files: { [path]: text.replaceAll(' ', '\n') },
});
const placesIn = (lines) =>
  [1, 2, 3]
    .map((line) => lines.find({ file: 'a.ino', line }))
    .map((now) => now && `${now.line}${now.isSame ? '' : '*'}`);

describe("a checked sketch's lines", () => {
  const then = work('one two three');

  it('move with what is added above, and go when they are deleted', () => {
    expect(placesIn(new Lines(then, work('new one newer two three')))).to.eql(['2', '4', '5']);
    expect(placesIn(new Lines(then, work('one three')))).to.eql(['1', undefined, '2']);
  });

  it('are changed by an edit, and not by an indent or a new name for their tab', () => {
    expect(placesIn(new Lines(then, work('\tone TWO three')))).to.eql(['1', '2*', '3']);
    const renamed = new Lines(then, work('one two three', 'b.ino'));
    expect(renamed.find({ file: 'a.ino', line: 2 })).to.include({ file: 'b.ino', line: 2 });
    expect(changedLines(then, work('one TWO three four'))).to.equal(2);
  });

  it('take edits where they now are, once, and none on a line that has changed', () => {
    const adding = { file: 'a.ino', line: 3, before: 'three', after: 'added\nthree' };
    const edits = [{ file: 'a.ino', line: 1, before: 'one', after: '' }, adding];
    const moved = new Lines(then, work('new one two three'));
    expect(moved.edited(edits)).to.eql(work('new two added three').files);
    expect(moved.hasAdded(adding)).to.equal(false);
    expect(new Lines(then, work('one two added three')).hasAdded(adding)).to.equal(true);
    expect(new Lines(then, work('ONE two three')).edited(edits)).to.equal(undefined);
  });
});
