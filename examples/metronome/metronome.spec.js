import { expect } from 'chai';
import { around, dependsOn, measure, scenario } from 'simon-rig';

const LEDS = ['ones', 'twos', 'fours'];

const left = scenario('left alone', async (board) => {
  await board.wait('2.4 s');
});

const asked = scenario('help is asked for', async (board) => {
  await board.until('ones', 'on');
  await board.wait('100 ms');
  await board.press('help');
  await board.wait('1.2 s');
});

/** The lowest bit changes at every beat. */
function expectSteady(recording, count) {
  const beats = recording.edges('ones');
  for (let beat = 1; beat < count; beat++)
    measure('A beat followed the last after', beats[beat - 1], beats[beat], around('250 ms'));
}

describe('port', () => {
  it('counts: the LEDs count from 0 to 7, and begin again', () => {
    dependsOn('timer.beat');
    const shown = left
      .edges('ones')
      .slice(0, 8)
      .map(({ us }) =>
        LEDS.reduce((sum, led, bit) => {
          const isOn = left.edges(led).findLast((edge) => edge.us < us + 1000)?.on;
          return sum + (isOn ? 2 ** bit : 0);
        }, 0),
      );
    expect(shown.join(' '), `The LEDs showed ${shown.join(' ') || 'nothing'}.`).to.equal(
      '1 2 3 4 5 6 7 0',
    );
  });

  it('together: one write to PORTB changes all three', () => {
    dependsOn('port.counts', 'timer.beat');
    const wrapUs = left.edges('ones')[7]?.us;
    const times = LEDS.map((led) => left.edges(led).findLast(({ us }) => us < wrapUs + 1000)?.us);
    expect(times, 'The count never went from 7 to 0.').to.not.include(undefined);
    const spreadUs = Math.max(...times) - Math.min(...times);
    expect(spreadUs, `From 7 to 0, the LEDs went out ${spreadUs} µs apart.`).to.be.below(2);
  });
});

describe('timer', () => {
  it('beat: a beat comes every 250 ms', () => {
    expectSteady(left, 8);
  });

  it('help: the button prints twelve lines of help', () => {
    const { length } = asked.lines('The LEDs count four beats a second.');
    expect(length, `A press printed that line ${length} times.`).to.equal(12);
  });

  it('busy: the beat goes on while loop() prints', () => {
    dependsOn('timer.beat', 'timer.help');
    expectSteady(asked, 5);
  });
});
