import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { examplePath, fixturePath, gamePath, OTHER_GAMES } from '../../../scripts/fixtures.ts';
import { runCommand } from '../../../testing/command.ts';
import { scratch } from '../../../testing/scratch.ts';
import { referenceWith, runVirtual } from '../../../testing/verdicts.ts';
import { loadProfile } from '../../cli/labs.ts';
import { packagePath } from '../../common/package.ts';
import { fitTrend } from './times.ts';

async function learnt(sketch, ...flags) {
  const file = join(scratch(), 'game.yaml');
  const { exitCode: code, output } = await runCommand(['init', file, '--from', sketch, ...flags]);
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
  return { code, output, file, text, fields: parse(text) };
}

const wiresOf = ({ signals }) =>
  signals.map(({ name, pin, active, pull }) => ({ name, pin, active, pull }));

describe('init --from', () => {
  for (const name of OTHER_GAMES) {
    it(`learns the ${name} game, so that another solution passes and a broken one fails`, async () => {
      const stated = loadProfile(gamePath(name));
      const { code, output, file } = await learnt(stated.sketch);
      expect(code).to.equal(0);
      expect(output).to.contain('PASS').and.not.contain('Not settled');
      const profile = loadProfile(file);
      expect(wiresOf(profile)).to.deep.equal(wiresOf(stated));
      for (const field of ['start', 'lines', 'winLength', 'firstLength', 'byLines'])
        expect(profile[field], field).to.deep.equal(stated[field]);
      for (const time of ['flashOnUs', 'flashOffUs', 'timeoutUs'])
        expect(profile.timing[time], time).to.equal(stated.timing[time]);
      expect(profile.speedUp?.flashOn.by).to.deep.equal(stated.speedUp?.flashOn.by);

      const causes = {};
      for (const other of ['beginner', 'cannot-lose', 'redraws']) {
        const { result } = await runVirtual({ profile, sketch: fixturePath(other, name) });
        causes[other] = result.causes[0]?.id ?? result.verdict;
      }
      expect(causes).to.deep.equal({
        beginner: 'pass',
        'cannot-lose': 'wrong-answer-accepted',
        redraws: 'sequence-redrawn',
      });
    });
  }

  it("finds Simon's lines and times, and only offers what another solution may do otherwise", async () => {
    const simon = loadProfile();
    const { fields, text } = await learnt(simon.sketch);
    expect(fields.lines).to.deep.equal(simon.lines);
    expect(fields.console).to.deep.equal(simon.console);
    expect(fields.timing).to.include({
      leadIn: '0 ms',
      roundGap: '500 ms',
      restart: '2 s',
      timeout: '3 s',
    });
    expect(fields).to.not.have.any.keys('debounce', 'nonblocking');
    expect(text).to.contain('# debounce:\n#   time: 20 ms\n');
  });

  it('pairs the buttons by trying them, on another board too', async () => {
    const stated = loadProfile('five-pair');
    const { fields, output } = await learnt(stated.sketch, '--board', 'xiao-esp32c3');
    expect(fields.colours).to.deep.equal(stated.document.colours);
    expect(fields.lines).to.deep.equal(stated.lines);
    expect(output).to.contain('PASS');
  });

  it('says so where the sketch fails the profile of its own game', async () => {
    const { code, output, fields } = await learnt(fixturePath('redraws', 'quiet'));
    expect(code).to.equal(0);
    expect(fields.leaveOut).to.equal(undefined);
    expect(output)
      .to.contain('The earlier colours change')
      .and.contain('does not pass its own profile');
  });

  describe('says nothing false', () => {
    const from = (name) => learnt(packagePath('fixtures', 'learning', `${name}.ino`));

    it('of a crash, which is no win', async () => {
      const { output, fields } = await from('crash-learnt-as-win');
      expect(output).to.match(/^The sketch ran out of memory at crash-learnt-as-win\.ino:11/);
      expect(fields).to.not.have.any.keys('winLength', 'leaveOut');
      expect(output).to.not.match(/flashes|right answer/);
    });

    for (const [name, what] of [
      ['polarity-blamed', 'an echo that is as long as a flash'],
      ['chase-win-show', 'a last show that ends as a first round would'],
    ])
      it(`of ${what}`, async () => expect((await from(name)).output).to.contain('PASS'));

    it('of a round that is shown again after a mistake', async () => {
      const { output } = await from('retry-round');
      expect(output.replace(/\s+/g, ' '))
        .to.contain('the game showed the same round again')
        .and.not.match(/next round|taken as right/);
    });

    it('of a game that starts by itself after a long pause', async () => {
      const { output, fields } = await from('starts-by-itself');
      expect(fields).to.not.have.any.keys('start');
      expect(fields.lines).to.deep.equal({ play: 'Round {n}', gameOver: 'Game over' });
      expect(output).to.contain('PASS');
    });
  });

  it("gives a sketch that is no memory game a lab's starter with its signals", async () => {
    const lab = loadProfile(examplePath('night-light'));
    const { output, fields } = await learnt(lab.sketch);
    expect(output).to.contain('is no memory game');
    const pinsOf = (signals) => signals.map(({ kind, pin }) => `${kind} ${pin}`);
    expect(pinsOf(Object.values(fields.signals))).to.have.members(pinsOf(lab.signals));
    expect(output).to.contain('PASS');
  });

  it('writes nothing for a sketch that does not build', async () => {
    const { code, output, text } = await learnt(referenceWith(['void setup()', 'void setup(']));
    expect({ code, text }).to.deep.equal({ code: 2, text: '' });
    expect(output).to.match(/does not build for the Arduino Nano 33 BLE: .* at changed\.ino:\d+/);
  });
});

describe('the trend of a time over the rounds', () => {
  const fit = (ms, from = 1) => fitTrend(ms.map((each, at) => [from + at, each * 1000]));

  it('is the simplest rule that gives it', () => {
    expect(fit([400, 400, 400])).to.deep.equal({ firstUs: 400e3 });
    expect(fit([500, 500, 400, 400, 300, 300, 300]).shortening).to.deep.equal({
      by: '100 ms',
      every: 2,
      downTo: '300 ms',
    });
    expect(fit([420, 420, 320, 320, 320, 220]).shortening).to.deep.equal([
      '420 ms',
      '320 ms',
      '320 ms',
      '320 ms',
      '220 ms',
    ]);
  });

  it('is no rule where it goes up and down', () => {
    expect(fit([500, 420, 610, 480, 350])).to.deep.equal({ firstUs: 480e3 });
  });

  it('is reckoned back to round 1 for a gap, which that round lacks', () => {
    expect(fit([190, 180, 170], 2)).to.deep.equal({
      firstUs: 200e3,
      shortening: { by: '10 ms', downTo: '170 ms' },
    });
  });
});
