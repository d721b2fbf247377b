import { join } from 'node:path';
import { expect } from 'chai';
import { runLab, sketchWith } from '../../../testing/labs.ts';
import { MISTAKES } from '../../../testing/mistakes.ts';
import { scratch } from '../../../testing/scratch.ts';
import { referenceWith, runVirtual } from '../../../testing/verdicts.ts';
import { loadProfile } from '../../cli/labs.ts';
import { runCommand } from '../../../testing/command.ts';
import { judge } from '../judge.ts';

const profileAt = (yaml) => join(scratch({ 'own.yaml': `extends: simon\n${yaml}` }), 'own.yaml');

describe("an instructor's scheme", () => {
  const sketch = () => referenceWith(...MISTAKES['stray-delay'].edits, ...MISTAKES.misspelt.edits);
  let trace;
  before(async () => ({ trace } = await runVirtual({ sketch: sketch() })));
  const markBy = async (yaml) => (await judge(trace, loadProfile(profileAt(yaml)))).mark;
  const costs = ({ losses }) => losses.map(({ points }) => points);

  it('deducts the other mistakes from a cap', async () => {
    const mark = await markBy('caps: { delay-call: 70 % }');
    expect([mark.mark, ...costs(mark)]).to.deep.equal([65, 30, 5]);
  });

  it('takes a deduction on top, for a cause, a check or a group', async () => {
    for (const key of ['misspelt-line', 'answers.game-over-line', 'answers'])
      expect((await markBy(`deductions: { ${key}: 10 }`)).mark, key).to.equal(70);
  });

  it('rounds, and shows that as a line of its own', async () => {
    const mark = await markBy('caps: { delay-call: 72 }\nroundTo: 5');
    expect([mark.mark, ...costs(mark)]).to.deep.equal([65, 28, 5, 2]);
  });

  it('leaves out a check, with its points and its cap', async () => {
    const { mark, outOf, losses } = await markBy('leaveOut: [nonblocking]');
    expect(losses.map(({ cause }) => cause)).to.deep.equal(['misspelt-line']);
    expect(outOf).to.be.below(100);
    expect(mark / outOf).to.be.closeTo(0.95, 0.001);
  });

  it('of format 1 with points of its own inherits no cap', async () => {
    const { mark, outOf } = await markBy('format: 1\npartialCredit: per-check');
    expect(outOf).to.equal(100);
    expect(mark).to.be.above(90);
  });

  it("can keep the mark out of a student's own run", async () => {
    const args = ['--profile', profileAt('showMark: false'), '--sketch', sketch()];
    const { output } = await runCommand([...args, '--out', scratch()]);
    expect(output)
      .to.contain('blocks in delay()')
      .and.not.match(/Mark:|\(-\d/);
  });
});

describe('a lab with no game', () => {
  const spec = `describe('lamp', () => {
    const r = scenario('a press', async (board) => { await board.line('HI'); await board.press('key'); await board.wait('1 s'); });
    it('once: a press lights it', () => expect(r.pulses('lamp')).to.have.lengthOf(1));
  });`;
  const right = sketchWith('digitalWrite(2, !digitalRead(8));');

  for (const [cause, from, to] of [
    ['wrong-serial-port', /Serial1/g, 'Serial'],
    ['wrong-baud', '115200', '9600'],
    ['no-pull-ups', 'INPUT_PULLUP', 'INPUT'],
    ['wrong-pins', /\(2,/g, '(5,'],
  ]) {
    it(`is marked behind ${cause}`, async () => {
      const { result, statuses } = await runLab(spec, { sketch: right.replace(from, to) });
      expect(statuses['lamp.once']).to.equal('pass');
      expect(result.verdict).to.equal('fail');
      expect(result.mark.losses.map((loss) => loss.cause)).to.deep.equal([cause]);
      expect(result.mark.mark).to.be.within(75, 92);
    });
  }
});
