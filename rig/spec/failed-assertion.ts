// A failed assertion of a lab's own, in sentences. Chai's words and values are for programmers.
import { quoted } from '../common/text.ts';
import { endsWithValue, exchangeIn, outputBehind } from './accounts.ts';
import type { CheckFinding } from './finding.ts';

export interface FailedAssertion extends Error {
  actual?: unknown;
  expected?: unknown;
  operator?: string;
  /** From node:assert, where the spec gave no message. */
  generatedMessage?: boolean;
  /** What `expect` was given, which for a length is not `actual`. */
  subject?: unknown;
}

const EQUALITIES = ['strictEqual', 'deepStrictEqual', 'deepEqual', '=='];

const isTexts = (items: unknown[]): items is string[] =>
  items.every((item) => typeof item === 'string');

/** Where texts had to be equal, the first that was not. */
function difference({ actual, expected, operator = '' }: FailedAssertion): string | undefined {
  const [found, due] = [[actual].flat(), [expected].flat()];
  const isAlike = Array.isArray(actual) === Array.isArray(expected);
  if (!EQUALITIES.includes(operator) || !isAlike || !isTexts(found) || !isTexts(due))
    return undefined;
  const at = [...due, undefined].findIndex((text, index) => text !== found[index]);
  const [got, wanted] = [found[at], due[at]];
  if (wanted !== undefined)
    return `The rig found ${got ? quoted(got) : 'nothing'} in place of ${quoted(wanted)}.`;
  return got === undefined ? undefined : `The rig found ${quoted(got)} where nothing was due.`;
}

export function assertionMessage(error: FailedAssertion, finding: CheckFinding): string {
  const { message, generatedMessage, actual, subject = actual } = error;
  const own = generatedMessage ? '' : message.replace(/(^|: )expected .*$|\n\n.*$/s, '').trim();
  const seen =
    (endsWithValue(finding) ? undefined : difference(error)) ?? outputBehind(finding, subject);
  const sentences = [own && (/[.?!]$/.test(own) ? own : `${own}.`), seen].filter(Boolean);
  if (sentences.length > 0) return sentences.join(' ');
  return exchangeIn(finding) ? 'The lines are not those that were due.' : message;
}
