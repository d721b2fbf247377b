import type { CommandModule } from 'yargs';
import { type RunArguments, runOptions } from '../run-options.ts';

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
      .options(runOptions)
      .conflicts('watch', ['port', 'bench', 'repeat', 'duration', 'baseline', 'deadline']),
  handler: async (args) => {
    if (args.port === undefined && args.bench === undefined) await startThreads(args);
    const { runCommand } = await import('../run-command.ts');
    await runCommand(args);
  },
};
