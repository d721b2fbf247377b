import { expect } from 'chai';
import { atMost, dependsOn, measure, scenario } from 'simon-rig';

/** A scenario that types each text in turn, and marks the end of each by its position. */
const typing = (title, ...texts) =>
  scenario(title, async (board) => {
    await board.line('READY');
    for (const [position, text] of texts.entries()) {
      await board.send(text);
      await board.mark(`text ${position}`);
      await board.wait('1.2 s');
    }
  });

function expectAnswers(recording, ...wanted) {
  const answers = recording.lines(/^(OK|ERROR|OPEN|SHUT)$/).map(({ text }) => text);
  expect(answers, `The answers must be ${wanted.join(', ')}.`).to.deep.equal(wanted);
}

describe('commands', () => {
  const idle = typing('nothing is typed', '');

  it('start: READY is printed once, with the lamp and the relay off', () => {
    const { length } = idle.lines('READY');
    expect(length === 1, `READY came ${length} times.`).to.equal(true);
    const after = idle.slice(idle.lines('READY')[0]);
    for (const output of ['lamp', 'relay'])
      expect(after.duty(output) < 0.01, `The ${output} was on from the start.`).to.equal(true);
  });

  for (const [output, other] of [
    ['lamp', 'relay'],
    ['relay', 'lamp'],
  ]) {
    const word = output.toUpperCase();
    const switched = typing(`the ${output} is switched`, `${word} ON\n`, `${word} OFF\n`);

    it(`${output}: ${word} ON and ${word} OFF switch it, and are answered`, () => {
      dependsOn('commands.start');
      expectAnswers(switched, 'OK', 'OK');
      const [ready] = switched.lines('READY');
      const [pulse] = switched.slice(ready).pulses(output);
      measure(`The ${output} came on after`, switched.at('text 0'), pulse?.on, atMost('100 ms'));
      measure(`The ${output} went off after`, switched.at('text 1'), pulse?.off, atMost('100 ms'));
      const after = switched.slice(ready);
      const isAlone = after.edges(output).length === 2 && after.edges(other).length === 0;
      expect(isAlone, `More changed than that the ${output} went on and off.`).to.equal(true);
      measure('OK came after', switched.at('text 0'), switched.lines('OK')[0], atMost('100 ms'));
    });
  }

  const asked = scenario('the door is asked after', async (board) => {
    await board.line('READY');
    await board.send('DOOR?\n');
    await board.mark('asked');
    await board.wait('500 ms');
  });
  const shut = scenario('the door is shut, and opened again', async (board) => {
    await board.line('READY');
    for (const move of ['down', 'up']) {
      await board[move]('door');
      await board.wait('200 ms');
      await board.send('DOOR?\n');
      await board.wait('500 ms');
    }
  });

  it('door: DOOR? is answered at once', () => {
    expectAnswers(asked, 'OPEN');
    measure('The answer came after', asked.at('asked'), asked.lines('OPEN')[0], atMost('100 ms'));
  });

  it('shut: DOOR? follows the door as it is shut and opened', () => {
    dependsOn('commands.door');
    expectAnswers(shut, 'SHUT', 'OPEN');
  });
});

describe('parsing', () => {
  const unknown = typing('an unknown command', 'LAMP ONLY\n');
  const windows = typing('a line that ends in CR LF', 'LAMP ON\r\n');
  const slow = typing('a line that is typed slowly', 'LA', 'MP O', 'N\n');
  const long = typing('a very long line', `${'X'.repeat(100)}\n`, 'LAMP ON\n');

  it('unknown: any other line is an error, and changes nothing', () => {
    expectAnswers(unknown, 'ERROR');
    expect(unknown.pulses('lamp'), 'LAMP ONLY lit the lamp.').to.have.lengthOf(0);
  });

  it('crlf: a line may end in CR LF', () => expectAnswers(windows, 'OK'));
  it('slow: a line may come in pieces', () => expectAnswers(slow, 'OK'));
  it('long: a long line is one error, and does no harm', () => expectAnswers(long, 'ERROR', 'OK'));
});
