import { chmodSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { entriesOf } from '../../../testing/zips.ts';
import { runCommand, start } from '../../../testing/command.ts';
import { scratch } from '../../../testing/scratch.ts';
import { packagePath } from '../../common/package.ts';
import { type Files, sketchFiles, writeFiles } from '../../grade/testing/downloads.ts';

const EXTRA_SPEC = `
import { expect } from 'chai';
import { sum } from '../shared/sum.js';
describe('style', () => it('sums: adds up', () => expect(sum).to.equal(2)));
`;

describe('gradescope', () => {
  let root: string;

  before(async () => {
    root = scratch({
      'own.yaml': 'extends: simon\nspecs: [lab/style.spec.mjs]\npoints: { style: 20 }\n',
      'lab/style.spec.mjs': EXTRA_SPEC,
      'shared/sum.js': `import terms from './terms.json' with { type: 'json' };
        export const sum = terms[0] + terms[1];`,
      'shared/terms.json': '[1, 1]',
      'shelf/Pad/Pad.h': 'void pad();',
    });
    const profile = ['--profile', join(root, 'own.yaml'), '--libraries', join(root, 'shelf')];
    const { output } = await runCommand(['gradescope', ...profile, '--out', root]);
    expect(output).to.contain('points to 120');
    for (const name of ['lab', 'shared', 'shelf']) rmSync(join(root, name), { recursive: true });

    const source = join(root, 'source');
    for (const { path, content, mode } of await entriesOf(join(root, 'autograder.zip'))) {
      writeFiles(source, { [path]: content });
      chmodSync(join(source, path), mode);
    }
    // In place of setup.sh, which needs the network.
    symlinkSync(packagePath('node_modules'), join(source, 'simon-rig', 'node_modules'));
  });

  async function submit(files: Files) {
    for (const folder of ['submission', 'results']) {
      rmSync(join(root, folder), { recursive: true, force: true });
      mkdirSync(join(root, folder));
    }
    writeFiles(join(root, 'submission'), files);
    const { exitCode, output } = await start([join(root, 'source', 'run_autograder')]).ended;
    expect(exitCode, output).to.equal(0);
    const results = JSON.parse(readFileSync(join(root, 'results', 'results.json'), 'utf8'));
    const sum = (field: string) => results.tests.reduce((total, test) => total + test[field], 0);
    expect(sum('score')).to.be.closeTo(results.score, 0.2);
    expect(sum('max_score')).to.be.closeTo(120, 0.2);
    return { ...results, failed: results.tests.filter(({ status }) => status === 'failed') };
  }

  it("gives a correct sketch full marks, by the profile's own specs, their imports and its libraries", async () => {
    const { score, failed, tests } = await submit({
      ...sketchFiles('sketch/sketch.ino'),
      'pad.ino': '#include <Pad.h>',
    });
    expect({ score, failed }).to.eql({ score: 120, failed: [] });
    expect(tests.map(({ name }) => name)).to.contain('style.sums: adds up');
  });

  it('installs what the newer releases of Node need, whether or not it installs Node', () => {
    const setup = readFileSync(join(root, 'source', 'setup.sh'), 'utf8');
    expect(setup).to.match(/^apt-get install .*libatomic1/m);
  });

  it('tells a faulty sketch what failed', async () => {
    const { score, failed } = await submit(
      sketchFiles('fixtures/simon/faulty/timeout-2950-ms.ino'),
    );
    expect(score).to.be.within(110, 119);
    expect(failed[0].name).to.match(/^timeout\./);
    expect(failed[0].output).to.match(/29\d\d\.\d ms/);
  });

  it('asks for a sketch that is missing', async () => {
    const { score, output } = await submit({ 'report.pdf': '%PDF' });
    expect(score).to.equal(0);
    expect(output).to.contain('No sketch was handed in, only "report.pdf".');
  });
});
