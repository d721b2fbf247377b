import { z } from 'zod';
import { ABILITIES } from './abilities.ts';
import { REPAIR_KINDS, repairFields } from './repair.ts';

// Every `us` is a raw time on the bench's own clock. Events are stored as they arrive, which on
// hardware is not always in the order of their times.

const us = z.number().min(-1e13).max(1e13);
const bound = z.number().min(0).max(1e13);
/** A signal's name in the profile. */
const signal = z.string();
/** On the virtual bench: the call, or the loop, that did it. */
const sourcePlace = { file: z.string().optional(), line: z.int().optional() };

function event<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> {
  return z.object({ type: z.literal(type), ...shape });
}

/** What a bench sees on the wires. */
export const wireEvents = [
  /**
   * Only what follows a reset is judged, and every output counts as off at it. `us` is the end of the
   * reset; for `person` with no `errorUs`, when the rig began to wait. `port`: by DTR and RTS on
   * the board's USB port. `joined`: no reset, a running sketch.
   */
  event('reset', {
    us,
    how: z.enum(['power', 'wire', 'person', 'port', 'joined']),
    errorUs: bound.optional(),
  }),
  /**
   * The true time lies within `errorUs` of `us`. Absent, the error is 0. With `pwm`, the output is
   * on for the first `onUs` of each period from `us` until its next event.
   */
  event('output', {
    us,
    signal,
    on: z.boolean(),
    errorUs: bound.optional(),
    pwm: z.object({ periodUs: z.number().min(1), onUs: bound }).optional(),
    ...sourcePlace,
  }),
  /**
   * An output that is stored as on had gaps between these times, too short and too many to store.
   * They add up to `offUs`, where the bench could tell.
   */
  event('flicker', { us, endUs: us, signal, offUs: bound.optional() }),
  /** No later change of this output is stored, up to the next reset. */
  event('capped', { us, signal, reason: z.string() }),
  /** An edge that the bench really played. */
  event('button', { us, signal, pressed: z.boolean(), errorUs: bound.optional() }),
  /** The bench put this voltage on an analog input. */
  event('analog', { us, signal, volts: z.number() }),
  /** The bench typed this into the console. */
  event('typed', { us, endUs: us, text: z.string() }),
  /**
   * Console text with its line ending, from the start of its first byte to the end of its last.
   * Text with no LF was cut by a long silence or by its length.
   */
  /** `meant`: what it is read as, where a workaround says that it is misspelt. */
  event('line', {
    us,
    endUs: us,
    text: z.string(),
    meant: z.string().optional(),
    errorUs: bound.optional(),
    ...sourcePlace,
  }),
  /** Lines of a flood that were seen and not stored; `knownLines` of them are lines of the lab's. */
  event('chatter', { us, endUs: us, lines: z.int(), knownLines: z.int() }),
  /** Console bytes with no stop bit, as at a wrong baud rate. */
  event('framing', { us, count: z.int(), shortestPulseUs: z.number().optional() }),
  event('pull-up', { us, signal, found: z.enum(['present', 'absent', 'slow']) }),
  /** The rig lost evidence between these times. `endUs` absent: to the end of the run. */
  event('loss', {
    us,
    endUs: us.optional(),
    what: z.enum(['console', 'outputs', 'buttons']),
    signal: signal.optional(),
    reason: z.string(),
    /** Only a sketch that printed as it started lost anything, so a scenario's check may still pass. */
    atStart: z.boolean().optional(),
  }),
  /** The probe's clock read `us` at some moment between the two times on the host's clock. */
  event('ping', { us, sentUs: us, receivedUs: us }),
  /** A wiring test has shown this wire sound, so that its silence is the sketch's doing. */
  event('wire-ok', { wire: z.enum(['console', 'output', 'button']), signal: signal.optional() }),
  /**
   * A wire that rests high fell with nothing to pull it, or came back. `isMild`: before the sketch's
   * first line, or after the rig's own reset, where it can make a check fail but not pass.
   */
  event('wire', {
    us,
    wire: z.enum(['reset', 'console', 'button']),
    signal: signal.optional(),
    isSound: z.boolean(),
    isMild: z.boolean().optional(),
  }),
  /** Something about the bench that a person should know. It changes no verdict. */
  event('note', { text: z.string() }),
] as const;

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
    /** Lines, with `{n}` for each number. */
    spellings: z.array(z.object({ printed: z.string(), meant: z.string() })).optional(),
    signals: z
      .array(
        z.object({
          name: signal,
          pinNumber: z.int().optional(),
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
  event('setup-done', { us }),
  /** `delay()` was executed at this place in the source, or inside an instructor's `library`. */
  event('delay', {
    us,
    ms: z.number(),
    isMicroseconds: z.boolean().optional(),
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
    by: z.enum(['delay', 'delayMicroseconds', 'print', 'spin']),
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
    ...sourcePlace,
  }),
  /** A line that the console did not get: on the other port, before `begin`, or at another rate. */
  event('unheard', { us, port: z.enum(['Serial', 'Serial1']), text: z.string(), ...sourcePlace }),
  /** The sketch has polled a port that is not ready for a second or more: `while (!Serial)`. */
  event('port-wait', { us, port: z.enum(['Serial', 'Serial1']), ...sourcePlace }),
] as const;

const GESTURES = [
  /** Clean and of an easy length. */
  'press',
  /** Bounces on press and on release. */
  'bounce',
  /** As short as a press that must count. */
  'short',
  /** Follows the one before as soon as the game must allow. */
  'rapid',
  'hold',
  /** As long as a LOW that must not count. */
  'glitch',
  /** Two LOWs that are too short to count, and together span more than the debounce time. */
  'rattle',
  /** One step in the search for the debounce threshold. */
  'trial',
  /** Meant only to end a turn that the game did not end. */
  'nudge',
  /** Meant to start a game. */
  'start',
  /** The answer to what may be a playback, while the game should be waiting for its start. */
  'guess',
] as const;

/** What the rig set out to do. */
const intentEvents = [
  /** A caption for the timeline, which lasts until the next one. */
  event('caption', { us, title: z.string() }),
  /** A scenario begins with the next reset. `digest` tells whether its function has changed since. */
  event('scenario', { id: z.string(), digest: z.string() }),
  /** The scenario's sketch has started, or the scenario has named a moment. */
  event('mark', { us, errorUs: bound.optional(), name: z.string().optional() }),
  /** With none of the three reasons, the scenario's function returned. */
  event('scenario-end', {
    us,
    /** A wait ran out: for this level of an output, or else for a line. */
    awaited: z
      .object({
        fromUs: us,
        signal: signal.optional(),
        on: z.boolean().optional(),
        line: z.string().optional(),
      })
      .optional(),
    /** The bench lacks this ability. */
    lacks: z.enum(ABILITIES).optional(),
    /** The function threw, or never ended. */
    broke: z.string().optional(),
  }),
  /** A waveform given to the bench: times of press, release, press, release and so on. */
  event('gesture', {
    kind: z.enum(GESTURES),
    signal,
    edgesUs: z.array(us).min(2).max(200),
    /** Above 0, the player had changed its manner of pressing to get further in the game. */
    pace: z.int().optional(),
  }),
  /** The player, going by the LEDs alone, took a playback to be over. */
  event('turn', { us }),
  /** What follows is played again. `outOfTime` is as at the `end`, for the game before it. */
  event('replay', { us, outOfTime: z.boolean().optional() }),
  /** The rig has seen everything up to `us`. */
  event('seen', { us }),
] as const;

const runEvent = z.discriminatedUnion('type', [
  ...wireEvents,
  ...sketchEvents,
  ...intentEvents,
  /** The last event of a whole trace. `error` says how the rig failed. */
  event('end', { us, error: z.string().optional(), outOfTime: z.boolean().optional() }),
]);

export const traceEventSchema = z.discriminatedUnion('type', [
  ...runEvent.options,
  /** Repairs come after the `end`, since the verdict does not wait for them. */
  event('repair', repairFields),
  /** The sketch did not build. With the compiler's own fixes on these lines it did, and had this mark. */
  event('fixed-build', {
    lines: z.array(z.object({ file: z.string(), line: z.int() })),
    mark: z.number(),
    outOf: z.number(),
  }),
  /** A run of the board's source on the virtual bench, for what a board cannot show. */
  event('source-run', { events: z.array(runEvent) }),
]);

export type WireEvent = z.output<(typeof wireEvents)[number]>;
export type SketchEvent = z.output<(typeof sketchEvents)[number]>;
export type RunEvent = z.output<typeof runEvent>;
export type TraceEvent = z.output<typeof traceEventSchema>;
export type EventOf<Type extends TraceEvent['type']> = Extract<TraceEvent, { type: Type }>;
export type GestureKind = (typeof GESTURES)[number];
