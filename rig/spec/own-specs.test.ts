import { rejects } from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { runCommand } from '../../testing/command.ts';
import { labWith, runLab } from '../../testing/labs.ts';
import { scratch } from '../../testing/scratch.ts';
import { runVirtual } from '../../testing/verdicts.ts';
import { loadProfile } from '../cli/labs.ts';
import { packagePath } from '../common/package.ts';

const [PASSES, FAILS] = ['() => expect(1).to.equal(1)', '() => expect(1).to.equal(2)'];
const SCENARIO = `const r = scenario('s', (board) => board.line('HI'));`;

describe("a lab's own specs", () => {
  it('have hooks, nested groups, skips, async checks and node:assert, as in mocha', async () => {
    const { statuses, messages } = await runLab(
      `import assert from 'node:assert'; import { ok } from 'node:assert/strict'; import { two } from './more.js'; ${SCENARIO}
      describe('ownRules', () => {
        let lines, runs = 0;
        before(() => { lines = r.lines(); });
        beforeEach(() => { runs++; });
        it('hooks: a', () => assert.deepEqual([lines.length, runs], [1, 1]));
        it('bad: b', () => assert.equal(1, two, 'One is not two.'));
        it('later: c', async () => { await new Promise((done) => setTimeout(done, 5)); ok(true); });
        it.skip('skipped: d', ${FAILS});
        describe('red', () => { it('lit: e', ${PASSES}); it('alone: f', ${PASSES}); });
        describe('blue', () => it('lit: g', ${FAILS}));
      });`,
      { files: { 'more.js': 'export const two = 2;' }, yaml: 'points: { ownRules: 10 }' },
    );
    expect(statuses).to.deep.equal({
      'ownrules.hooks': 'pass',
      'ownrules.bad': 'fail',
      'ownrules.later': 'pass',
      'ownrules.skipped': 'skipped',
      'ownrules.red-lit': 'pass',
      'ownrules.alone': 'pass',
      'ownrules.blue-lit': 'fail',
    });
    expect(messages[1]).to.equal('One is not two.');
  });

  it('keep their checks when a hook fails, and name the hook', async () => {
    const { result, statuses, messages } = await runLab(
      `describe('own', () => {\nbefore(${FAILS}); it('one: a', ${PASSES}); it('two: b', ${PASSES}); });`,
    );
    expect(statuses).to.deep.equal({ 'own.one': 'inconclusive', 'own.two': 'inconclusive' });
    expect(messages[1]).to.contain('A hook threw at lab.spec.js:3');
    expect(result.verdict).to.equal('inconclusive');
  });

  it('are bounded when they throw, wait for ever, spin or exit, and the others still run', async () => {
    const { result, statuses, messages } = await runLab(`describe('own', () => {
      it('throws: a', () => r.nothing());
      it('spins: b', () => { for (;;); });
      it('exits: c', () => process.exit(1));
      it('waits: d', function () { this.timeout(50); return new Promise(() => {}); });
      it('fine: e', ${PASSES}); }); ${SCENARIO}`);
    expect(Object.values(statuses)).to.deep.equal([...Array(4).fill('inconclusive'), 'pass']);
    messages
      .slice(0, 4)
      .forEach((message, at) => expect(message).to.contain(`lab.spec.js:${at + 3}`));
    expect(result.verdict).to.equal('inconclusive');
  });

  it('give way to a signal', async () => {
    const profile = labWith(
      `describe('own', () => it('spins: a', () => { console.log('spinning'); setTimeout(() => { for (;;); }, 200); return new Promise(() => {}); }));`,
    );
    const { exitCode, output } = await runCommand(['--profile', profile, '--out', scratch()], {
      onOutput: (text, kill) => text.includes('spinning') && kill('SIGINT'),
    });
    expect(exitCode).to.equal(3);
    expect(output).to.contain('stopped by SIGINT');
  });

  for (const [what, spec, yaml, message] of [
    [
      'it.only',
      `describe('own', () => {\nit.only('a: a', ${PASSES}); });`,
      '',
      /^lab.spec.js:3: it.only/,
    ],
    [
      'one id twice',
      `describe('own', () => { it('a: a', ${PASSES});\nit('a: b', ${PASSES}); });`,
      '',
      /^lab.spec.js:3: .*own.a/,
    ],
    [
      "an id of the rig's",
      `describe('build', () => it('compiles: a', ${PASSES}));`,
      '',
      /build.compiles already/,
    ],
    [
      'points for nothing',
      `describe('own', () => it('a: a', ${PASSES}));`,
      'points: { onw: 5 }',
      /lab.yaml:12: points.onw: names no check/,
    ],
    ['a syntax error', `\ndescribe('own', () => {;;)`, '', /^lab.spec.js:3: /],
    ['an error as it loads', `\n\nmissing();`, '', /^lab.spec.js:4: missing is not defined/],
  ]) {
    it(`are refused for ${what}, with file and line`, () =>
      rejects(runVirtual({ profile: loadProfile(labWith(spec, { yaml })) }), {
        name: 'InputError',
        message,
      }));
  }

  it('give no verdict where there are none', async () => {
    expect((await runLab('')).result.verdict).to.equal('inconclusive');
  });

  it('still judge a trace that a released rig made with them, with warnings', async () => {
    const folder = packagePath('fixtures', 'released', 'own-spec');
    const out = scratch();
    const args = ['--profile', join(folder, 'pace.yaml'), '--out', out];
    expect((await runCommand(args)).exitCode).to.equal(2);
    const { exitCode, output } = await runCommand(['judge', join(folder, 'trace.jsonl'), ...args]);
    expect(exitCode).to.equal(0);
    expect(output).to.match(/it\.only[^]*points\.paec/);
    const [then, now] = [folder, out].map((each) =>
      JSON.parse(readFileSync(join(each, 'result.json'), 'utf8')),
    );
    expect(now).to.include.keys(Object.keys(then));
    expect(now.profile).to.deep.include(then.profile);
    const brief = ({ id, status, measurements }) => [id, status, measurements];
    expect(now.checks.map(brief)).to.deep.equal(then.checks.map(brief));
    const baseline = [
      '--plan',
      'quick',
      '--baseline',
      join(folder, 'result.json'),
      '--out',
      scratch(),
    ];
    const twin = join(scratch({ 'pace.yaml': 'extends: simon' }), 'pace.yaml');
    expect((await runCommand(['--profile', twin, ...baseline])).exitCode).to.equal(0);
  });
});
