import { expect } from 'chai';
import { loadProfile } from '../../cli/labs.ts';
import { ConsoleLog } from './console-log.ts';

function read(...texts) {
  const log = new ConsoleLog(loadProfile());
  texts.forEach((text, index) =>
    log.add({ type: 'line', us: index * 1e6, endUs: index * 1e6 + 5000, text }),
  );
  return log.lines;
}

describe('the console log', () => {
  for (const [text, kind, likeness, number] of [
    ['PLAY 12\r\n', 'play', 'exact', 12],
    ['PLAY 3\n', 'play', 'exact', 3],
    ['GAME OVER -1\n', 'gameOver', 'exact', -1],
    ['Play 1\n', 'play', 'close', 1],
    ['PLAY 01\n', 'play', 'close', 1],
    ['GAME OVER: 3\n', 'gameOver', 'close', 3],
    ['YOUR TURN', 'turn', 'close', undefined],
    ['YOUR TRUN\n', 'turn', 'loose', undefined],
    ['Game over! Score: 4\n', 'gameOver', 'loose', 4],
  ]) {
    it(`reads ${JSON.stringify(text)} as ${likeness}`, () => {
      expect(read(text)[0]).to.include({ kind, likeness, number });
    });
  }

  it('takes other lines for none of the game', () => {
    expect(read('playback started\n', 'state=2\n', '\r\n')).to.deep.equal([]);
  });

  it('joins pieces that came far apart, at the time of the first', () => {
    expect(read('ROUND ', '2', ' OK\r\n')).to.have.length(1);
    expect(read('ROUND ', '2 OK\r\n')[0]).to.include({ likeness: 'exact', number: 2, us: 0 });
  });

  it('times the first line from its own first byte, after junk', () => {
    expect(read('\ufffdPLAREADY\r\n')[0]).to.include({
      kind: 'ready',
      likeness: 'exact',
      us: 5000 - 608,
    });
  });
});
