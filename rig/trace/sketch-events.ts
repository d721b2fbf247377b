import { z } from 'zod';
import { bound, event, signal, sourcePlace, us } from './event-fields.ts';
import { REPAIR_KINDS } from './repair.ts';

/** `handedIn`: the student's own copy, and not the instructor's. */
export const usedLibrary = z.object({
  name: z.string(),
  version: z.string().optional(),
  sha256: z.string(),
  handedIn: z.boolean(),
});

/** What only running the source can show. Each kind is limited to its first few occurrences. */
export const sketchEvents = [
  event('build', {
    /** `unsupported`: it needs something that the simulator lacks, which `missing` names. */
    status: z.enum(['built', 'failed', 'unsupported']),
    diagnostics: z.array(
      z.object({ severity: z.enum(['error', 'warning']), message: z.string(), ...sourcePlace }),
    ),
    missing: z.array(z.string()).optional(),
    /** Those of `missing` that are the headers of libraries. */
    missingLibraries: z.array(z.string()).optional(),
    /** Headers of the student's own that were not handed in. The status is `failed`. */
    missingOwn: z.array(z.string()).optional(),
    /** What the first error means, and what to do about it, as sentences. */
    hint: z.string().optional(),
    /** The libraries that were compiled with the sketch. */
    libraries: z.array(usedLibrary).optional(),
    /** In format 1, which had no `source`: some of its string literals, where it did not build. */
    strings: z.array(z.string()).optional(),
    by: z.enum(['simulator', 'arduino-cli']),
  }),
  /** The sketch's own files, so that a cause can point at a line. */
  event('source', { files: z.record(z.string(), z.string()) }),
  /** For the whole run, the bench differed from the profile so, to get past a mistake that hid the rest. */
  event('workaround', {
    /** The id of that mistake. */
    cause: z.string(),
    /** The check that fails for that mistake. */
    check: z.string(),
    console: z.object({ port: z.enum(['Serial', 'Serial1']), baud: z.number() }).optional(),
    usbHost: z.boolean().optional(),
    /** The ports were open, Serial1 at this rate, whatever the sketch asked for. */
    openAtBaud: z.number().optional(),
    baudUsed: z.number().optional(),
    /** A first line that the sketch lacks, which the bench printed as each `setup()` ended. */
    greeting: z.string().optional(),
    /** Lines, with `{n}` for each number. */
    spellings: z.array(z.object({ printed: z.string(), meant: z.string() })).optional(),
    signals: z
      .array(
        z.object({
          name: signal,
          pinNumber: z.int().optional(),
          pinNumbers: z.record(z.string(), z.int()).optional(),
          bus: z.object({ sda: z.int(), scl: z.int() }).optional(),
          i2c: z.int().optional(),
          active: z.enum(['high', 'low']).optional(),
          pull: z.literal('external').optional(),
          /** A write made the pin an output. */
          isDriven: z.boolean().optional(),
        }),
      )
      .optional(),
    ...sourcePlace,
  }),
  /** What the compiler finds suspicious in a sketch that failed. */
  event('warning', { kind: z.enum(REPAIR_KINDS), file: z.string(), line: z.int() }),
  /** With a `main()` of its own, that is at once, and no `loop()` follows. */
  event('setup-done', { us, hasOwnMain: z.literal(true).optional() }),
  /** The sketch first called this address on this bus. `signal` is the part that answered. */
  event('i2c', {
    us,
    sda: z.int(),
    scl: z.int(),
    address: z.int(),
    signal: signal.optional(),
    ...sourcePlace,
  }),
  /** The sketch first read its EEPROM. */
  event('eeprom', { us }),
  /** The sketch asked for something that the bench does not have: `what` follows "asked for". */
  event('lacking', { us, what: z.string(), ...sourcePlace }),
  /** `delay()` was executed at this place in the source, or inside an instructor's `library`. */
  event('delay', {
    us,
    ms: z.number(),
    isMicroseconds: z.boolean().optional(),
    /** The function that counted those down, where the bench tells it from `delayMicroseconds`. */
    name: z.string().optional(),
    library: z.string().optional(),
    ...sourcePlace,
  }),
  /** In the `sinceUs` that it has run, the sketch has spent `totalUs` in delays of 50 ms or more. */
  event('delayed', { us, totalUs: bound, sinceUs: bound }),
  /** From `us` to the end of its boot, the sketch went round this loop, and did nothing. */
  event('stuck', { us, within: z.enum(['setup', 'loop']), ...sourcePlace }),
  /** A pass of `loop()` that began at `us` was the longest so far, and over 1 ms. */
  event('long-pass', {
    us,
    durationUs: bound,
    by: z.enum(['delay', 'delayMicroseconds', 'print', 'bus', 'spin']),
    ...sourcePlace,
  }),
  /** The sketch stopped for good. `unsupported`: at a call that the simulator lacks. */
  event('halt', {
    us,
    reason: z.enum(['hang', 'trap', 'exit', 'stack', 'memory', 'crash', 'unsupported']),
    detail: z.string(),
    ...sourcePlace,
  }),
  /** The sketch indexed past an array and ran on. */
  event('overrun', { us, detail: z.string(), write: z.boolean().optional(), ...sourcePlace }),
  /** The sketch read memory that it had never set, and ran on. */
  event('unset-read', { us, detail: z.string(), ...sourcePlace }),
  /** A pin that the sketch uses changed its mode. */
  event('pin-mode', {
    us,
    pin: z.int(),
    mode: z.enum(['output', 'floating', 'pull-up', 'pull-down']),
    ...sourcePlace,
  }),
  /** An output that is none of the profile's signals changed. */
  event('other-pin', { us, pin: z.int(), high: z.boolean(), ...sourcePlace }),
  event('serial-begin', {
    us,
    port: z.enum(['Serial', 'Serial1']),
    baud: z.number(),
    /** Its TX is not the pin that the console's wire is on. */
    onOtherPins: z.literal(true).optional(),
    ...sourcePlace,
  }),
  /** A line that the console did not get: on the other port, before `begin`, or at another rate. */
  event('unheard', { us, port: z.enum(['Serial', 'Serial1']), text: z.string(), ...sourcePlace }),
  /** The sketch has polled a port that is not ready for a second or more: `while (!Serial)`. */
  event('port-wait', { us, port: z.enum(['Serial', 'Serial1']), ...sourcePlace }),
] as const;
