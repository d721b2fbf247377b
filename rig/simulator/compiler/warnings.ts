import type { EventOf } from '../../trace/events.ts';
import type { Diagnostic } from './diagnostics.ts';

type Warning = EventOf<'warning'>;

/** The warnings that point at a beginner's slip, and that a correct sketch hardly ever has. */
export const WARNINGS: { flag: string; words: RegExp; kind: Warning['kind'] }[] = [
  { flag: 'parentheses', words: /assignment as a condition/, kind: 'assignment-as-test' },
  {
    flag: 'unused-comparison',
    words: /^equality comparison result unused/,
    kind: 'test-as-assignment',
  },
  { flag: 'shadow', words: /^declaration shadows a (local )?variable/, kind: 'shadowed-variable' },
  { flag: 'implicit-fallthrough', words: /^unannotated fall-through/, kind: 'missing-break' },
  { flag: 'empty-body', words: /has empty body/, kind: 'stray-semicolon' },
  { flag: 'misleading-indentation', words: /^misleading indentation/, kind: 'missing-braces' },
  { flag: 'literal-conversion', words: /changes value/, kind: 'narrow-type' },
  { flag: 'constant-conversion', words: /changes value/, kind: 'narrow-type' },
];

export function warningsIn(diagnostics: Diagnostic[]): Warning[] {
  return diagnostics.flatMap(({ message, file, line }) => {
    const kind = WARNINGS.find(({ words }) => words.test(message))?.kind;
    return kind && file !== undefined && line !== undefined
      ? { type: 'warning', kind, file, line }
      : [];
  });
}
