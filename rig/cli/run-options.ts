import type { InferredOptionTypes } from 'yargs';
import { benchOptions } from './bench-options.ts';
import {
  countOption,
  durationOption,
  labOptions,
  outOption,
  planOption,
  seedOption,
  sketchOption,
  textOption,
  verboseOption,
} from './options.ts';

const MOST_REPEATS = 1_000_000;

export const runOptions = {
  sketch: sketchOption,
  ...benchOptions,
  ...labOptions,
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
} as const;

/** Durations are in microseconds. */
export type RunArguments = InferredOptionTypes<typeof runOptions>;
