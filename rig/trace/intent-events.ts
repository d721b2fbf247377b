import { z } from 'zod';
import { ABILITIES } from './abilities.ts';
import { bound, event, signal, us } from './event-fields.ts';

export const GESTURES = [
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
export const intentEvents = [
  /** A caption for the timeline, which lasts until the next one. */
  event('caption', { us, title: z.string() }),
  /** A scenario begins with the next reset. `digest` tells whether its function has changed since. */
  event('scenario', { id: z.string(), digest: z.string() }),
  /** The scenario's sketch has started, or the scenario has named a moment. */
  event('mark', { us, errorUs: bound.optional(), name: z.string().optional() }),
  /** The scenario drew this number. */
  event('random', { us, value: z.int() }),
  /** The scenario pressed a button and left it so, or let it go, in this many edges. */
  event('hold', { signal, pressed: z.boolean(), edges: z.int().min(1) }),
  /** With none of the three reasons, the scenario's function returned. */
  event('scenario-end', {
    us,
    /** A wait ran out: for this level of an output, for a line, or else for `setup()` to return. */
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
