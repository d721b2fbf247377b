import type { Check, Measurement, Result } from '../../judge/result.ts';
import type { TraceEvent } from '../../trace/events.ts';
import type { Trace } from '../../trace/trace.ts';

/** Text that means something in a page, XML, Markdown, a terminal or a CI log. */
export const HOSTILE_TEXTS = [
  '</script><script>alert(1)</script>',
  '"><img src=x onerror=alert(1)>',
  ']]> <!-- &amp; &nbsp; &#1; &',
  '\x1b[2J\x1b]0;title\x07\x9b31m\r\0',
  '\u202egnp.exe\u2066 \ufffd \uffff \ud800',
  '| **bold** _a_ `b` ~~c~~ ![d](x.png) $e$ \\',
  '# heading\n- item\n\n---\n1. one',
  'https://example.com www.example.com a@example.com :tada: #1',
  '\n::error::forged\n  ::add-mask::x ##[error]y ##vso[task.complete]',
  '\n[[ATTACHMENT|secret.txt]]\n',
];

/** A flash of the green LED from 1 s on, which may last 393 to 407 ms. */
export function flash(value: number, changes: Partial<Measurement> = {}): Measurement {
  return {
    label: 'Round 1, flash 1 (green) stayed on',
    value,
    error: 0.1,
    limits: { min: 393, max: 407 },
    unit: 'ms',
    status: value >= 393 && value <= 407 ? 'pass' : 'fail',
    place: { fromUs: 1e6, toUs: 1e6 + value * 1000, lane: 'led1' },
    ...changes,
  };
}

export function check(id: string, status: Check['status'], changes: Partial<Check> = {}): Check {
  const texts = { title: `The rule of ${id}`, message: `The finding of ${id}.` };
  return { id, status, ...texts, measurements: [], ...changes };
}

export function line(us: number, text: string): TraceEvent {
  return { type: 'line', us, endUs: us + Math.round(Buffer.byteLength(text) * 86.8), text };
}

export function traceOf(events: TraceEvent[]): Trace {
  const { bench, plan, seed, versions } = resultOf();
  const run = { bench, plan, seed, versions, arguments: [], profile: {} };
  return { header: { type: 'simon-rig-trace', format: 1, ...run }, events };
}

export const LONG_FLASH_EVENTS: TraceEvent[] = [
  { type: 'reset', us: 0, how: 'power' },
  line(1e6, 'PLAY 1\r\n'),
  { type: 'output', us: 1e6, signal: 'led1', on: true },
  { type: 'output', us: 1_452_000, signal: 'led1', on: false },
  { type: 'end', us: 2e6 },
];

/** The result of `LONG_FLASH_EVENTS`, with a check of each status. */
export function resultOf(changes: Partial<Result> = {}): Result {
  return {
    format: 1,
    verdict: 'fail',
    summary: 'The summary.',
    causes: [
      {
        id: 'long-flash',
        title: 'The flashes are too long',
        evidence: 'The evidence.',
        advice: 'The advice.',
        checks: ['playback.on'],
      },
    ],
    checks: [
      check('build.compiles', 'pass'),
      check('playback.on', 'fail', { measurements: [flash(452)] }),
      check('answers.right', 'blocked', { blockedBy: 'playback.on' }),
      check('debounce.glitch', 'inconclusive'),
      check('timeout.later', 'skipped'),
    ],
    notes: ['The note.'],
    bench: { kind: 'virtual', clockError: 0 },
    profile: {
      name: 'sample',
      title: 'Sample game',
      board: 'Sample board',
      colours: ['red', 'green'],
      signals: signalsFor('red', 'green'),
      baud: 115200,
    },
    plan: 'quick',
    seed: 7,
    sketch: { name: 'sample.ino', sha256: 'ab'.repeat(32) },
    playedMs: 2000,
    versions: { rig: '1.0.0' },
    command: 'simon-rig --seed 7',
    ...changes,
  };
}

/** A run with this text in every field that a sketch, its name or a profile can reach. */
export function runSaying(text: string): { result: Result; trace: Trace } {
  const texts = { title: text, message: text };
  const source = [{ file: text, line: 1 }];
  const result = resultOf({
    summary: text,
    causes: [
      { id: 'x', title: text, evidence: text, advice: text, checks: ['playback.on'], source },
    ],
    mark: {
      mark: 1,
      outOf: 2,
      losses: [{ title: text, evidence: `${text}.`, points: 1, checks: [], source }],
    },
    checks: [
      check('playback.on', 'fail', { ...texts, measurements: [flash(452, { label: text })] }),
      check('build.compiles', 'fail', texts),
      check('rounds.count', 'pass', texts),
      check('timeout.later', 'skipped', texts),
    ],
    notes: [text],
    profile: {
      name: text,
      title: text,
      board: text,
      colours: [text, text],
      signals: signalsFor(text, text),
      baud: 115200,
    },
    sketch: { name: text, sha256: text },
    versions: { [text]: text },
    command: text,
  });
  const diagnostics = [{ severity: 'error' as const, message: text, file: text, line: 1 }];
  const trace = traceOf([
    { type: 'build', status: 'failed', by: 'simulator', diagnostics },
    { type: 'source', files: { [text]: text } },
    { type: 'caption', us: 0, title: text },
    line(1.1e6, text),
    { type: 'halt', us: 1.2e6, reason: 'trap', detail: text },
    ...LONG_FLASH_EVENTS,
  ]);
  return { result, trace };
}

/** The signals of a game with these colours. */
export function signalsFor(...colours: string[]) {
  return colours.flatMap((name, n) => [
    { name: `led${n}`, label: `${name} LED`, kind: 'output', pin: `D${2 + n}`, active: 'high' },
    {
      name: `button${n}`,
      label: `${name} button`,
      kind: 'button',
      pin: `D${8 + n}`,
      active: 'low',
    },
  ]);
}
