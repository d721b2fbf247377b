// Each mistake that a check found, with ways to its lines and to its moment on the board.
import { counted, printable } from '../../common/text.ts';
import type { Cause, Check, Loss, Place, Repair, Result, SourceLine } from '../../judge/result.ts';
import { decisive, hasEvidence, headline, problemsOf } from '../../report/figures.ts';
import { costText } from '../../report/losses.ts';
import { element } from '../../report/page/dom.ts';
import type { Diagnostic } from '../../simulator/compiler/diagnostics.ts';
import type { Checked } from '../messages.ts';
import type { Work } from '../work.ts';
import { button } from './controls.ts';
import type { LineRemark } from './editor.ts';
import type { LineNow, Lines } from './lines.ts';

const MOST_ERRORS = 20;
const LONGEST_CODE = 200;

type Mistake = Pick<Loss, 'title' | 'evidence' | 'advice' | 'source' | 'checks' | 'repair'> & {
  cost?: string;
};

export interface Actions {
  reveal(place: SourceLine): void;
  replay(place: Place, caption: string): void;
  write(files: Work['files']): void;
}

/** A part of the list that follows the student's edits. */
export interface Block {
  element: HTMLElement;
  follow(lines: Lines): void;
}

/** The causes, with what each cost, and then whatever else lost marks or failed. */
function mistakesOf(result: Result): Mistake[] {
  const losses = new Set(result.mark?.losses);
  const withCost = (cause: Cause): Mistake => {
    const loss = [...losses].find((each) => each.cause === cause.id);
    if (loss) losses.delete(loss);
    const title = cause.isAlternative ? `Or else: ${cause.title}` : cause.title;
    return { ...cause, title, cost: loss && costText(loss) };
  };
  const known = [
    ...result.causes.map(withCost),
    ...[...losses].map((loss) => ({ ...loss, cost: costText(loss) })),
  ];
  const unexplained = problemsOf(result)
    .filter(({ id }) => !known.some(({ checks }) => checks.includes(id)))
    .map(({ id, title, message }) => ({ title, evidence: message, checks: [id] }));
  return [...known, ...unexplained];
}

export const compilerRemarks = (diagnostics: Diagnostic[]): LineRemark[] =>
  diagnostics.flatMap(({ file, line, ...rest }) => (file && line ? { file, line, ...rest } : []));

export function remarksOf({ result, diagnostics }: Checked): LineRemark[] {
  const causes = mistakesOf(result).flatMap(({ source = [], title, advice = '' }) =>
    source.slice(0, 1).map((place): LineRemark => {
      return { ...place, severity: 'warning', message: `${headline(title)}. ${advice}` };
    }),
  );
  const compiled = compilerRemarks(diagnostics);
  // The cause of a failed build only repeats the compiler's error.
  const isNew = ({ file, line }: LineRemark): boolean =>
    !compiled.some((each) => each.severity === 'error' && each.file === file && each.line === line);
  return [...compiled, ...causes.filter(isNew)];
}

function blockOf(container: HTMLElement, ...parts: (Block | Node | string)[]): Block {
  const isBlock = (part: unknown): part is Block => Object.hasOwn(Object(part), 'follow');
  container.append(...parts.map((part) => (isBlock(part) ? part.element : part)));
  const blocks = parts.filter(isBlock);
  return { element: container, follow: (lines) => blocks.forEach((each) => each.follow(lines)) };
}

/** A button that leads to a line wherever it now is, and beside it what the line reads. */
function lineBlock({ file, line }: Partial<SourceLine>, actions: Actions, said?: string): Block {
  let now: LineNow | undefined;
  const way = button('', () => now && actions.reveal(now));
  const code = element('code', {}, printable(said ?? ''));
  const row = element('p', { class: 'code-line' }, way, ' ', code);
  return {
    element: row,
    follow(lines) {
      now = file && line ? lines.find({ file, line }) : undefined;
      way.hidden = !now;
      way.textContent = printable(`${now?.file}:${now?.line}`);
      if (said !== undefined) return;
      row.hidden = !now;
      code.textContent = printable(now?.text.trim().slice(0, LONGEST_CODE) ?? '');
    },
  };
}

