import type { InferredOptionTypes } from 'yargs';
import type { ClaimOptions } from '../claim/claim-bench.ts';
import type { BoardOptions } from '../run/open-board.ts';
import { benchOption, consoleOption, durationOption, logOption, portOption } from './options.ts';

/** The flags that choose a real bench. */
export const benchOptions = {
  port: portOption,
  console: consoleOption,
  bench: benchOption,
  wait: durationOption('wait', 'How long to wait for a bench that is in use'),
  log: logOption,
};

type BenchArguments = Partial<InferredOptionTypes<typeof benchOptions>>;

export function claimOptions(args: BenchArguments): ClaimOptions {
  const onWait = (message: string): void => console.error(message);
  return { port: args.port, console: args.console, bench: args.bench, waitUs: args.wait, onWait };
}

/** What a run's repeat command keeps of these flags. */
export function benchFlagsOf({ bench, port, console }: BenchArguments): BoardOptions['benchFlags'] {
  return bench === undefined ? undefined : { bench, port, console };
}
