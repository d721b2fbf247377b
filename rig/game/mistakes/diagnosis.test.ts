import { expect } from 'chai';
import { simonWith, traced } from '../../../testing/traces.ts';
import { idsWith } from '../../../testing/verdicts.ts';

const usual = (habits) => traced(habits).usualGames();
const game = (yaml) => ({ profile: simonWith(yaml) });

describe('the diagnosis', () => {
  const blockers = ({ checks }) =>
    Object.fromEntries(
      checks.filter(({ blockedBy }) => blockedBy).map(({ id, blockedBy }) => [id, blockedBy]),
    );

  it('blocks a failure whose premise fails', async () => {
    const result = await usual({ gameOver: (score) => `GAME OVER ${score + 1}` }).judged();
    expect(blockers(result)).to.include({ 'timeout.score': 'answers.score' });
  });

  it('blocks what a mistake hides, and charges that once', async () => {
    const result = await usual({ gap: 800 }).judged();
    expect(blockers(result)).to.include({ 'restart.new-game': 'rounds.gap' });
    expect(result.mark.losses).to.have.lengthOf(1);
  });

  it('finds a second mistake in a time that the first one moves', async () => {
    const { causes } = await usual({ gap: 800, restart: 1000 }).judged();
    expect(causes.map(({ title }) => title)).to.deep.equal([
      'The pause before a round is about 300 ms too long',
      'The pause before a new game is about 1000 ms too short',
    ]);
  });

  it('fails nothing for what follows from a check that the profile leaves out', async () => {
    const result = await usual({ ...game('leaveOut: [rounds.gap]'), gap: 800 }).judged();
    expect(result.verdict).to.equal('pass');
    expect(idsWith(result, 'skipped')).to.include('restart.new-game');
  });

  it('blocks what passes by luck while a button floats', async () => {
    const result = await usual({ pullUps: 'absent' }).judged();
    expect(blockers(result)).to.include({ 'answers.right': 'startup.pull-ups' });
  });
});

describe("a check's title", () => {
  const titles = async (habits) =>
    (await usual(habits).judged()).checks.map(({ title }) => title).join('\n');

  it("gives the profile's figures as it spells them", async () => {
    for (const figure of ['400 ms', '200 ms', '20 ms', '3 s', '2 s'])
      expect(await titles()).to.contain(` ${figure}`);
    expect(await titles(game('timing: { timeout: 2500 ms }')))
      .to.contain('after 2500 ms')
      .and.not.contain(' 3 s');
  });
});
