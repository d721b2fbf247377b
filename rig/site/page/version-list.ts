// The list from which a student goes back to an earlier version.
import { counted, listed, printable } from '../../common/text.ts';
import { SYMBOLS } from '../../report/figures.ts';
import { byId, element } from '../../report/page/dom.ts';
import { MANIFEST } from '../platform/manifest.ts';
import { isSameWork, type Work } from '../work.ts';
import { ask, button } from './controls.ts';
import { changedLines } from './lines.ts';
import { allVersions, forgetVersion, type Version } from './versions.ts';

const WHEN = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
  second: '2-digit',
});
const MOST_NAMED = 3;

export const outcomeText = ({ verdict, mark, outOf }: NonNullable<Version['outcome']>): string =>
  `${verdict.toUpperCase()}${mark === undefined ? '' : `, ${mark} of ${outOf}`}`;

function badgeOf({ outcome }: Version): HTMLElement {
  if (!outcome) return element('span', { class: 'badge skipped' }, 'not checked');
  const text = `${SYMBOLS[outcome.verdict]} ${outcomeText(outcome)}`;
  return element('span', { class: `badge ${outcome.verdict}` }, text);
}

function contentsOf(work: Work, before?: Work): string {
  const paths = Object.keys(work.files);
  const names = paths.length > MOST_NAMED ? counted(paths.length, 'file') : listed(paths);
  const changed = before?.name === work.name && changedLines(before, work);
  return printable(changed ? `${names} · ${counted(changed, 'line')} changed` : names);
}

/** `goBack` is given the work that the student chose, and what it is called. */
export async function showVersions(
  now: Work,
  goBack: (work: Work, called: string) => unknown,
): Promise<void> {
  const dialog = byId('versions') as HTMLDialogElement;
  const row = (
    work: Work,
    called: string,
    head: Node[],
    about: string,
    more: Node[] = [],
  ): Node => {
    const open = button('Open', () => (dialog.close(), goBack(work, called)));
    open.ariaLabel = `Open ${called}`;
    const isHere = isSameWork(work, now) && work.others === now.others;
    const here = element('span', { class: 'muted' }, 'in the editor');
    return element(
      'li',
      {},
      element('div', {}, ...head, element('div', { class: 'muted' }, about)),
      element('span', { class: 'buttons' }, isHere ? here : open, ...more),
    );
  };
  const rows = (await allVersions()).map((version, at, all) => {
    const when = WHEN.format(version.atMs);
    const called = `the version of ${when}`;
    const forget = button('Delete', async () => {
      if (!(await ask(`Delete ${called} for good?`, [['Delete', true]]))) return;
      await forgetVersion(version, now);
      await showVersions(now, goBack);
    });
    forget.ariaLabel = `Delete ${called}`;
    const head = [element('b', {}, when, ' '), badgeOf(version)];
    return row(version, called, head, `${version.occasion} · ${contentsOf(version, all[at - 1])}`, [
      forget,
    ]);
  });
  const { starter } = MANIFEST;
  const title = element('b', {}, 'The starter sketch');
  if (starter) rows.unshift(row(starter, 'the starter sketch', [title], contentsOf(starter)));
  const none = element('li', {}, 'There are none yet. Press Check to keep the first.');
  byId('version-list').replaceChildren(...(rows.length > 0 ? rows.reverse() : [none]));
  if (!dialog.open) dialog.showModal();
}
