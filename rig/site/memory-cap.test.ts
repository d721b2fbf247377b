import { expect } from 'chai';
import { withMemoryCap } from './memory-cap.ts';

/** No types, and one exported memory of two pages with no maximum. */
const MODULE = Buffer.from('0061736d01000000' + '010100' + '0503010002' + '070501016d0200', 'hex');

describe("the page's compiler", () => {
  it('may grow its memory to the cap, and no further', () => {
    const memory = new WebAssembly.Instance(new WebAssembly.Module(withMemoryCap(MODULE, 1)))
      .exports.m;
    expect(memory.grow(14)).to.equal(2);
    expect(() => memory.grow(1)).to.throw(RangeError);
  });
});
