import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { packagePath } from '../rig/common/package.ts';
import { formatResult } from '../rig/report/terminal.ts';
import { HARMLESS, MISTAKES } from '../testing/mistakes.ts';
import { scratch } from '../testing/scratch.ts';
import { idsWith, referenceWith, runVirtual } from '../testing/verdicts.ts';

const runs = new Map();

/** The run of the reference sketch with all of these mistakes. */
function runWith(...names) {
  const key = names.join();
  if (!runs.has(key)) {
    const sketch = referenceWith(...names.flatMap((name) => MISTAKES[name].edits));
    runs.set(
      key,
      runVirtual({ sketch }).then((run) => ({ ...run, sketch })),
    );
  }
  return runs.get(key);
}

const mistakesIn = ({ mark }) => mark.losses.map(({ cause }) => cause);

describe('the mark', () => {
  for (const [name, { cause, band, title, at }] of Object.entries(MISTAKES)) {
    it(`for ${name} is ${band.join(' to ')}, and all of it goes to ${cause}`, async () => {
      const { result, sketch } = await runWith(name);
      const { mark, outOf, losses } = result.mark;
      expect(result.verdict).to.equal('fail');
      expect(mistakesIn(result)).to.deep.equal([cause]);
      expect(mark).to.be.within(...band);
      expect(mark + losses[0].points).to.equal(outOf);
      if (title) expect(result.causes[0].title).to.equal(title);
      const lines = readFileSync(sketch, 'utf8').split('\n');
      if (at) expect(losses[0].source.map(({ line }) => lines[line - 1]).join()).to.contain(at);
    });
  }

  for (const [name, { cause, band, mendedAt }] of Object.entries(MISTAKES)) {
    if (!mendedAt) continue;
    it(`for ${name} stays in its band once an edit has shown its line`, async () => {
      const sketch = referenceWith(...MISTAKES[name].edits);
      const { result } = await runVirtual({ sketch, repair: { isShown: true } });
      expect(mistakesIn(result)).to.deep.equal([cause]);
      expect(result.mark.mark).to.be.within(...band);
      expect(result.causes[0].repair.edits[0].before).to.contain(mendedAt);
    });
  }

  for (const name of ['delay-wrapped', 'delay-microseconds']) {
    it(`for a game that waits by ${name} throughout is 55 to 75`, async () => {
      const { result } = await runVirtual({
        sketch: packagePath('fixtures', 'waits', `${name}.ino`),
      });
      expect(result.causes.map(({ kind }) => kind)).to.deep.equal(['throughout']);
      expect(result.mark.mark).to.be.within(55, 75);
    });
  }

  it('names the loop that never ends, and not a healthy one in a function that it calls', async () => {
    const sketch = referenceWith([
      'println(score);',
      'println(score);\n int n = 0;\n while (n < 3) {\n show(0);\n }',
    ]);
    const { result } = await runVirtual({ sketch });
    const [{ id, source }] = result.causes;
    expect(id).to.equal('hang');
    expect(readFileSync(sketch, 'utf8').split('\n')[source[0].line - 1]).to.contain('while');
  });

  for (const [name, edits] of Object.entries(HARMLESS)) {
    it(`for ${name} is 100`, async () => {
      const { result } = await runVirtual({ sketch: referenceWith(...edits) });
      expect([result.verdict, result.mark.mark]).to.deep.equal(['pass', 100]);
    });
  }

  const prints = (...lines) =>
    `Serial1.begin(115200); ${lines.map((line) => `Serial1.println("${line}");`).join(' ')}`;
  for (const [setup, cause] of [
    ['', 'does-nothing'],
    [prints('READY'), 'no-game'],
    [prints('READY', 'PLAY 1', 'YOUR TURN', 'ROUND 1 OK', 'GAME OVER 1'), 'no-game'],
  ]) {
    it(`for a sketch that is only setup() { ${setup} } is at most 10`, async () => {
      const folder = scratch({ 'bare.ino': `void setup() { ${setup} }\nvoid loop() {}` });
      const { result } = await runVirtual({ sketch: join(folder, 'bare.ino') });
      expect(mistakesIn(result)).to.deep.equal([cause]);
      expect(result.mark.mark).to.be.at.most(10);
      expect(idsWith(result, 'pass')).not.to.include('nonblocking.no-delay');
    });
  }
});

describe('two mistakes', () => {
  const APART = [
    ...['usb-serial', 'baud-9600', 'no-pull-ups', 'other-led-pins', 'never-blue-filled-once'],
    ...['misspelt', 'turn-misspelt', 'restart-1000', 'flash-450', 'score-one-more'],
    ...['no-debounce', 'no-timeout', 'stray-delay'],
  ];

  async function expectBoth(pair) {
    const alone = await Promise.all(pair.map(async (name) => (await runWith(name)).result));
    const { result } = await runWith(...pair);
    expect(mistakesIn(result)).to.have.members(alone.flatMap(mistakesIn));
    expect(result.mark.mark).to.be.below(Math.min(...alone.map(({ mark }) => mark.mark)));
  }

  it('are both reported, and cost more than either', () => {
    // USB has no baud rate to get wrong.
    const pairs = fc
      .subarray(APART, { minLength: 2, maxLength: 2 })
      .filter((pair) => pair.join() !== 'usb-serial,baud-9600');

    return fc.assert(fc.asyncProperty(pairs, expectBoth), {
      seed: 1,
      numRuns: 12,
      endOnFailure: true,
    });
  });

  it('are both reported where one is in the line that the other is timed from', () =>
    expectBoth(['misspelt', 'restart-1000']));

  it('blame no held button for a timeout that runs out during its hold', async () => {
    const edits = [['  length = 0;\n', ''], ...MISTAKES['timeout-not-restarted'].edits];
    const { result } = await runVirtual({ sketch: referenceWith(...edits) });
    expect(mistakesIn(result)).to.have.members(['sequence-not-reset', 'timeout-not-restarted']);
  });

  it('that are both misspellings bring no third', () => expectBoth(['misspelt', 'turn-misspelt']));
});

describe('the terminal', () => {
  const textOf = ({ result, trace }) =>
    formatResult(result, trace, { colour: false, columns: 200 });

  it('shows a mistake once, with its cost, its line and what the rig did about it', async () => {
    const text = textOf(await runWith('baud-9600'));
    expect(text).to.match(/wrong baud rate \(-13\).*The rig ran Serial1 at 115200 baud/s);
    expect(text).to.match(/\d+ \| Serial1.begin\(9600\);.*\nMark: 87\/100\n/s);
  });

  it('says what the time of the restart is made of', async () => {
    expect(textOf(await runWith('restart-1000'))).to.contain('2500 ms is 2000 + 500');
  });

  it('takes at most ten lines for a pass', async () => {
    expect(
      textOf(await runWith())
        .trim()
        .split('\n'),
    ).to.have.length.at.most(10);
  });
});
