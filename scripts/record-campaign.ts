// Kills grade, regrade, merge and override at random changes to a class record, then fails their
// writes, and lists every mark that was lost or changed.
import { parseArgs } from 'node:util';
import { Random } from '../rig/common/random.ts';
import { counted } from '../rig/common/text.ts';
import { type CommandName, COMMANDS, prepareCampaign } from '../testing/record-campaign.ts';

const { values } = parseArgs({
  options: {
    kills: { type: 'string', default: '200' },
    failures: { type: 'string', default: '100' },
    seed: { type: 'string', default: '1' },
  },
});

const names = Object.keys(COMMANDS) as CommandName[];
const [kills, failures] = [Number(values.kills), Number(values.failures)];
const random = new Random(Number(values.seed));
const { trial } = await prepareCampaign();
let wrong = 0;
for (let index = 0; index < kills + failures; index++) {
  const name = names[index % names.length] as CommandName;
  const kind = index < kills ? 'kill' : random.next() < 0.5 ? 'once' : 'full';
  const { at, changes, problems } = await trial(name, kind, random.next());
  wrong += problems.length;
  console.log([`${name}, ${kind} at change ${at} of ${changes}`, ...problems].join('\n  '));
}
console.log(
  `${counted(kills, 'kill')} and ${counted(failures, 'failed write')}: ${counted(wrong, 'problem')}`,
);
process.exitCode = wrong > 0 ? 1 : 0;
