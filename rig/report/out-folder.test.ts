import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { runCommand } from '../../testing/command.ts';
import { scratch } from '../../testing/scratch.ts';
import { InputError } from '../common/errors.ts';
import { packagePath } from '../common/package.ts';
import { unzipped } from '../grade/testing/downloads.ts';
import { writeReports } from './files.ts';
import { clearEarlierRun, RUN_FILES } from './out-folder.ts';
import { resultOf, traceOf } from './testing/sample.ts';

describe("a run's --out", () => {
  async function releasedRun() {
    const files = await unzipped(packagePath('fixtures', 'class', 'format-1.zip'));
    const own = RUN_FILES.map((name) => [name, files[`simon/sampleada_4711/${name}`]]);
    return scratch({ ...Object.fromEntries(own), 'notes.txt': 'mine' });
  }

  it("is cleared of this rig's files, and of a released one's, and of nothing else", async () => {
    const dir = await releasedRun();
    clearEarlierRun(dir);
    expect(readdirSync(dir)).to.eql(['notes.txt']);
    await writeReports(dir, resultOf(), traceOf([]));
    clearEarlierRun(dir);
    expect(readdirSync(dir)).to.eql(['notes.txt']);
  });

  for (const name of RUN_FILES) {
    it(`keeps a user's own ${name}`, () => {
      const dir = scratch({ [name]: 'mine' });
      expect(() => clearEarlierRun(dir)).to.throw(
        InputError,
        `holds ${name}, which the rig did not`,
      );
      expect(readFileSync(join(dir, name), 'utf8')).to.equal('mine');
    });
  }

  it("keeps an earlier run's trace, but not its pass, when the next one cannot start", async () => {
    const dir = await releasedRun();
    const { exitCode } = await runCommand(['--sketch', join(dir, 'absent.ino'), '--out', dir]);
    expect(exitCode).to.equal(2);
    expect(readdirSync(dir)).to.have.members(['notes.txt', 'trace.jsonl', 'trace.vcd']);
  });
});
