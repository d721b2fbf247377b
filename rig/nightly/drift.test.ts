import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { InputError } from '../common/errors.ts';
import { loadProfile } from '../cli/labs.ts';
import { readBaseline, reportDrift } from './drift.ts';
import { formatDrift } from './format.ts';
import { addChecks } from './tally.ts';
import { check, result } from './testing/results.ts';

describe('drift since a baseline', () => {
  const profile = loadProfile();
  let folder;
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'drift '))));
  afterEach(() => rmSync(folder, { recursive: true }));

  function baselineOf(content, name = 'result.json') {
    writeFileSync(join(folder, name), content.format ? JSON.stringify(content) : content);
    return readBaseline(folder, profile);
  }
  const flashes = (values, error) =>
    result('pass', check('playback.on', 'pass', values, undefined, error));
  const driftOf = (before, now) => reportDrift(baselineOf(before), now, folder);

  it('reports a mean that moved while still inside its limits', async () => {
    const drift = await driftOf(flashes([400, 400.2]), flashes([404, 404.2]));
    expect(formatDrift(drift))
      .to.include('1 of 1 mean moved')
      .and.match(/playback.on +393.0 to 407.0 +400.1 +404.1 +\+4.0 +1.2/);
    expect(JSON.parse(readFileSync(join(folder, 'drift.json'), 'utf8'))).to.deep.equal(drift);
  });

  for (const [what, before, now] of [
    ['one tick of millis()', flashes([400]), flashes([401])],
    ['the error bounds', flashes([400], 2), flashes([404], 2)],
    ['the scatter', flashes([395, 405, 396, 404]), flashes([404])],
  ]) {
    it(`does not take ${what} for drift`, async () => {
      expect((await driftOf(before, now)).shifts.map(({ moved }) => moved)).to.deep.equal([false]);
    });
  }

  it('names a check whose status changed, and claims nothing of what it cannot compare', async () => {
    const drift = await driftOf(flashes([400]), result('fail', check('playback.on', 'fail')));
    expect(formatDrift(drift))
      .to.include('playback.on was pass, and is now fail.')
      .and.include('no measurement in common');
  });

  it("takes a soak's summary before the single result beside it", async () => {
    baselineOf(flashes([405]));
    const summary = { ...result('pass'), type: 'simon-rig-soak' };
    addChecks(summary.checks, flashes([399, 401]).checks, 1);
    const drift = await reportDrift(baselineOf(summary, 'soak.json'), summary, folder);
    expect(drift.shifts[0]).to.include({ before: 400, now: 400 });
  });

  it('reads a file saved with a BOM and CR LF', () => {
    const text = `\ufeff${JSON.stringify(flashes([400]), null, 1).replaceAll('\n', '\r\n')}`;
    expect(baselineOf(text)).to.deep.equal(baselineOf(flashes([400])));
  });

  for (const [what, content, message] of [
    ['a cut file', '{"format": 1, "che', 'cannot be read as JSON'],
    ['other JSON', '[]', 'is not a result.json'],
    ['a newer format', { ...flashes([400]), format: 99 }, 'of this or an older simon-rig'],
    ['another game', { ...flashes([400]), profile: { name: 'other' } }, '"other", not "simon"'],
  ]) {
    it(`refuses ${what}`, () => {
      expect(() => baselineOf(content)).to.throw(InputError, message);
    });
  }

  it('refuses a path with no result', () => {
    expect(() => readBaseline(folder, profile)).to.throw(InputError, 'holds no result.json');
    expect(() => readBaseline(join(folder, 'x'), profile)).to.throw(InputError, 'does not exist');
  });
});
