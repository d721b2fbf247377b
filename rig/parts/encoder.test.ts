import { expect } from 'chai';
import { desk } from './testing/desk.ts';

const encoder = () => desk({ kind: 'encoder', pins: { a: 'D2', b: 'D3' } });
/** A capital letter closes a contact, and a small one opens it. */
const steps = (it) =>
  it
    .wait(1e6)
    .held.map(({ role, low }) => (low ? role.toUpperCase() : role))
    .join('');

describe('an encoder', () => {
  it('goes through the four states of its code for each detent, A first when clockwise', () => {
    expect(steps(encoder().set(2))).to.equal('ABabABab');
    expect(steps(encoder().set(-1))).to.equal('BAba');
    expect(steps(encoder().set(0))).to.equal('');
  });

  it('takes 10 ms for each state, and finishes a detent before it turns back', () => {
    const it = encoder().set(5).wait(15_000).set(0);
    expect(steps(it)).to.equal('ABabBAba');
    expect(it.held.at(-1).us).to.equal(70_000);
  });
});
