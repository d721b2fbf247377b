import type Mocha from 'mocha';

export interface SpecCheck {
  id: string;
  title: string;
  test: Mocha.Test;
}

export const slug = (text: string): string =>
  text
    .toLowerCase()
    .match(/[\p{L}\d]+/gu)
    ?.join('-') ?? 'check';

/** A group or a check as a person may write it: `lossSignal` is `losssignal`. */
export const asId = (written: string): string => written.split('.').map(slug).join('.');

export function groupOf(check: { id: string }): string {
  return check.id.slice(0, check.id.indexOf('.'));
}

/** Whether the check, or its whole group, is one of these. */
export function isAmong(check: { id: string }, ids: readonly string[]): boolean {
  return ids.includes(check.id) || ids.includes(groupOf(check));
}

/**
 * `describe('playback')` and `it('on-time: each flash lasts...')` make `playback.on-time`. A nested
 * `describe` goes into the id only where the id would otherwise stand twice.
 */
export function checksOf(root: Mocha.Suite): SpecCheck[] {
  const named: (SpecCheck & { fullId: string })[] = [];
  root.eachTest((test) => {
    const [, name = test.title, title = test.title] = /^([\w-]+): (.*)$/s.exec(test.title) ?? [];
    const [group = '', ...inner] = test.titlePath();
    const idOf = (...words: string[]): string => `${slug(group)}.${slug(words.join(' '))}`;
    named.push({ id: idOf(name), fullId: idOf(...inner.slice(0, -1), name), title, test });
  });
  return named.map(({ id, fullId, title, test }) => ({
    id: named.some((other) => other.id === id && other.test !== test) ? fullId : id,
    title,
    test,
  }));
}
