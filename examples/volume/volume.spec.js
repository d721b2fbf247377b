import { expect } from 'chai';
import { dependsOn, scenario } from 'simon-rig';

const ACTS = {
  press: (board) => board.press('save', { hold: '200 ms', bounce: '3 ms' }),
  down: (board) => board.down('save'),
  up: (board) => board.up('save'),
  reset: (board) => board.reset().then(() => board.ready()),
};

/**
 * Each step is an act, or a detent to turn to, and then what the display must say: `12:17`, with
 * a `*` for Saved. This plays them as a scenario, and returns the check.
 */
function using(title, script, premise = []) {
  const steps = script.split(' ').map((step) => step.split(':'));
  const recording = scenario(title, async (board) => {
    await board.ready();
    for (const [position, [act]] of steps.entries()) {
      await (ACTS[act]?.(board) ?? board.set('knob', Number(act)));
      await board.wait('300 ms');
      await board.mark(`step ${position}`);
    }
  });
  return () => {
    dependsOn(...premise);
    steps.forEach(([, shown], position) => {
      const [top, bottom] = [`Volume ${parseInt(shown)}`, shown.endsWith('*') ? 'Saved' : ''];
      const due = `The rows must be "${top}" and ${bottom ? `"${bottom}"` : 'blank'}.`;
      expect(recording.value('text', `step ${position}`), due).to.deep.equal([top, bottom]);
    });
  };
}

describe('turning', () => {
  const steps = using('both ways', '1:6 7:12 3:8 0:5*', ['turning.start']);
  const ends = using('past both ends', '18:20 17:19 -6:0 -5:1', ['turning.steps']);

  it('start: a new board starts at 5', using('nothing is touched', '0:5*'));
  it('steps: each detent changes the volume by 1', steps);
  it('ends: the volume stays within 0 to 20', ends);
});

describe('saving', () => {
  const pressed = using('a press', '4:9 press:9* 0:5', ['turning.steps']);
  const held = using('a held button', '1:6 down:6* 3:8 up:8 press:8*', ['saving.press']);
  const script = '15:20 press:20* 12:17 reset:20* -8:0 press:0* reset:0*';

  it('press: a press saves the volume', pressed);
  it('held: turning while the button is held saves nothing', held);
  it('kept: the saved volume outlasts a reset', using('resets', script, ['saving.press']));
});
