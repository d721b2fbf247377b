// The work in the editor: where it comes from, where it is kept, and that no edit of it is lost.
import { messageOf } from '../../common/errors.ts';
import { listed, quoted } from '../../common/text.ts';
import { byId } from '../../report/page/dom.ts';
import { MANIFEST } from '../platform/manifest.ts';
import { isBlank, isSameWork, type Work } from '../work.ts';
import { ask, onPress } from './controls.ts';
import { Editor } from './editor.ts';
import { save } from './files.ts';
import { type Given, type OfferedFiles, offerOf, type Opened } from './intake.ts';
import { FORMAT, KeptWork } from './kept-work.ts';
import { packed } from './others.ts';
import { type Retabbed, withNewTab, withoutTab, withTabRenamed } from './tab-names.ts';
import { showNotice, showProblem, showStorage } from './verdict.ts';
import { showVersions } from './version-list.ts';
import { keepOthers, keepVersion, keptOthers } from './versions.ts';

const BLANK: Work = { name: 'sketch', files: { 'sketch.ino': '' } };
const NOT_KEPT =
  'This browser is not keeping your work: its storage is full or turned off. Download it before you leave.';
const NO_VERSION =
  'This browser did not keep that version: its storage is full or turned off. Download what you need, or delete some versions.';
const FOREIGN =
  'This browser holds work that this version of the page cannot open, and it is left as it is. Reload the page when you are online. What you write now is not kept: download it before you leave.';
const WAY_BACK = 'What was here before is under Versions.';

/** Whether there is nothing of the student's in it. */
export const isUntouched = (work: Work): boolean =>
  isBlank(work) || isSameWork(work, MANIFEST.starter ?? BLANK);

