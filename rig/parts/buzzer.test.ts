import { expect } from 'chai';
import { Random } from '../common/random.ts';
import { desk } from './testing/desk.ts';

const buzzer = () => desk({ kind: 'buzzer', pin: 'D2' }).wait(1e5);

/** Each note is hertz, or 0 for a rest, and milliseconds. An edge may be late, as after another interrupt. */
function byEdges(notes: number[][], lateUs = 0) {
  const [it, random] = [buzzer(), new Random(1)];
  let dueUs = it.us;
  for (const [hertz, ms] of notes) {
    for (let edge = 0; edge < 2 * Math.round((hertz * ms) / 1000); edge++, dueUs += 5e5 / hertz)
      it.wait(dueUs + random.next() * lateUs - it.us).write('pin', edge % 2 === 0);
    if (hertz === 0) dueUs += ms * 1000;
  }
  return it;
}

function byWaves(notes: number[][]) {
  const it = buzzer();
  for (const [hertz, ms] of notes)
    (hertz ? it.wave(1e6 / hertz, 5e5 / hertz) : it.write('pin', 0)).wait(ms * 1000);
  return it.write('pin', 0);
}

describe('a buzzer', () => {
  const tune = [
    [262, 200],
    [0, 30],
    [262, 100],
    [440, 100],
    [466, 40],
    [3951, 80],
    [4186, 80],
    [0, 300],
    [65, 200],
  ];

  for (const [how, play] of Object.entries({
    waves: byWaves,
    edges: (notes) => byEdges(notes, 8),
  })) {
    it(`gives each note and rest of a tune at its time, from ${how}`, () => {
      const changes = play(tune).changes();
      expect(changes).to.have.lengthOf(tune.length + 1);
      let dueUs = 1e5;
      [...tune, [0, 0]].forEach(([hertz, ms], at) => {
        expect(changes[at].value).to.be.closeTo(hertz, hertz / 500);
        expect(changes[at].us).to.be.closeTo(dueUs, 10_000);
        dueUs += ms * 1000;
      });
    });
  }

  it('hears one tone where it is stopped and started again at once, and none in a blip', () => {
    expect(
      byWaves([
        [440, 50],
        [0, 0.04],
        [440, 50],
        [0, 50],
        [880, 0.1],
      ]).values(),
    ).to.deep.equal([440, 0]);
  });

  it('is silent under a steady level, a click, and a wave that no ear hears', () => {
    expect(buzzer().pulse('pin', 1e6).wait(1e5).pulse('pin', 500).values()).to.deep.equal([]);
    expect(
      byWaves([
        [5, 1000],
        [40_000, 100],
      ]).values(),
    ).to.deep.equal([]);
    expect(byEdges([[5, 2000]]).values()).to.deep.equal([]);
  });
});
