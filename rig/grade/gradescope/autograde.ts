// What run_autograder runs: `node autograde.js PROFILE SEED SUBMISSION RESULTS_FILE`.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../common/errors.ts';
import { loadProfile } from '../../profile/load.ts';
import { run } from '../../run/run.ts';
import { saveJson } from '../../run/save.ts';
import { chooseSketch } from '../download/choose-sketch.ts';
import { itemAt } from '../download/item.ts';
import { saveSketch } from '../download/save-sketch.ts';
import { unpack } from '../download/unpack.ts';
import { refusedResults, type Results, resultsOf } from './results.ts';

const [profileFile, seed, submission = '', resultsFile = ''] = process.argv.slice(2);
const profile = loadProfile(profileFile);

async function grade(scratch: string): Promise<Results> {
  try {
    const upload = await itemAt(submission);
    const chosen = chooseSketch(await unpack(upload.kind === 'folder' ? await upload.list() : []));
    const sketch = await saveSketch(chosen, scratch);
    const { result } = await run({ profile, plan: 'full', seed: Number(seed), sketch });
    return resultsOf(result, profile, chosen.notes);
  } catch (error) {
    if (error instanceof InputError) return refusedResults(error.message, profile);
    throw error;
  }
}

const scratch = await mkdtemp(join(tmpdir(), 'simon-rig-'));
try {
  await saveJson(resultsFile, await grade(scratch));
} finally {
  await rm(scratch, { recursive: true });
}