/** One click shows the edit, and another makes it. */
function repairBlock({ edits }: Repair, actions: Actions): Block {
  let lines: Lines | undefined;
  const rows = edits.flatMap(({ before, after }) => [
    element('del', {}, printable(before.trim())),
    ...after
      .split('\n')
      .flatMap((line) => (line.trim() ? element('ins', {}, printable(line.trim())) : [])),
  ]);
  // An edit that only adds a line leaves the old one as it was.
  const isMade = (now: Lines): boolean => edits.some((edit) => now.hasAdded(edit));
  const make = button('Make the edit', () => {
    const [files, first] = [lines?.edited(edits), edits[0] && lines?.find(edits[0])];
    if (!files || !first) return;
    actions.write(files);
    actions.reveal(first);
  });
  const changed = element('p', { class: 'muted' }, 'That line has been edited since. Press Check.');
  const summary = element('summary', {}, 'Show the edit');
  return {
    element: element(
      'details',
      { class: 'repair' },
      summary,
      element('pre', {}, ...rows),
      make,
      changed,
    ),
    follow(now) {
      lines = now;
      const isOpen = edits.every((edit) => now.find(edit)?.isSame) && !isMade(now);
      [make.hidden, changed.hidden] = [!isOpen, isOpen];
    },
  };
}

function replayButton(checks: Check[], actions: Actions): HTMLElement | string {
  const check = checks.find(hasEvidence);
  const place = check && (check.place ?? decisive(check)?.place);
  return place ? button('Show me', () => actions.replay(place, check.message)) : '';
}

function mistakeBlock(mistake: Mistake, result: Result, actions: Actions): Block {
  const { title, evidence, advice, source: [first, ...others] = [], cost, repair } = mistake;
  const checks = problemsOf(result).filter(({ id }) => mistake.checks.includes(id));
  const costs = cost ? [' ', element('span', { class: 'badge fail' }, cost)] : [];
  const heading = element('h2', {}, printable(headline(title)), ...costs);
  const more = others.map((place) => lineBlock(place, actions));
  return blockOf(
    element('article', {}),
    element('div', { class: 'bar' }, heading, replayButton(checks, actions)),
    element('p', {}, printable(evidence)),
    first ? lineBlock(first, actions) : '',
    advice ? element('p', {}, element('b', {}, 'What to try: '), printable(advice)) : '',
    repair ? repairBlock(repair, actions) : '',
    more.length > 0 && !repair
      ? blockOf(element('details', {}, element('summary', {}, 'Other lines to look at')), ...more)
      : '',
  );
}

export function compilerBlocks(diagnostics: Diagnostic[], actions: Actions): Block[] {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return [];
  const rows = errors
    .slice(0, MOST_ERRORS)
    .map((error) => lineBlock(error, actions, error.message));
  const title = element('h2', {}, `The compiler found ${counted(errors.length, 'error')}`);
  return [blockOf(element('article', {}), title, ...rows)];
}

export function findingBlocks({ result, diagnostics }: Checked, actions: Actions): Block[] {
  const notes = [result.mark?.undecided ?? [], result.notes].flat();
  const compiled = compilerBlocks(diagnostics, actions);
  // The compiler's own list has those lines.
  const told = (mistake: Mistake): Mistake =>
    compiled.length > 0 ? { ...mistake, source: [] } : mistake;
  return [
    ...mistakesOf(result).map((mistake) => mistakeBlock(told(mistake), result, actions)),
    ...compiled,
    ...notes.map((note) => blockOf(element('p', { class: 'muted' }), `Note: ${printable(note)}`)),
  ];
}
