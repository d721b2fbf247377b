import { expect } from 'chai';
import { around, atMost, dependsOn, measure, mistake, scenario } from 'simon-rig';

const crossed = scenario('a press after a long green', async (board) => {
  await board.until('green', 'on');
  await board.wait('4 s');
  await board.press('request', { bounce: '5 ms' });
  await board.wait('1 s');
  await board.press('request');
  await board.until('walk', 'on');
  await board.mark('walking');
  await board.press('request');
  await board.until('green', 'on');
  await board.wait('4 s');
});

/** Throughout this pulse, these lights are on, and no other is. */
function expectOnly(lights, pulse, when) {
  expect(pulse, `There was no time ${when}.`).to.not.equal(undefined);
  const during = crossed.slice(pulse.on, pulse.off);
  for (const light of ['red', 'amber', 'green', 'walk']) {
    const [isDue, share] = [lights.includes(light), during.duty(light)];
    const sentence = `The ${light} light was ${isDue ? 'off' : 'on'} ${when}.`;
    expect(isDue ? share > 0.99 : share < 0.01, sentence).to.equal(true);
  }
}

describe('cycle', () => {
  it('start: only green is on until there is a request', () => {
    const [[green], [press]] = [crossed.pulses('green'), crossed.presses('request')];
    expectOnly(['green'], { on: green?.on, off: press.down }, 'before any request');
  });

  it('amber: amber follows green, for two seconds', () => {
    const [[green], [amber]] = [crossed.pulses('green'), crossed.pulses('amber')];
    measure('Amber followed green after', green?.off, amber?.on, around('0 ms'));
    measure('Amber stayed on', amber?.on, amber?.off, around('2 s'));
  });

  it('walk: the walk light is on for five seconds', () => {
    const [[amber], [walk]] = [crossed.pulses('amber'), crossed.pulses('walk')];
    measure('The walk light stayed on', walk?.on, walk?.off, around('5 s'));
    measure('The walk light followed amber after', amber?.off, walk.on, around('0 ms'));
    measure('Green came back after', walk.off, crossed.pulses('green')[1]?.on, around('0 ms'));
  });

  it('safe: cars have one light at a time, and red while people walk', () => {
    expectOnly(['red', 'walk'], crossed.pulses('walk')[0], 'while people walked');
    expectOnly(['amber'], crossed.pulses('amber')[0], 'while the cars had amber');
    expectOnly(['green'], crossed.pulses('green')[1], 'when the cars had green again');
  });

  it('line: WALK is printed once, as the walk light comes on', () => {
    const lines = crossed
      .slice(crossed.start, crossed.slice('walking').pulses('amber')[0]?.on)
      .lines('WALK');
    expect(lines, `WALK came ${lines.length} times; it must come once.`).to.have.lengthOf(1);
    measure('WALK followed the light after', crossed.pulses('walk')[0]?.on, lines[0], around(0));
  });
});

describe('request', () => {
  it('prompt: a press ends a long green within 100 ms', () => {
    const [[press], [green]] = [crossed.presses('request'), crossed.pulses('green')];
    expect(green?.off?.us, 'Green ended before the press.').to.be.above(press.down.us - 6000);
    measure('Green went off after', press.down, green?.off, atMost('100 ms'));
  });

  it('ignored: a press during amber or red asks for nothing', () => {
    dependsOn('request.once');
    const later = crossed.slice('walking').pulses('amber');
    expect(later, 'Such a press stopped the cars again.').to.have.lengthOf(0);
  });

  const early = scenario('a short press early in each of two greens', async (board) => {
    for (const isFirst of [true, false]) {
      await board.until('green', 'on', '15 s');
      await board.wait('1 s');
      await board.press('request', { hold: '30 ms' });
      await (isFirst ? board.until('green', 'off') : board.wait('14 s'));
    }
  });

  it('remembered: an early press ends green after its three seconds', () => {
    const [green] = early.pulses('green');
    measure('Green stayed on', green?.on, green?.off, around('3 s'));
  });

  it('again: the next green and amber get their times too', () => {
    dependsOn('request.remembered', 'cycle.amber');
    const [[, green], [, amber]] = [early.pulses('green'), early.pulses('amber')];
    measure('The second green stayed on', green?.on, green?.off, around('3 s'));
    measure('The second amber stayed on', amber?.on, amber?.off, around('2 s'));
  });

  it('once: a request stops the cars once', () => {
    const { length } = early.pulses('amber');
    expect(length <= 2, `Two requests stopped the cars ${length} times.`).to.equal(true);
  });

  const noisy = scenario('10 ms of noise', async (board) => {
    await board.until('green', 'on');
    await board.wait('3.5 s');
    await board.press('request', { hold: '10 ms' });
    await board.wait('1 s');
  });

  it('debounce: noise is no request', () => {
    expect(noisy.edges('green'), 'Noise of 10 ms ended the green.').to.have.lengthOf(1);
  });
});

mistake('walk-stays-on', {
  explains: ['cycle.walk'],
  sign: () => crossed.pulses('walk').some(({ off }) => !off),
  hides: ['cycle.safe'],
  title: 'The walk light never goes off',
  evidence: 'It was still on when the cars had green again.',
  advice: 'Turn it off when its five seconds are over, before green comes on.',
});
