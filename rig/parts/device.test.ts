import { expect } from 'chai';
import { desk } from './testing/desk.ts';

describe("an instructor's own I2C device", () => {
  const device = () => desk({ kind: 'device', i2c: 0x48 }).set({ 0: [0x19, 0x80], 1: [7] });

  it('is read through a register and on into the next, from the one last chosen', () => {
    const it = device();
    expect(it.fetch(4)).to.deep.equal([0x19, 0x80, 7, 0]);
    expect([it.fetch(1, 1), it.fetch(1)]).to.deep.equal([[7], [7]]);
  });

  it('holds what the sketch writes, beside what a scenario sets later', () => {
    const it = device();
    it.send([1, 8, 9]);
    expect(
      it
        .wait(1e4)
        .set({ 0: [1, 2] })
        .values()
        .slice(1),
    ).to.deep.equal([
      { 0: [0x19, 0x80], 1: [8], 2: [9] },
      { 0: [1, 2], 1: [8], 2: [9] },
    ]);
  });
});
