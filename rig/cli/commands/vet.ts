import { join } from 'node:path';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError, RigError } from '../../common/errors.ts';
import { counted, printable } from '../../common/text.ts';
import type { Vetting } from '../../repair/vet.ts';
import {
  DEFAULT_SEED,
  librariesOption,
  outOption,
  profileOption,
  seedOption,
  sketchOption,
} from '../options.ts';
import { stopSignal } from '../signals.ts';

const VET_FORMAT = 1;
const VET_FILE = 'vet.json';

const options = {
  profile: profileOption,
  sketch: { ...sketchOption, describe: "The solution, in place of the profile's" },
  libraries: librariesOption,
  seed: seedOption,
  out: outOption,
};

function linesOn({ tried, different, survivors, untried }: Vetting): string[] {
  const rows = survivors.flatMap(({ file, line, before, after, difference }, index) => {
    const last = survivors[index - 1];
    const heading =
      last?.file === file && last.line === line ? [] : ['', `${file}:${line}: ${before.trim()}`];
    return [
      ...heading,
      `  ${after.trim() === '' ? 'Left out' : `As ${after.trim()}`}`,
      `    ${difference}`,
    ];
  });
  const sum = `Of ${counted(tried, 'edit')} of the solution, ${different} behave differently, and ${survivors.length} of those pass.`;
  const advice = 'Add a check for each that the assignment forbids.';
  const left = untried
    ? [`There was no time for ${untried} more. Another --seed tries others.`]
    : [];
  return [...rows, '', survivors.length > 0 ? `${sum} ${advice}` : sum, ...left];
}

export const command: CommandModule<object, InferredOptionTypes<typeof options>> = {
  command: 'vet',
  describe: 'Test a lab: show the wrong sketches that its checks would pass',
  builder: options,
  handler: async (args) => {
    const { loadProfile } = await import('../labs.ts');
    const { newRunFolder, printResult, progressLine } = await import('../output.ts');
    const { saveJson } = await import('../../common/save.ts');
    const { EXIT_CODES } = await import('../../judge/result.ts');
    const { vet } = await import('../../repair/vet.ts');
    const { refuseToReplace } = await import('../../report/out-folder.ts');
    const { examineSource, trialsOf } = await import('../../run/virtual.ts');
    const { readSketch } = await import('../../simulator/sketch-source.ts');

    const profile = loadProfile(args.profile, args);
    const sketch = args.sketch ?? profile.sketch;
    if (sketch === undefined) throw new InputError('The profile names no solution: give --sketch');
    const file = join(args.out ?? newRunFolder(), VET_FILE);
    refuseToReplace('--out', file, /"type": "simon-rig-vet"/);
    const source = await readSketch(sketch, profile.libraries);
    const terms = {
      profile,
      plan: 'full',
      seed: args.seed ?? DEFAULT_SEED,
      signal: stopSignal(),
    } as const;
    const solution = await examineSource(source, terms);
    const { verdict, summary } = solution.result;
    if (verdict === 'error') throw new RigError(summary);
    const save = (vetting: Vetting): Promise<void> =>
      saveJson(file, { type: 'simon-rig-vet', format: VET_FORMAT, verdict, ...vetting });
    if (verdict !== 'pass') {
      await save({ tried: 0, different: 0, survivors: [] });
      printResult(solution.result, solution.trace);
      console.log("The lab's own solution does not pass it. Mend that first.");
      process.exitCode = EXIT_CODES.fail;
      return;
    }
    const { show, clear } = progressLine(false);
    const vetting = await vet(source.files, solution, trialsOf(source, terms), show).finally(clear);
    await save(vetting);
    console.log(
      ['The solution passes.', ...linesOn(vetting), `Report: ${file}`].map(printable).join('\n'),
    );
  },
};
