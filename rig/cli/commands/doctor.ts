import type { CommandModule, InferredOptionTypes } from 'yargs';
import { RigError } from '../../common/errors.ts';
import { logError } from '../../common/log.ts';
import { printable } from '../../common/text.ts';
import { fault, type Finding, ok, verdictOf } from '../../doctor/finding.ts';
import { conclusion, formatFinding, selfTestConclusion } from '../../doctor/format.ts';
import { EXIT_CODES } from '../../judge/result.ts';
import { benchOptions, claimOptions } from '../bench-options.ts';
import { profileOption } from '../options.ts';
import { stopSignal } from '../signals.ts';

const options = {
  ...benchOptions,
  profile: profileOption,
  'self-test': {
    type: 'boolean',
    describe: 'Measure the probe alone, with its pins joined by jumpers',
  },
} as const;
type Arguments = InferredOptionTypes<typeof options>;

async function* findingsFor(args: Arguments): AsyncGenerator<Finding> {
  const { examine } = await import('../../doctor/doctor.ts');
  const { loadProfile } = await import('../labs.ts');
  const { claimBench } = await import('../../claim/claim-bench.ts');
  const { describePort, listPorts } = await import('../../claim/ports.ts');
  const { selfTest } = await import('../../doctor/self-test.ts');

  const profile = args['self-test'] ? undefined : loadProfile(args.profile);
  const signal = stopSignal();
  let claim;
  try {
    claim = await claimBench({ ...claimOptions(args), profile, signal });
  } catch (error) {
    if (!(error instanceof RigError)) throw error;
    logError('finding the bench', error);
    return yield fault('ports', error.message);
  }
  try {
    for (const port of await listPorts()) yield ok('ports', describePort(port, profile?.board));
    console.log(`Checking the bench on ${printable(claim.serial.port)}...`);
    const bench = { ...claim.serial, signal };
    yield* profile ? examine({ ...bench, profile }) : selfTest(bench);
  } finally {
    await claim.release();
  }
}

export const command: CommandModule<object, Arguments> = {
  command: 'doctor',
  describe: 'Check a bench, wire by wire, and say what to do',
  builder: options,
  handler: async (args) => {
    const findings: Finding[] = [];
    for await (const finding of findingsFor(args)) {
      findings.push(finding);
      console.log(formatFinding(finding));
    }
    console.log(`\n${(args.selfTest ? selfTestConclusion : conclusion)(findings)}`);
    process.exitCode = EXIT_CODES[verdictOf(findings)];
  },
};
