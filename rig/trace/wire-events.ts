import { z } from 'zod';
import { bound, event, signal, sourcePlace, us } from './event-fields.ts';

/** In base64, where they are not the UTF-8 of the event's `text`. */
const bytes = z.base64().optional();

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
    /** A scenario asked for it and goes on, so the parts and the EEPROM stay as they are. */
    isRestart: z.boolean().optional(),
    /** `millis()` wraps this long after the sketch starts. */
    rolloverUs: bound.optional(),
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
  /** Short gaps in an output that were soon over, as a clock's are: off and on in turn, counted from `us`. */
  event('burst', { us, signal, edgesUs: z.array(bound) }),
  /** What a part shows from this time on, in the form that its file in rig/parts/ gives. */
  event('value', { us, signal, value: z.unknown() }),
  /** The bench set a sensor. */
  event('set', { us, signal, value: z.unknown() }),
  /** No later change of this signal is stored, up to the next reset. */
  event('capped', {
    us,
    signal,
    reason: z.string(),
    /** Only its bursts are left out, and count as flicker. */
    onlyBursts: z.boolean().optional(),
  }),
  /** An edge that the bench really played. */
  event('button', { us, signal, pressed: z.boolean(), errorUs: bound.optional() }),
  /** The bench put this voltage on an analog input. */
  event('analog', { us, signal, volts: z.number() }),
  /** The bench typed this into the console. */
  event('typed', { us, endUs: us, text: z.string(), bytes }),
  /**
   * Console text with its line ending, from the start of its first byte to the end of its last.
   * Text with no LF was cut by a long silence or by its length.
   */
  event('line', {
    us,
    endUs: us,
    text: z.string(),
    bytes,
    /** Each byte that came after a pause: its place, and its time. */
    resumes: z.array(z.tuple([z.int(), us])).optional(),
    /** What it is read as, where a workaround says that it is misspelt. */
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
