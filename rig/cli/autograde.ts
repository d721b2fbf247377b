// What run_autograder runs: `node autograde.js PROFILE SEED SUBMISSION RESULTS_FILE`.
import { InputError, messageOf, RigError } from '../common/errors.ts';
import { inScratch } from '../common/scratch.ts';
import { asShown } from '../judge/hidden.ts';
import { judge } from '../judge/judge.ts';
import { loadProfile } from './labs.ts';
import { run } from '../run/run.ts';
import { engineOf } from '../simulator/engine.ts';
import { saveJson } from '../common/save.ts';
import { chooseSketch } from '../upload/choose-sketch.ts';
import { itemAt } from '../upload/disk.ts';
import { saveSketch } from '../upload/save-sketch.ts';
import { unpack } from '../upload/unpack.ts';
import { refusedResults, type GradescopeResults, resultsOf } from '../grade/gradescope/results.ts';
import { unrunResult } from '../grade/unrun.ts';

const [profileFile, seed, submission = '', resultsFile = ''] = process.argv.slice(2);
const profile = loadProfile(profileFile);

async function findSketch(scratch: string): Promise<{ sketch: string; notes: string[] }> {
  const upload = await itemAt(submission);
  const chosen = chooseSketch(await unpack(upload.kind === 'folder' ? await upload.list() : []));
  return { sketch: await saveSketch(chosen, scratch), notes: chosen.notes };
}

async function grade(scratch: string): Promise<GradescopeResults> {
  const found = await findSketch(scratch).catch((error: unknown) => {
    if (error instanceof InputError) return error;
    throw error;
  });
  if (found instanceof InputError) return refusedResults(found.message, profile);
  const terms = { profile, plan: 'full', seed: Number(seed) } as const;
  // With no results.json, Gradescope would tell the student only that the autograder failed.
  try {
    if (!engineOf(profile.board).isConfined())
      throw new RigError('This container cannot confine the compiler, so nothing was built.');
    const { result, trace } = await run({
      ...terms,
      sketch: found.sketch,
      repair: { isShown: false },
    });
    const shown = profile.hidden?.length ? await judge(trace, asShown(profile)) : undefined;
    return resultsOf(result, profile, found.notes, shown);
  } catch (error) {
    const verdict = error instanceof InputError ? 'inconclusive' : 'error';
    return resultsOf(unrunResult(verdict, messageOf(error), terms), profile, found.notes);
  }
}

await saveJson(resultsFile, await inScratch(grade));
