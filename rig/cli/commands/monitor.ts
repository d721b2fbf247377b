import type { CommandModule, InferredOptionTypes } from 'yargs';
import { InputError } from '../../common/errors.ts';
import type { MonitorOptions } from '../../monitor/monitor.ts';
import type { LabProfile } from '../../lab/lab.ts';
import { benchOptions, claimOptions } from '../bench-options.ts';
import { DEFAULT_SEED, labOptions, seedOption, sketchOption } from '../options.ts';
import { stopSignal } from '../signals.ts';

const options = {
  sketch: sketchOption,
  ...benchOptions,
  ...labOptions,
  seed: seedOption,
};
type Arguments = InferredOptionTypes<typeof options>;

async function show(bench: Omit<MonitorOptions, 'keyboard' | 'terminal'>): Promise<void> {
  const { monitor } = await import('../../monitor/monitor.ts');
  await monitor({ ...bench, keyboard: process.stdin, terminal: process.stdout });
}

async function showSerial(args: Arguments, profile: LabProfile): Promise<void> {
  if (args.sketch) {
    throw new InputError('monitor shows the sketch that is on the board: leave --sketch out.');
  }
  const { openSerialBench } = await import('../../bench/serial-bench.ts');
  const { claimBench } = await import('../../claim/claim-bench.ts');
  const signal = stopSignal();
  const { serial, release } = await claimBench({ ...claimOptions(args), profile, signal });
  await show({
    profile,
    signal,
    slowToRealTime: false,
    open: (sink) => openSerialBench({ ...serial, profile, signal }, sink),
  }).finally(release);
}

async function showVirtual(args: Arguments, profile: LabProfile): Promise<void> {
  if (args.console) throw new InputError('--console needs --port or --bench.');
  const { openVirtualBench } = await import('../../bench/virtual-bench.ts');
  const { buildProgram } = await import('../../emulator/setup.ts');
  const program = await buildProgram({ profile, sketch: args.sketch });
  await show({
    profile,
    signal: stopSignal(),
    slowToRealTime: true,
    open: (sink) => openVirtualBench({ program, profile, seed: args.seed ?? DEFAULT_SEED }, sink),
  });
}

export const command: CommandModule<object, Arguments> = {
  command: 'monitor',
  describe: 'Watch the outputs and the console, and work the inputs from the keyboard',
  builder: options,
  handler: async (args) => {
    const { loadProfile } = await import('../labs.ts');
    const profile = loadProfile(args.profile, args);
    await (args.port || args.bench ? showSerial : showVirtual)(args, profile);
  },
};
