import { expect } from 'chai';
import { isMisspelling, respelt, shapeOf } from './spelling.ts';

describe('a misspelling', () => {
  for (const [printed, meant, is] of [
    ['Walk', 'WALK', true],
    ['Count: 12', 'COUNT 3', true],
    ['RAEDY', 'READY', true],
    ['ON', 'OK', false],
    ['DONT WALK', 'WALK', false],
    ['COUNT', 'COUNT 3', false],
    ['.-', '-.', false],
  ]) {
    it(`of "${meant}" is${is ? '' : ' not'} "${printed}"`, () => {
      expect(isMisspelling(shapeOf(printed), shapeOf(meant))).to.equal(is);
    });
  }

  it('keeps its own numbers, and what was printed', () => {
    const spelling = { printed: 'at {n}, {n}', meant: 'AT {n} {n}' };
    const line = respelt({ type: 'line', text: 'at -1.5, 7\r\n' }, [{ spellings: [spelling] }]);
    expect(line).to.include({ text: 'at -1.5, 7\r\n', meant: 'AT -1.5 7' });
  });
});
