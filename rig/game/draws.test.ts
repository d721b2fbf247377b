import { expect } from 'chai';
import { Random } from '../common/random.ts';
import { loadProfile } from '../cli/labs.ts';
import { Draws, drawsToMissAColour, drawsToShowACycle } from './draws.ts';

function drawsOf(...games) {
  const draws = new Draws();
  for (const game of games) draws.add([...game].map(Number));
  return draws;
}

describe('the draws', () => {
  it('need 40 to miss one of three colours, and 18 to show a cycle', () => {
    expect([drawsToMissAColour(loadProfile()), drawsToShowACycle(loadProfile())]).to.deep.equal([
      40, 18,
    ]);
  });

  it('are not fresh where they replay an earlier game', () => {
    expect(drawsOf('0120', '012', '01201', '011').freshCount).to.equal(6);
  });

  it('show a cycle at 18 and not at 17', () => {
    expect(drawsOf('012'.repeat(6)).cycle(18)).to.deep.equal([...'012'.repeat(6)].map(Number));
    expect(drawsOf('012'.repeat(6).slice(1)).cycle(18)).to.equal(undefined);
  });

  it('show a fixed early round only after 17 games that went on differently', () => {
    const games = Array.from({ length: 17 }, (_, n) => `${n % 3}2${(n + 27).toString(3)}`);
    expect(drawsOf(...games).fixedRound(3)).to.include({ round: 2, colour: 2, isSure: true });
    const replayed = [...games.slice(1), games[1], games[2].slice(0, 3)];
    expect(drawsOf(...replayed).fixedRound(3)).to.include({ games: 16, isSure: false });
    expect(drawsOf(...games.slice(0, 4)).fixedRound(3)).to.equal(undefined);
  });

  it('show no cycle in a fair game', () => {
    const random = new Random(1);
    const game = () => Array.from({ length: 20 }, () => random.between(0, 2)).join('');
    expect(
      Array.from({ length: 2000 }, () => drawsOf(game()).cycle(18)).filter(Boolean),
    ).to.deep.equal([]);
  });
});
