import { expect } from 'chai';
import { atMost, dependsOn, measure, scenario } from 'simon-rig';

/** Sets a voltage, gives the sketch time to answer, and marks the half second that follows. */
async function hold(board, input, volts, name) {
  await board.set(input, volts);
  await board.mark(`${name} set`);
  await board.wait('300 ms');
  await board.mark(name);
  await board.wait('500 ms');
  await board.mark(`${name} over`);
}

const percentIn = (recording, name) =>
  Math.round(100 * recording.slice(name, `${name} over`).duty('lamp'));

describe('dusk', () => {
  const day = scenario('a day, a night and a day', async (board) => {
    await board.set('knob', 3.3);
    await hold(board, 'daylight', 3, 'noon');
    await hold(board, 'daylight', 1.1, 'dusk');
    await hold(board, 'daylight', 0.9, 'night');
    await hold(board, 'daylight', 1.4, 'dawn');
    await hold(board, 'daylight', 1.6, 'morning');
  });

  it('on: the lamp is off by day, and on below 1.0 V', () => {
    expect(percentIn(day, 'noon'), 'The lamp was on at 3 V.').to.equal(0);
    expect(percentIn(day, 'night'), 'The lamp was off at 0.9 V.').to.be.above(0);
  });

  it('off: it goes off above 1.5 V', () => {
    expect(percentIn(day, 'night'), 'The lamp never came on.').to.be.above(0);
    expect(percentIn(day, 'morning'), 'The lamp was on at 1.6 V.').to.equal(0);
  });

  it('steady: between the two it stays as it is', () => {
    expect(percentIn(day, 'dusk'), 'The lamp came on at 1.1 V.').to.equal(0);
    expect(percentIn(day, 'dawn'), 'The lamp was off at 1.4 V, after the night.').to.be.above(0);
  });

  const sudden = scenario('sudden darkness', async (board) => {
    await board.set('knob', 3.3);
    await hold(board, 'daylight', 3, 'light');
    await hold(board, 'daylight', 0, 'dark');
    await hold(board, 'daylight', 3, 'light again');
  });

  it('prompt: it answers within 200 ms', () => {
    dependsOn('dusk.off');
    const [lamp] = sudden.slice('dark set').pulses('lamp');
    measure('The lamp came on after', sudden.at('dark set'), lamp?.on, atMost('200 ms'));
    const last = sudden.pulses('lamp').at(-1);
    measure('The lamp went off after', sudden.at('light again set'), last.off, atMost('200 ms'));
  });
});

describe('dimmer', () => {
  const STEPS = [0, 25, 50, 90, 100];
  const turned = scenario('the knob is turned up in the dark', async (board) => {
    for (const percent of STEPS) await hold(board, 'knob', (3.3 * percent) / 100, `${percent} %`);
  });

  it('follows: the duty follows the knob', () => {
    for (const percent of STEPS) {
      const duty = percentIn(turned, `${percent} %`);
      const sentence = `With the knob at ${percent} %, the lamp's duty must be within 3 of that.`;
      expect(duty, sentence).to.be.closeTo(percent, 3);
    }
  });
});
