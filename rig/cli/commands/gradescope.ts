import { join } from 'node:path';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { printable } from '../../common/text.ts';
import { DEFAULT_SEED, labOptions, seedOption, textOption } from '../options.ts';

const DEFAULT_OUT = 'autograder.zip';

const options = {
  ...labOptions,
  seed: seedOption,
  out: textOption('out', `The zip to write, or its folder (default: ${DEFAULT_OUT})`),
};

export const command: CommandModule<object, InferredOptionTypes<typeof options>> = {
  command: 'gradescope',
  describe: 'Write the autograder zip for Gradescope',
  builder: options,
  handler: async ({ profile: nameOrFile, libraries, seed = DEFAULT_SEED, out = DEFAULT_OUT }) => {
    const { AUTOGRADER_START, autograderZip } = await import('../../grade/gradescope/zip.ts');
    const { refuseToReplace } = await import('../../report/out-folder.ts');
    const { fullMarks } = await import('../../grade/score.ts');
    const { loadSpecs } = await import('../../judge/check-specs.ts');
    const { loadProfile } = await import('../labs.ts');
    const { saveFile } = await import('../../common/save.ts');

    const profile = loadProfile(nameOrFile, { libraries });
    await loadSpecs(profile);
    const file = /\.zip$/i.test(out) ? out : join(out, DEFAULT_OUT);
    refuseToReplace('--out', file, AUTOGRADER_START);
    await (await import('../solution.ts')).warnOfSolution(profile, seed);
    await saveFile(file, await autograderZip(profile, seed));
    console.log(`Wrote ${printable(file)}. Upload it as the assignment's autograder.`);
    console.log(`Set the autograder's points to ${fullMarks(profile)}.`);
    for (const [part, points] of Object.entries(profile.byHand ?? {}))
      console.log(`Add a question of ${points} points, graded by hand, for ${printable(part)}.`);
  },
};
