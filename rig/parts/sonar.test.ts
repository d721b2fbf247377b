import { expect } from 'chai';
import { desk } from './testing/desk.ts';

const sonar = () => desk({ kind: 'sonar', pins: { trigger: 'D2', echo: 'D3' } });

/** The start and the length of each echo. */
function echoes(it) {
  const edges = it.wait(1e5).held.filter((each) => 'high' in each);
  return edges.flatMap(({ us, high }, at) => (high ? [[us, edges[at + 1].us - us]] : []));
}

describe('a sonar', () => {
  it('answers a trigger with 58 µs for each centimetre, once its burst has left', () => {
    expect(echoes(sonar().set(100).pulse('trigger', 10))).to.deep.equal([[460, 5831]]);
    expect(echoes(sonar().set(400).pulse('trigger', 10))).to.deep.equal([[460, 23_324]]);
  });

  it('holds ECHO for 38 ms with nothing in range, as at first', () => {
    for (const it of [sonar(), sonar().set(401)])
      expect(echoes(it.pulse('trigger', 10))).to.deep.equal([[460, 38_000]]);
  });

  it('ignores a trigger that is too short, never ends, or comes while it listens', () => {
    expect(echoes(sonar().pulse('trigger', 2).wait(1000).write('trigger', 1))).to.deep.equal([]);
    const eager = sonar().set(100).pulse('trigger', 10).wait(2000).pulse('trigger', 10);
    expect(echoes(eager)).to.have.lengthOf(1);
  });

  it('is triggered by each period of a wave', () => {
    const starts = echoes(sonar().set(10).wave(40_000, 20, 'trigger')).map(([us]) => us);
    expect(starts).to.deep.equal([470, 40_470, 80_470]);
  });
});
