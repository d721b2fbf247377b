/** What a bench may be able to do, beyond pressing a button to GND and watching the board. */
export const ABILITIES = [
  /** It runs the source, and so sees calls, crashes and overruns. */
  'see-source',
  'reset',
  'set-voltage',
  'set-sensor',
  /** It can read a part that has more than one wire. */
  'read-parts',
  'set-clock',
  'bounce-held',
  /** It can type into the console. */
  'type',
  'press-high',
  /** Its times have no error, and it knows when a sketch starts. */
  'exact-time',
  /** No wire of its can be loose, so a silent pin is the sketch's doing. */
  'sound-wires',
  /** It feels its wires, and replays what one of them could have spoilt. */
  'test-wires',
] as const;

export type Ability = (typeof ABILITIES)[number];

const LACKS: Record<Ability, string> = {
  'see-source': 'see into the sketch',
  reset: 'reset the board',
  'set-voltage': 'set a voltage',
  'set-sensor': 'set a sensor',
  'read-parts': 'read a part that has several wires',
  'set-clock': 'make millis() wrap',
  'bounce-held': 'bounce a button that it holds',
  type: 'type into the console',
  'press-high': 'press a button to HIGH',
  'exact-time': 'keep time exactly',
  'sound-wires': 'vouch for its wires',
  'test-wires': 'test its wires',
};

export const cannot = (ability: Ability): string => `This bench cannot ${LACKS[ability]}.`;
