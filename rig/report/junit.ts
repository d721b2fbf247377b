import { create } from 'xmlbuilder2';
import { type Check, groupOf, type Result } from '../judge/result.ts';
import { checkFigures, subject } from './figures.ts';
import { logLine } from './log-text.ts';

/** Only a fault of the sketch is a `failure`. What the rig could not do or decide is an `error`. */
const ELEMENTS = {
  pass: undefined,
  fail: 'failure',
  inconclusive: 'error',
  error: 'error',
  blocked: 'skipped',
  skipped: 'skipped',
} as const;

interface TestCase {
  group: string;
  name: string;
  status: keyof typeof ELEMENTS;
  message: string;
  details: string[];
}

/** xmlbuilder2 passes an `&` through where it looks like the start of an entity. */
const text = (untrusted: string): string =>
  untrusted.replace(/[^\n]+/g, logLine).replaceAll('&', '&amp;');

function caseOf(check: Check, { causes }: Result): TestCase {
  const measured = checkFigures(check);
  const explanations = causes
    .filter(({ checks }) => checks.includes(check.id))
    .map(({ title, evidence, advice }) => `Likely cause: ${title}\n${evidence}\n${advice}`);
  return {
    group: groupOf(check),
    name: check.id,
    status: check.status,
    message: check.message,
    details: [`Rule: ${check.title}`, ...(measured ? [measured] : []), ...explanations],
  };
}

/** The checks, and the run itself where no check accounts for its verdict. */
function casesOf(result: Result): TestCase[] {
  const cases = result.checks.map((check) => caseOf(check, result));
  const { verdict: status, summary: message } = result;
  if (status === 'pass' || cases.some((each) => each.status === status)) return cases;
  return [{ group: 'rig', name: 'rig.run', status, message, details: [] }, ...cases];
}

export function junit(result: Result): string {
  const cases = casesOf(result);
  const count = (element: string): number =>
    cases.filter(({ status }) => ELEMENTS[status] === element).length;
  const totals = {
    tests: cases.length,
    failures: count('failure'),
    errors: count('error'),
    time: (result.playedMs / 1000).toFixed(3),
  };
  const suite = create({ version: '1.0', encoding: 'UTF-8' })
    .ele('testsuites', { name: 'simon-rig', ...totals })
    .ele('testsuite', {
      name: text(subject(result).slice(0, 2).join(', ')),
      ...totals,
      // Jenkins's schema allows this here, and not on <testsuites>.
      skipped: count('skipped'),
    });
  const properties = suite.ele('properties');
  for (const name of ['verdict', 'plan', 'seed', 'command'] as const) {
    properties.ele('property', { name, value: text(String(result[name])) });
  }
  for (const { group, name, status, message, details } of cases) {
    const testCase = suite.ele('testcase', { classname: text(group), name: text(name), time: 0 });
    // GitLab shows only the body, and Jenkins leads with the attribute.
    const body = text([message, ...details].join('\n'));
    const element = ELEMENTS[status];
    if (!element) testCase.ele('system-out').txt(body);
    else {
      const type = element === 'skipped' ? undefined : status;
      testCase.ele(element, { message: text(message), type }).txt(body);
    }
  }
  return `${suite.end({ prettyPrint: true })}\n`;
}
