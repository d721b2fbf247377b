import { expect } from 'chai';
import { around, atMost, measure, mistake, scenario } from 'simon-rig';

const crossed = scenario('a press after a long green', async (board) => {
  await board.until('green', 'on');
  await board.wait('4 s');
  await board.press('request', { bounce: '5 ms' });
  await board.until('walk', 'on');
  await board.mark('walking');
  await board.press('request');
  await board.until('green', 'on');
  await board.wait('4 s');
});

describe('cycle', () => {
  it('amber: amber follows green, for two seconds', () => {
    const [[green], [amber]] = [crossed.pulses('green'), crossed.pulses('amber')];
    measure('Amber followed green after', green?.off, amber?.on, around('0 ms'));
    measure('Amber stayed on', amber?.on, amber?.off, around('2 s'));
  });

  it('walk: the walk light is on for five seconds', () => {
    const [walk] = crossed.pulses('walk');
    measure('The walk light stayed on', walk?.on, walk?.off, around('5 s'));
  });

  it('safe: cars have red, and only red, while people walk', () => {
    const [walk] = crossed.pulses('walk');
    const walking = crossed.slice(walk?.on, walk?.off);
    expect(walking.duty('red'), 'Red was off while people walked.').to.be.above(0.99);
    expect(walking.duty('green'), 'Green was on while people walked.').to.be.below(0.01);
    expect(crossed.edges('red').at(-1)?.on, 'Red stayed on after people had walked.').to.equal(
      false,
    );
  });

  it('line: WALK is printed once, as the walk light comes on', () => {
    const lines = crossed.slice(crossed.start, crossed.pulses('walk')[0]?.off).lines('WALK');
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

  it('ignored: a press while people walk asks for nothing', () => {
    const later = crossed.slice('walking').pulses('amber');
    expect(later, 'That press stopped the cars again.').to.have.lengthOf(0);
  });

  const early = scenario('a press in the first second', async (board) => {
    await board.until('green', 'on');
    await board.wait('1 s');
    await board.press('request');
    await board.wait('3 s');
  });

  it('remembered: an early press ends green after its three seconds', () => {
    const [green] = early.pulses('green');
    measure('Green stayed on', green?.on, green?.off, around('3 s'));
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
