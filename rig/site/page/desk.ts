// The work in the editor: where it comes from, where it is kept, and that no edit of it is lost.
import { messageOf } from '../../common/errors.ts';
import { listed, printable, quoted } from '../../common/text.ts';
import { byId, element } from '../../report/page/dom.ts';
import { isBlank, type Work } from '../work.ts';
import { Editor } from './editor.ts';
import { saveWork } from './files.ts';
import { type Given, type Offer, offerOf, type Opened } from './intake.ts';
import { keepOthers, keptOthers, KeptWork } from './kept-work.ts';
import { showNotice, showProblem } from './verdict.ts';

const NOT_KEPT = 'This browser has no room to keep your work. Download it before you leave.';
const FOREIGN =
  'This browser holds work that this version of the page cannot open, and it is left as it is. Reload the page when you are online. What you write now is not kept: download it before you leave.';

/** Resolves with the value of the answer that was given, or with undefined. */
function ask<Value>(question: string, answers: [string, Value][]): Promise<Value | undefined> {
  const dialog = byId('question') as HTMLDialogElement;
  const buttons = answers.map(([label], value) => element('button', { value }, label));
  byId('question-text').textContent = printable(question);
  byId('answers').replaceChildren(...buttons, element('button', { autofocus: '' }, 'Cancel'));
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(answers[parseInt(dialog.returnValue)]?.[1]);
  });
}

export class Desk {
  readonly editor = new Editor(() => this.#edited());
  readonly #kept = new KeptWork();
  readonly #onEdit: () => void;
  #isKept = true;
  #taking: Promise<unknown> = Promise.resolve();

  constructor(onEdit: () => void) {
    this.#onEdit = onEdit;
  }

  get isKept(): boolean {
    return this.#isKept;
  }

  start(): void {
    this.editor.open(this.#kept.open());
    if (this.#kept.isForeign) showProblem(FOREIGN);
    this.#offerUndo();
    this.#kept.watch(() => this.#follow());
    addEventListener('beforeunload', (event) => this.#isKept || event.preventDefault());
    byId('undo').onclick = () => this.#undo();
    byId('download').onclick = () => this.#download();
  }

  /** Resolves with whether the work has changed. One drop waits for the answer to another. */
  take(given: Promise<Given[]>): Promise<boolean> {
    const taken = Promise.all([given, this.#taking])
      .then(async ([files]) => this.#accept(await offerOf(files, this.editor.work)))
      .catch((error: unknown) => {
        showProblem(`${messageOf(error)} Your sketch here is as it was.`);
        return false;
      });
    this.#taking = Promise.all([taken, this.#taking]);
    return taken;
  }

  async #accept({ tabs, opened }: Offer): Promise<boolean> {
    const { work } = this.editor;
    const names = Object.keys(tabs ?? {});
    const answers: [string, () => Promise<void> | void][] = [];
    if (tabs) answers.push(['Add to my sketch', () => this.#putTabs(tabs)]);
    if (opened) answers.push(['Replace my sketch', () => this.#replace(opened)]);
    const needsNoAnswer = isBlank(work) || (tabs && names.every((path) => path in work.files));
    const what = listed(
      tabs ? names.map((name) => quoted(name)) : [quoted(opened?.work.name ?? '')],
    );
    const question = `You gave ${what}, and the page already has your sketch ${quoted(work.name)}, with any edits that you made here. What shall it do?`;
    const act = needsNoAnswer ? answers[0]?.[1] : await ask(question, answers);
    await act?.();
    return act !== undefined;
  }

  #putTabs(tabs: Work['files']): void {
    const names = Object.keys(tabs);
    this.#change((work) =>
      this.editor.update({ ...work, files: { ...work.files, ...tabs } }, names[0]),
    );
    showNotice(`Took ${listed(names.map((name) => quoted(name)))}. Any other tab is as it was.`);
  }

  async #replace({ work, others, notes }: Opened): Promise<void> {
    const id =
      others.size === 0 ? undefined : keepOthers(others, [this.editor.work, this.#kept.before]);
    const [stored] = await Promise.allSettled([id]);
    const isKept = stored.status === 'fulfilled';
    this.#change(() => this.editor.open({ ...work, others: isKept ? stored.value : undefined }));
    showNotice(
      [...notes, ...(isKept ? [] : ['Download will give only the source files.'])].join(' '),
    );
  }

  #undo(): void {
    const { before } = this.#kept;
    if (!before) return;
    this.#change(() => this.editor.open(before));
    showNotice('The earlier sketch is back. Press that button again for the other one.');
    this.#onEdit();
  }

  /** Sets the work aside, so that it can be brought back, and then has it changed. */
  #change(change: (work: Work) => void): void {
    this.#follow();
    const { work } = this.editor;
    change(work);
    const isSame = JSON.stringify(work.files) === JSON.stringify(this.editor.work.files);
    const isAside = isBlank(work) || isSame || this.#kept.setAside(work);
    showProblem('');
    this.#keep();
    // With no room for it here, it goes among the browser's downloads.
    if (!isAside) void saveWork(work);
  }

  #edited(): void {
    this.#keep();
    this.#onEdit();
  }

  #keep(): void {
    this.#isKept = this.#kept.keep(this.editor.work);
    if (!this.#isKept) showProblem(this.#kept.isForeign ? FOREIGN : NOT_KEPT);
    this.#offerUndo();
  }

  #follow(): void {
    // Edits that could not be kept exist only here.
    const work = this.#isKept ? this.#kept.news() : undefined;
    this.#offerUndo();
    if (!work) return;
    this.editor.update(work);
    this.#onEdit();
  }

  #offerUndo(): void {
    byId('undo').hidden = !this.#kept.before;
  }

  async #download(): Promise<void> {
    const { work } = this.editor;
    const others = work.others === undefined ? [] : await keptOthers(work.others);
    if (!others)
      showProblem(
        'The browser has not kept the files that came with your sketch, so the download has only its source.',
      );
    await saveWork(work, others);
  }
}
