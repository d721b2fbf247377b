// What the rig has found in the sketch, kept true as the student edits it.
import { printable } from '../../common/text.ts';
import { byId, element } from '../../report/page/dom.ts';
import type { Diagnostic } from '../../simulator/compiler/diagnostics.ts';
import type { Checked, Deed } from '../messages.ts';
import { MANIFEST } from '../platform/manifest.ts';
import { isSameWork, type Work } from '../work.ts';
import { showChecks } from './check-list.ts';
import type { Editor, LineRemark } from './editor.ts';
import {
  type Actions,
  type Block,
  compilerBlocks,
  compilerRemarks,
  findingBlocks,
  remarksOf,
} from './findings.ts';
import { Lines } from './lines.ts';

interface Found {
  work: Work;
  blocks: Block[];
  remarks: LineRemark[];
}

const hasErrors = ({ diagnostics }: Checked): boolean =>
  diagnostics.some(({ severity }) => severity === 'error');

export class Results {
  readonly #editor: Editor;
  readonly #actions: Actions;
  readonly #stale = element('p', { class: 'muted' }, 'From before your last edits:');
  #last?: Found & { checked: Checked };
  /** Of a build for Play, which is later than the last check. */
  #errors?: Found;
  #deed?: Deed;

  constructor(editor: Editor, actions: Actions) {
    this.#editor = editor;
    this.#actions = actions;
    showChecks();
  }

  /** The last check, with the work that it was of. */
  get last(): { checked: Checked; work: Work } | undefined {
    return this.#last;
  }

  showCheck(checked: Checked, work: Work): void {
    const blocks = findingBlocks(checked, this.#actions);
    this.#last = { checked, work, blocks, remarks: remarksOf(checked) };
    this.#errors = undefined;
    this.#show();
  }

  /** A build outdates all that the compiler has said before. */
  showBuild(errors: Diagnostic[], work: Work): void {
    const last = this.#last;
    if (errors.length === 0 && last && hasErrors(last.checked)) this.#last = undefined;
    else if (!this.#errors && (errors.length === 0 || (last && isSameWork(last.work, work))))
      return;
    const [blocks, remarks] = [compilerBlocks(errors, this.#actions), compilerRemarks(errors)];
    this.#errors = errors.length > 0 ? { work, blocks, remarks } : undefined;
    this.#show();
  }

  clear(): void {
    this.#last = this.#errors = undefined;
    this.#show();
  }

  /** Each mark moves with its line, and goes once that line has been changed. */
  follow(): LineRemark[] {
    const { work: now } = this.#editor;
    const { work = now, blocks = [], remarks = [] } = this.#errors ?? this.#last ?? {};
    const lines = new Lines(work, now);
    for (const block of blocks) block.follow(lines);
    this.#stale.hidden = MANIFEST.lab.takesBinary || isSameWork(work, now);
    const marks = remarks.flatMap((remark) => {
      const place = lines.find(remark);
      return place?.isSame ? { ...remark, file: place.file, line: place.line } : [];
    });
    this.#editor.mark(marks);
    return marks;
  }

  /** Shows the line that made the latest edge of a replay, or none. */
  showDeed(deed?: Deed): void {
    if (deed === this.#deed) return;
    this.#deed = deed;
    const place = deed && this.#last && new Lines(this.#last.work, this.#editor.work).find(deed);
    this.#editor.markRunning(place);
    const code = element('code', {}, printable(place?.text.trim() ?? ''));
    byId('deed').replaceChildren(place ? printable(`${place.file}:${place.line} `) : '', code);
  }

  #show(): void {
    const { blocks = [] } = this.#errors ?? this.#last ?? {};
    byId('findings').replaceChildren(
      ...(blocks.length > 0 ? [this.#stale] : []),
      ...blocks.map((block) => block.element),
    );
    byId('findings').hidden = blocks.length === 0;
    showChecks(this.#last?.checked.result.checks);
    const [first] = this.follow();
    if (first) this.#editor.glanceAt(first);
  }
}