export class Desk {
  readonly editor = new Editor(() => this.#edited());
  readonly #kept = new KeptWork();
  readonly #onEdit: () => void;
  #isKept = true;
  #hasVersions = true;
  #taking: Promise<unknown> = Promise.resolve();

  constructor(onEdit: () => void) {
    this.#onEdit = onEdit;
  }

  async start(): Promise<void> {
    const kept = this.#kept.news();
    const own = kept && !isBlank(kept) ? kept : undefined;
    this.editor.open(own ?? MANIFEST.starter ?? BLANK);
    if (own && own.format < FORMAT) await this.keepVersion(own, 'From an earlier visit');
    this.#isKept = this.#kept.hasRoom;
    this.#sayOfStorage();
    this.#kept.watch(() => this.#follow());
    addEventListener('beforeunload', (event) => {
      if (!this.#isKept && !isUntouched(this.editor.work)) event.preventDefault();
    });
    const now = (): Work => this.editor.work;
    const actions = {
      download: () => this.#download(now()),
      'open-versions': () => showVersions(now(), (...chosen) => this.#goBack(...chosen)),
      'add-tab': async () => this.#retab(await withNewTab(now)),
      'rename-tab': async () => this.#retab(await withTabRenamed(now, this.editor.shown)),
      'remove-tab': () => this.#removeTab(this.editor.shown),
    };
    for (const [id, act] of Object.entries(actions))
      onPress(byId(id), () => act().catch((error: unknown) => showProblem(messageOf(error))));
  }

  /** Resolves with whether it is kept. If not, the student has been told. */
  async keepVersion(...version: Parameters<typeof keepVersion>): Promise<boolean> {
    const [{ status }] = await Promise.allSettled([keepVersion(...version)]);
    this.#hasVersions = status === 'fulfilled';
    this.#sayOfStorage();
    return this.#hasVersions;
  }

  /** Resolves with whether the work has changed. One drop waits for the answer to another. */
  take(given: Promise<Given[]>): Promise<boolean> {
    const taken = Promise.all([given, this.#taking])
      .then(async ([files]) => {
        const { work } = this.editor;
        return this.#accept(await offerOf(files, work, isUntouched(work)));
      })
      .catch((error: unknown) => {
        showProblem(`${messageOf(error)} Your sketch here is as it was.`);
        return false;
      });
    this.#taking = Promise.all([taken, this.#taking]);
    return taken;
  }

  /** As if the student had typed it, so that it can be undone by key. */
  write(files: Work['files']): void {
    const { work } = this.editor;
    this.editor.update({ ...work, files: { ...work.files, ...files } }, Object.keys(files)[0]);
    this.#edited();
  }

  async #accept({ tabs, opened }: OfferedFiles): Promise<boolean> {
    const { work } = this.editor;
    const names = Object.keys(tabs ?? {});
    const answers: [string, () => Promise<void>][] = [];
    if (tabs) answers.push(['Add to my sketch', () => this.#putTabs(tabs)]);
    if (opened) answers.push(['Replace my sketch', () => this.#replace(opened)]);
    const isPlain = isUntouched(work) || (tabs && names.every((path) => path in work.files));
    const what = listed(
      tabs ? names.map((name) => quoted(name)) : [quoted(opened?.work.name ?? '')],
    );
    const question = `You gave ${what}, and the page already has your sketch ${quoted(work.name)}, with any edits that you made here. What shall it do?`;
    const act = isPlain ? answers[0]?.[1] : await ask(question, answers);
    await act?.();
    return act !== undefined;
  }

  async #putTabs(tabs: Work['files']): Promise<void> {
    const way = await this.#setAside('Before a drop');
    this.write(tabs);
    const names = listed(Object.keys(tabs).map((name) => quoted(name)));
    showNotice(`Took ${names}. Any other tab is as it was. ${way}`);
  }

  async #replace({ work, others, notes }: Opened): Promise<void> {
    const [stored] = await Promise.allSettled([others.size === 0 ? undefined : keepOthers(others)]);
    const isKept = stored.status === 'fulfilled';
    const way = await this.#setAside('Before a drop');
    this.editor.open({ ...work, others: isKept ? stored.value : undefined });
    this.#edited();
    const lost =
      'The browser has no room for the other files, so Download will give only the sketch.';
    showNotice([...notes, isKept ? '' : lost, way].join(' '));
  }

  async #goBack(work: Work, called: string): Promise<void> {
    const way = await this.#setAside('Before going back');
    this.editor.open(work);
    this.#edited();
    showNotice(`This is ${called}. ${way}`);
  }

  async #removeTab(path: string): Promise<void> {
    const way = await this.#setAside('Before a tab was removed');
    if (Object.keys(this.editor.work.files).length < 2) return;
    this.#retab(withoutTab(this.editor.work, path));
    showNotice(`Removed ${quoted(path)}. ${way}`);
  }

  #retab(changed?: Retabbed): void {
    if (!changed) return;
    this.editor.update(changed.work, changed.shown);
    this.editor.focus();
    this.#edited();
    showNotice('');
  }

  /** Keeps the work before it is changed, and gives a sentence on where it is. */
  async #setAside(occasion: string): Promise<string> {
    showProblem('');
    for (;;) {
      this.#follow();
      const { work } = this.editor;
      if (isUntouched(work)) return '';
      const way = await this.#rescue(work, occasion);
      // The student may have typed meanwhile.
      if (isSameWork(work, this.editor.work)) return way;
    }
  }

  async #rescue(work: Work, occasion: string): Promise<string> {
    if (await this.keepVersion(work, occasion)) return WAY_BACK;
    await this.#download(work);
    return "What was here before is among the browser's downloads.";
  }

  #edited(): void {
    this.#keep();
    this.#onEdit();
  }

  #keep(): void {
    const unseen = this.#kept.news();
    if (unseen && !isUntouched(unseen)) void this.#rescue(unseen, 'From another window');
    this.#isKept = this.#kept.keep(this.editor.work);
    this.#sayOfStorage();
  }

  #sayOfStorage(): void {
    if (!this.#isKept) showStorage(this.#kept.isForeign ? FOREIGN : NOT_KEPT);
    else showStorage(this.#hasVersions ? '' : NO_VERSION);
  }

  #follow(): void {
    // Edits that could not be kept exist only here.
    const work = this.#isKept ? this.#kept.news() : undefined;
    if (!work) return;
    this.editor.update(work);
    this.#onEdit();
  }

  async #download(work: Work): Promise<void> {
    const [others] = await Promise.allSettled([work.others && keptOthers(work.others)]);
    const kept = (others.status === 'fulfilled' && others.value) || undefined;
    if (work.others && !kept)
      showProblem(
        'The browser has not kept the files that came with your sketch, so the download has only its source.',
      );
    const { name, content, movedTo } = await packed(work, kept);
    if (movedTo) showNotice(`What could be taken for another sketch is in ${quoted(movedTo)}.`);
    save(name, new Uint8Array(content));
  }
}
