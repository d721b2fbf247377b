// The lab's checks, clause by clause, with how each came out at the last check.
import { printable } from '../../common/text.ts';
import { type Check, groupOf, type Status } from '../../judge/result.ts';
import { groupedBy, headline, SYMBOLS } from '../../report/figures.ts';
import { byId, element } from '../../report/page/dom.ts';
import { MANIFEST } from '../platform/manifest.ts';

type Listed = Pick<Check, 'id' | 'title'> & Partial<Check>;

const GRAVEST_FIRST: Status[] = ['fail', 'inconclusive', 'blocked', 'pass'];
const WORDS: Record<Status, string> = {
  pass: 'Passes',
  fail: 'Fails',
  inconclusive: 'Undecided',
  blocked: 'Not reached',
  skipped: 'Skipped',
};

const symbol = (status?: Status): HTMLElement =>
  element(
    'span',
    {
      class: `symbol ${status ?? 'skipped'}`,
      role: 'img',
      'aria-label': status ? WORDS[status] : 'Not checked yet',
    },
    status ? SYMBOLS[status] : '○',
  );

function tallyOf(checks: Listed[]): string {
  if (checks.every(({ status }) => !status)) return `${checks.length} to pass`;
  return `${checks.filter(({ status }) => status === 'pass').length} of ${checks.length} pass`;
}

function row({ title, status, message = '' }: Listed): HTMLElement {
  const isTold = status === 'fail' || status === 'inconclusive';
  const why = isTold ? element('div', { class: 'muted' }, printable(message)) : '';
  return element('li', {}, symbol(status), element('div', {}, printable(headline(title)), why));
}

/** With no checks, it lists those that the lab has. A clause that the student has opened stays open. */
export function showChecks(checked: Check[] = []): void {
  const made = checked.filter(({ status }) => status !== 'skipped');
  const checks: Listed[] = made.length > 0 ? made : MANIFEST.checks;
  const opened = [...byId('clauses').querySelectorAll<HTMLElement>('[open]')];
  const clauses = groupedBy(checks, groupOf).map(([name, own]) => {
    const gravest = GRAVEST_FIRST.find((each) => own.some(({ status }) => status === each));
    const title = element('b', {}, printable(headline(`${name.replaceAll('-', ' ')} `)));
    const tally = element('span', { class: 'muted' }, tallyOf(own));
    return element(
      'details',
      {
        'data-clause': name,
        ...(opened.some(({ dataset }) => dataset.clause === name) && { open: '' }),
      },
      element('summary', {}, symbol(gravest), title, tally),
      element('ul', {}, ...own.map(row)),
    );
  });
  byId('clauses').replaceChildren(...clauses);
  byId('tally').textContent = tallyOf(checks);
}
