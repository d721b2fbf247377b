import { expect } from 'chai';
import { loadProfile } from '../cli/labs.ts';
import { capsFor } from '../game/reader/caps.ts';
import { LAB_CAPS, Thinner } from './thinner.ts';

function thinned(events) {
  const stored = [];
  const thinner = new Thinner(capsFor(loadProfile()), (event) => stored.push(event));
  for (const event of events) {
    thinner.add(event);
    thinner.passedTo(event.us);
  }
  thinner.passedTo(Infinity);
  return stored;
}

const line = (us, text) => ({ type: 'line', us, endUs: us + 900, text: `${text}\n` });
const led = (us, on) => ({ type: 'output', us, signal: 'led0', on });

describe('the thinner', () => {
  it("keeps a lab's bursts and values up to their limits, and says where it stops", () => {
    const stored = [];
    const thinner = new Thinner(LAB_CAPS, (event) => stored.push(event));
    for (let us = 0; us < 4; us++) {
      thinner.add({ type: 'burst', us, signal: 'clock', edgesUs: Array(90_000).fill(0) });
      thinner.add({ type: 'value', us, signal: 'screen', value: 'x'.repeat(12e6) });
    }
    thinner.add({ ...led(9, true), signal: 'clock' });
    expect(stored.map(({ type }) => type).join(' ')).to.equal(
      'burst value burst value capped capped output',
    );
  });

  it('keeps every game line of a flood, and counts the rest', () => {
    const flood = Array.from({ length: 50_000 }, (_, ms) =>
      line(ms * 1000, ms % 1000 ? `play t=${ms}` : `PLAY ${ms / 1000}`),
    );
    const stored = thinned(flood);
    expect(stored.filter(({ text }) => text?.startsWith('PLAY'))).to.have.length(50);
    expect(stored.length).to.be.below(300);
    expect(stored.reduce((sum, { lines = 1 }) => sum + lines, 0)).to.equal(50_000);
  });

  it('keeps the first and last edges of a flicker, and few between', () => {
    const flicker = Array.from({ length: 2000 }, (_, index) => led(index * 100, index % 2 === 0));
    const stored = thinned(flicker);
    expect(stored.length).to.be.below(10);
    const edges = stored.filter(({ type }) => type === 'output');
    expect([edges[0], edges.at(-1)]).to.deep.equal([flicker[0], flicker.at(-1)]);
    expect(stored.find(({ type }) => type === 'flicker').offUs).to.equal(997 * 100);
  });

  it('does not vouch for a time while it holds an edge back', () => {
    const thinner = new Thinner(capsFor(loadProfile()), () => {});
    thinner.add(led(1000, false));
    expect([thinner.passedTo(2000), thinner.passedTo(9000)]).to.deep.equal([999, 9000]);
  });
});
