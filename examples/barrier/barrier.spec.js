import { expect } from 'chai';
import { around, atMost, dependsOn, measure, scenario } from 'simon-rig';

const [DOWN, UP, FAR, NEAR] = [10, 100, 500, 15];

/** A scenario that puts something at each distance in turn, for so long, and marks each by its position. */
const driving = (title, ...steps) =>
  scenario(title, async (board) => {
    await board.ready();
    await board.wait('500 ms');
    for (const [position, [cm, time]] of steps.entries()) {
      await board.set('range', cm);
      await board.mark(`step ${position}`);
      await board.wait(time);
    }
  });

function expectArm(recording, ...wanted) {
  const angles = recording.values('arm').map(({ value }) => value);
  const isRight =
    angles.length === wanted.length && wanted.every((due, at) => Math.abs(angles[at] - due) <= 2);
  expect(isRight, `The arm must go to ${wanted.join('°, then ')}°.`).to.equal(true);
}

const empty = driving('no car comes', [FAR, '3 s'], [120, '1 s'], [31.5, '1 s']);
const waiting = driving('a car waits', [28.5, '3 s'], [3, '3 s']);
const passing = driving('two cars pass', [NEAR, '1 s'], [FAR, '3 s'], [NEAR, '1 s'], [80, '5 s']);
const following = driving(
  'a car follows',
  [NEAR, '1 s'],
  [FAR, '1 s'],
  [NEAR, '2 s'],
  [FAR, '3 s'],
);

describe('opening', () => {
  it('rest: the arm is down until something is nearer than 30 cm', () => expectArm(empty, DOWN));

  it('car: it rises within 200 ms, and stays up', () => {
    dependsOn('opening.rest');
    expectArm(waiting, DOWN, UP);
    measure('The arm rose after', waiting.at('step 0'), waiting.values('arm')[1], atMost('200 ms'));
  });

  it('quiet: the buzzer is silent until a car has gone', () => {
    dependsOn('opening.car');
    for (const recording of [empty, waiting])
      expect(recording.values('warning'), 'The buzzer must be silent.').to.have.lengthOf(0);
  });
});

describe('closing', () => {
  it('warning: the buzzer sounds 880 Hz for 2 s after each car', () => {
    dependsOn('opening');
    for (const step of ['step 1', 'step 3']) {
      const [on, off] = passing.slice(step).values('warning');
      expect(on?.value ?? 0, 'The warning must be 880 Hz.').to.be.closeTo(880, 9);
      expect(off?.value, 'The warning must be one steady tone, and end.').to.equal(0);
      measure('The warning began after', passing.at(step), on, atMost('200 ms'));
      measure('The warning lasted', on, off, around('2 s'));
    }
  });

  it('arm: the arm comes down as the warning ends', () => {
    dependsOn('closing.warning');
    expectArm(passing, DOWN, UP, DOWN, UP, DOWN);
    const [[, silence], [, , down]] = [passing.values('warning'), passing.values('arm')];
    measure('After the warning, the arm came down in', silence, down, around('0 ms'));
  });

  it('again: a car ends the warning, which is then given in full', () => {
    dependsOn('closing.warning', 'closing.arm');
    expectArm(following, DOWN, UP, DOWN);
    const [off, on, end] = following.slice('step 2').values('warning');
    measure('The warning stopped after', following.at('step 2'), off, atMost('200 ms'));
    measure('The second warning lasted', on, end, around('2 s'));
  });
});
