import { expect } from 'chai';
import { around, atMost, measure, scenario } from 'simon-rig';

describe('start', () => {
  // A scenario says what is done to the board, from a reset. It gives a recording.
  const untouched = scenario('nobody presses', async (board) => {
    await board.wait('3 s');
  });

  // A check says what must follow. This one's id is start.ready.
  it('ready: READY is printed once', () => {
    expect(untouched.lines('READY'), 'READY must come exactly once.').to.have.lengthOf(1);
  });

  it('dark: the lamp stays off until a press', () => {
    expect(untouched.pulses('lamp'), 'The lamp came on by itself.').to.have.lengthOf(0);
  });
});

describe('timer', () => {
  const pressed = scenario('one press', async (board) => {
    await board.wait('1 s');
    await board.press('switch');
    await board.wait('3 s');
  });

  it('prompt: a press lights the lamp at once', () => {
    const [press] = pressed.presses('switch');
    const [lamp] = pressed.pulses('lamp');
    measure('The lamp came on after', press.down, lamp?.on, atMost('50 ms'));
  });

  it('length: the lamp stays on for two seconds', () => {
    const [lamp] = pressed.pulses('lamp');
    measure('The lamp stayed on', lamp?.on, lamp?.off, around('2 s'));
  });
});
