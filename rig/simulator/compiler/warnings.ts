import type { EventOf } from '../../trace/events.ts';
import { ownPath } from './paths.ts';

type Warning = EventOf<'warning'>;

const MOST_WARNINGS = 20;

/** The warnings that point at a beginner's slip, and that a correct sketch hardly ever has. The flags are clang's, and the words avr-gcc's too. */
const WARNINGS: { flag: string; words: RegExp; kind: Warning['kind'] }[] = [
  {
    flag: 'parentheses',
    words: /assignment (as a condition|used as truth value)/,
    kind: 'assignment-as-test',
  },
  {
    flag: 'unused-comparison',
    words: /^equality comparison result unused/,
    kind: 'test-as-assignment',
  },
  {
    flag: 'shadow',
    words:
      /^declaration (shadows a (local )?variable|of .* shadows a (global|previous local|parameter))/,
    kind: 'shadowed-variable',
  },
  { flag: 'implicit-fallthrough', words: /^unannotated fall-through/, kind: 'missing-break' },
  { flag: 'empty-body', words: /has empty body|around empty body/, kind: 'stray-semicolon' },
  { flag: 'misleading-indentation', words: /^misleading indentation/, kind: 'missing-braces' },
  { flag: 'literal-conversion', words: /changes value/, kind: 'narrow-type' },
  { flag: 'constant-conversion', words: /changes value/, kind: 'narrow-type' },
];

export const WARN_OF_SLIPS = WARNINGS.map(({ flag }) => `-W${flag}`);

/** Those in the sketch's own `files`, from all that the compiler wrote. */
export function warningsIn(messages: string, files: Record<string, string>): Warning[] {
  const found = [...messages.matchAll(/^(.+?):(\d+):\d+: warning: (.*)/gm)];
  return found
    .flatMap(([, path = '', line, message = '']): Warning[] => {
      const kind = WARNINGS.find(({ words }) => words.test(message))?.kind;
      const file = ownPath(path, files);
      return kind && file !== undefined
        ? [{ type: 'warning', kind, file, line: Number(line) }]
        : [];
    })
    .slice(0, MOST_WARNINGS);
}
