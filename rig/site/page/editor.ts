// The sketch's files in CodeMirror, with what was found in them at its lines.
import { indentWithTab } from '@codemirror/commands';
import { cpp } from '@codemirror/lang-cpp';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import {
  type ChangeSpec,
  EditorState,
  type Line,
  StateEffect,
  StateField,
  Transaction,
  type TransactionSpec,
} from '@codemirror/state';
import { Decoration, EditorView, keymap, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';
import { printable } from '../../common/text.ts';
import type { SourceLine } from '../../judge/result.ts';
import { byId, element } from '../../report/page/dom.ts';
import type { Work } from '../work.ts';

export interface LineRemark extends SourceLine {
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

/** The start of the line that a replay is at, or null. */
const setRunning = StateEffect.define<number | null>();
const RUNNING = StateField.define({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const from = effects.find((effect) => effect.is(setRunning))?.value;
    if (from === undefined) return marks.map(changes);
    return Decoration.set(from === null ? [] : Decoration.line({ class: 'running' }).range(from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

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
  #remarks: LineRemark[] = [];
  #about: Omit<Work, 'files'> = { name: '' };
  #shown = '';

  constructor(onEdit: () => void) {
    this.#onEdit = onEdit;
  }

  get work(): Work {
    const files = [...this.#states].map(([path, { doc }]) => [path, doc.toString()]);
    return { ...this.#about, files: Object.fromEntries(files) };
  }

  get shown(): string {
    return this.#shown;
  }

  focus(): void {
    this.#view.focus();
  }

  open({ name, files, others }: Work): void {
    const paths = Object.keys(files);
    this.#about = { name, others };
    this.#remarks = [];
    this.#states = new Map(paths.map((path) => [path, this.#stateOf(path, files[path])]));
    const main = [`${name}.ino`, ...paths.filter((path) => /^[^/]+\.ino$/i.test(path)), ...paths];
    this.#show(main.find((path) => this.#states.has(path)) ?? '');
  }

  /**
   * Keeps each tab's cursor, marks and history. With `shown`, this is the student's doing in this
   * window, and so can be undone by key.
   */
  update(work: Work, shown?: string): void {
    const { name, files, others } = work;
    if (shown === undefined && (name !== this.#about.name || !(this.#shown in files)))
      return this.open(work);
    const annotations = [
      Transaction.addToHistory.of(shown !== undefined),
      Transaction.remote.of(true),
    ];
    const old = this.#states;
    this.#about = { name, others };
    this.#states = new Map();
    for (const [path, text] of Object.entries(files)) {
      const state = old.get(path) ?? this.#stateOf(path, text);
      this.#states.set(path, state);
      this.#change(path, { changes: changeBetween(state.doc.toString(), text), annotations });
    }
    this.#show(shown ?? this.#shown);
  }

  /** Replaces the remarks. */
  mark(remarks: LineRemark[]): void {
    if (remarks.length + this.#remarks.length === 0) return;
    this.#remarks = remarks;
    for (const [path, state] of this.#states) {
      const diagnostics = this.#remarksOn(path).map(({ line, severity, message }) => {
        const { from, to, text } = lineOf(state, line);
        return { from: from + text.length - text.trimStart().length, to, severity, message };
      });
      this.#change(path, setDiagnostics(state, diagnostics));
    }
    this.#show(this.#shown);
  }

  /** Marks one line, or none, as the one that has just run. */
  markRunning(place?: SourceLine): void {
    for (const [path, state] of this.#states) {
      const from = path === place?.file ? lineOf(state, place.line).from : null;
      this.#change(path, { effects: setRunning.of(from) });
    }
    if (place) this.glanceAt(place);
  }

  /** Scrolls within the editor alone, so that the rest stays in view. A student who types is left alone. */
  glanceAt({ file, line }: SourceLine): void {
    const view = this.#view;
    if (view.hasFocus) return;
    if (file !== this.#shown) this.#show(file);
    const { scrollDOM } = view;
    view.requestMeasure({
      read: () => view.lineBlockAt(lineOf(view.state, line).from),
      write({ top, bottom }) {
        const { scrollTop, clientHeight } = scrollDOM;
        if (top < scrollTop || bottom > scrollTop + clientHeight * 0.9)
          scrollDOM.scrollTop = top - clientHeight / 3;
      },
    });
  }

  reveal({ file, line }: SourceLine): void {
    this.#show(file);
    this.#view.dom.scrollIntoView({ block: 'nearest' });
    const anchor = lineOf(this.#view.state, line).from;
    const effects = EditorView.scrollIntoView(anchor, { y: 'center' });
    this.#view.dispatch({ selection: { anchor }, effects });
    this.#view.focus();
  }

  #change(path: string, change: TransactionSpec): void {
    const state = this.#states.get(path);
    if (path === this.#shown) this.#view.dispatch(change);
    else if (state) this.#states.set(path, state.update(change).state);
  }

  #remarksOn(path: string): LineRemark[] {
    return this.#remarks.filter(({ file }) => file === path);
  }

  #stateOf(path: string, doc?: string): EditorState {
    return EditorState.create({
      doc,
      extensions: [
        ...[basicSetup, cpp(), syntaxHighlighting(COLOURS), lintGutter()],
        ...[keymap.of([indentWithTab]), RUNNING],
        placeholder('Write or paste your sketch here, or drop its file, folder or zip.'),
        EditorView.contentAttributes.of({
          'aria-label': `The text of ${path}`,
          'aria-describedby': 'editor-help',
          tabindex: '0',
        }),
        EditorView.updateListener.of(({ state, docChanged, transactions }) => {
          if (this.#states.has(path)) this.#states.set(path, state);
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
    const isMain = (path: string): number => Number(path === `${this.#about.name}.ino`);
    const paths = [...this.#states.keys()].sort().sort((a, b) => isMain(b) - isMain(a));
    byId('remove-tab').toggleAttribute('disabled', paths.length < 2);
    const tabs = paths.flatMap((path) => {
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
