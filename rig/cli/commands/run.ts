import type { CommandModule } from 'yargs';
import { benchOptions } from '../bench-options.ts';
import {
  countOption,
  durationOption,
  librariesOption,
  outOption,
  planOption,
  profileOption,
  seedOption,
  sketchOption,
  textOption,
  verboseOption,
} from '../options.ts';
import type { RunArguments } from '../run-command.ts';

const MOST_REPEATS = 1_000_000;

/** They get ready while the rest of the rig loads. The lab's own sketch is most likely in the cache. */
async function startThreads({ sketch }: RunArguments): Promise<void> {
  if (sketch !== undefined)
    (await import('../../simulator/compiler/toolchain.ts')).startToolchain();
  (await import('../../bench/virtual-thread.ts')).VirtualThread.prepare();
}

export const command: CommandModule<object, RunArguments> = {
  command: '$0',
  describe: 'Test a board (--port) or a sketch',
  builder: (yargs) =>
    yargs
      .options({
        sketch: sketchOption,
        ...benchOptions,
        profile: profileOption,
        libraries: librariesOption,
        plan: planOption,
        seed: seedOption,
        out: outOption,
        verbose: verboseOption,
        watch: { type: 'boolean', describe: 'Judge the sketch again on each save' },
        flash: {
          type: 'boolean',
          describe: 'Upload --sketch to the board first, with arduino-cli',
        },
        deadline: durationOption('deadline', 'End with an error after this long'),
        repeat: countOption('repeat', 'Soak: make this many runs', 1, MOST_REPEATS),
        duration: durationOption('duration', 'Soak: start new runs for this long'),
        baseline: textOption('baseline', 'Report drift since this result.json or soak.json'),
      })
      .conflicts('watch', ['port', 'bench', 'repeat', 'duration', 'baseline', 'deadline']),
  handler: async (args) => {
    if (args.port === undefined && args.bench === undefined) await startThreads(args);
    const { runCommand } = await import('../run-command.ts');
    await runCommand(args);
  },
};
