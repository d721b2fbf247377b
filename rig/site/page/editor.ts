// The sketch's files in CodeMirror, with what was found in them at its lines.
import { cpp } from '@codemirror/lang-cpp';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { type ChangeSpec, EditorState, type Line, Transaction } from '@codemirror/state';
import { EditorView, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';
import { printable } from '../../common/text.ts';
import type { SourceLine } from '../../judge/result.ts';
import { byId, element } from '../../report/page/dom.ts';
import type { Work } from '../work.ts';

export interface Remark extends SourceLine {
  severity: 'error' | 'warning';
  message: string;
}

/** A library's files get a tab only once something is found in them. */
const IN_LIBRARIES = /^(libraries|lib)\//;

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.processingInstruction], color: 'var(--error)' },
  { tag: tags.typeName, color: 'var(--accent)' },
  { tag: [tags.string, tags.character], color: 'var(--pass)' },
  { tag: [tags.number, tags.bool], color: 'var(--inconclusive)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
]);

const lineOf = ({ doc }: EditorState, line: number): Line =>
  doc.line(Math.max(1, Math.min(line, doc.lines)));

/** The one change that turns a text into another, and leaves its start and its end alone. */
function changeBetween(old: string, text: string): ChangeSpec {
  const most = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < most && old[from] === text[from]) from++;
  while (from + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

export class Editor {
  readonly #view = new EditorView({ parent: byId('editor') });
  readonly #onEdit: () => void;
  #states = new Map<string, EditorState>();
  #remarks: Remark[] = [];
  #about: Omit<Work, 'files'> = { name: '' };
  #shown = '';

  constructor(onEdit: () => void) {
    this.#onEdit = onEdit;
  }

  get work(): Work {
    const files = [...this.#states].map(([path, { doc }]) => [path, doc.toString()]);
    return { ...this.#about, files: Object.fromEntries(files) };
  }

  open({ files, ...about }: Work): void {
    const paths = Object.keys(files).sort();
    this.#about = about;
    this.#remarks = [];
    this.#states = new Map(paths.map((path) => [path, this.#stateOf(path, files[path])]));
    const main = [
      `${about.name}.ino`,
      ...paths.filter((path) => /^[^/]+\.ino$/i.test(path)),
      ...paths,
    ];
    this.#show(main.find((path) => this.has(path)) ?? '');
  }

  /**
   * Keeps each tab's cursor, marks and history. With `shown`, this is the student's doing in this
   * window, and so can be undone by key.
   */
  update(work: Work, shown?: string): void {
    const { files, ...about } = work;
    if (about.name !== this.#about.name || !(this.#shown in files)) return this.open(work);
    const annotations = [
      Transaction.addToHistory.of(shown !== undefined),
      Transaction.remote.of(true),
    ];
    const states = new Map<string, EditorState>();
    for (const [path, text] of Object.entries(files)) {
      const state = this.#states.get(path) ?? this.#stateOf(path, text);
      const changes = changeBetween(state.doc.toString(), text);
      if (path === this.#shown) this.#view.dispatch({ changes, annotations });
      states.set(
        path,
        path === this.#shown ? this.#view.state : state.update({ changes, annotations }).state,
      );
    }
    [this.#about, this.#states] = [about, states];
    this.#show(shown ?? this.#shown);
  }

  has(file: string): boolean {
    return this.#states.has(file);
  }

  /** Replaces the remarks, and scrolls to the first. Each then follows its line through edits. */
  mark(remarks: Remark[]): void {
    this.#remarks = remarks.filter(({ file }) => this.has(file));
    for (const [path, state] of this.#states) {
      const diagnostics = this.#remarksOn(path).map(({ line, severity, message }) => {
        const { from, to, text } = lineOf(state, line);
        return { from: from + text.length - text.trimStart().length, to, severity, message };
      });
      this.#states.set(path, state.update(setDiagnostics(state, diagnostics)).state);
    }
    const [first] = this.#remarks;
    const hadFocus = this.#view.hasFocus;
    this.#show(hadFocus || !first ? this.#shown : first.file);
    if (first && !hadFocus) this.#scrollTo(first.line);
  }

  reveal({ file, line }: SourceLine): void {
    this.#show(file);
    this.#view.dom.scrollIntoView({ block: 'nearest' });
    const anchor = lineOf(this.#view.state, line).from;
    const effects = EditorView.scrollIntoView(anchor, { y: 'center' });
    this.#view.dispatch({ selection: { anchor }, effects });
    this.#view.focus();
  }

  /** Within the editor alone, so that the verdict stays in view. */
  #scrollTo(line: number): void {
    const view = this.#view;
    view.requestMeasure({
      read: () => view.lineBlockAt(lineOf(view.state, line).from).top,
      write: (top) => (view.scrollDOM.scrollTop = top - view.scrollDOM.clientHeight / 3),
    });
  }

  #remarksOn(path: string): Remark[] {
    return this.#remarks.filter(({ file }) => file === path);
  }

  #stateOf(path: string, doc?: string): EditorState {
    return EditorState.create({
      doc,
      extensions: [
        ...[basicSetup, cpp(), syntaxHighlighting(COLOURS), lintGutter()],
        placeholder('Paste your sketch here.'),
        EditorView.contentAttributes.of({ 'aria-label': `The text of ${path}` }),
        EditorView.updateListener.of(({ state, docChanged, transactions }) => {
          this.#states.set(path, state);
          const isTyped = transactions.some((each) => !each.annotation(Transaction.remote));
          if (docChanged && isTyped) this.#onEdit();
        }),
      ],
    });
  }

  #show(shown: string): void {
    const state = this.#states.get(shown);
    if (!state) return;
    this.#shown = shown;
    if (state !== this.#view.state) this.#view.setState(state);
    const tabs = [...this.#states.keys()].flatMap((path) => {
      const { length } = this.#remarksOn(path);
      if (IN_LIBRARIES.test(path) && length === 0 && path !== shown) return [];
      const label = printable(path) + (length > 0 ? ` (${length})` : '');
      const tab = element('button', { 'aria-pressed': String(path === shown) }, label);
      tab.addEventListener('click', () => {
        this.#show(path);
        byId('tabs').querySelector<HTMLElement>('[aria-pressed=true]')?.focus();
      });
      return tab;
    });
    byId('tabs').replaceChildren(...tabs);
  }
}
