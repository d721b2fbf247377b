// Each mistake that a check found, with ways to its lines and to its moment on the board.
import { counted, printable } from '../../common/text.ts';
import type { Cause, Check, Loss, Place, Result, SourceLine } from '../../judge/result.ts';
import { decisive, hasEvidence, headline, problemsOf } from '../../report/figures.ts';
import { costText, editTexts } from '../../report/losses.ts';
import { element } from '../../report/page/dom.ts';
import type { Checked, Diagnostic } from '../messages.ts';
import type { Remark } from './editor.ts';

const MOST_ERRORS = 20;

type Mistake = Pick<Loss, 'title' | 'evidence' | 'advice' | 'source' | 'checks' | 'repair'> & {
  cost?: string;
};

export interface Actions {
  canReveal(file: string): boolean;
  reveal(place: SourceLine): void;
  replay(place: Place, caption: string): void;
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

export const compilerRemarks = (diagnostics: Diagnostic[]): Remark[] =>
  diagnostics.flatMap(({ file, line, ...rest }) => (file && line ? { file, line, ...rest } : []));

export function remarksOf({ result, diagnostics }: Checked): Remark[] {
  const causes = mistakesOf(result).flatMap(({ source = [], title, advice = '' }) =>
    source.map((place): Remark => {
      return { ...place, severity: 'warning', message: `${headline(title)}. ${advice}` };
    }),
  );
  const compiled = compilerRemarks(diagnostics);
  // The cause of a failed build only repeats the compiler's error.
  const isNew = ({ file, line }: Remark): boolean =>
    !compiled.some((each) => each.severity === 'error' && each.file === file && each.line === line);
  return [...compiled, ...causes.filter(isNew)];
}

function button(label: string, onClick: () => void): HTMLElement {
  const made = element('button', {}, printable(label));
  made.addEventListener('click', onClick);
  return made;
}

const lineButton = ({ file, line }: Partial<SourceLine>, actions: Actions): HTMLElement[] =>
  file && line && actions.canReveal(file)
    ? [button(`${file}:${line}`, () => actions.reveal({ file, line }))]
    : [];

function replayButton(checks: Check[], actions: Actions): HTMLElement[] {
  const check = checks.find(hasEvidence);
  const place = check && (check.place ?? decisive(check)?.place);
  return place ? [button('Show me', () => actions.replay(place, check.message))] : [];
}

function mistakeBlock(mistake: Mistake, result: Result, actions: Actions): HTMLElement {
  const { title, evidence, advice, source = [], cost } = mistake;
  const checks = problemsOf(result).filter(({ id }) => mistake.checks.includes(id));
  const costs = cost ? [' ', element('span', { class: 'badge fail' }, cost)] : [];
  return element(
    'article',
    {},
    element('h2', {}, printable(headline(title)), ...costs),
    element('p', {}, printable(evidence)),
    advice ? element('p', {}, element('b', {}, 'What to try: '), printable(advice)) : '',
    ...editTexts(mistake.repair).map((text) => element('p', {}, element('code', {}, text))),
    element(
      'div',
      { class: 'buttons' },
      ...source.flatMap((place) => lineButton(place, actions)),
      ...replayButton(checks, actions),
    ),
  );
}

export function compilerBlock(diagnostics: Diagnostic[], actions: Actions): HTMLElement[] {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return [];
  const rows = errors
    .slice(0, MOST_ERRORS)
    .map((error) =>
      element(
        'p',
        {},
        ...lineButton(error, actions),
        ' ',
        element('code', {}, printable(error.message)),
      ),
    );
  const title = element('h2', {}, `The compiler found ${counted(errors.length, 'error')}`);
  return [element('article', {}, title, ...rows)];
}

export function findingBlocks({ result, diagnostics }: Checked, actions: Actions): HTMLElement[] {
  const notes = [result.mark?.undecided ?? [], result.notes].flat();
  return [
    ...mistakesOf(result).map((mistake) => mistakeBlock(mistake, result, actions)),
    ...compilerBlock(diagnostics, actions),
    ...notes.map((note) => element('p', { class: 'muted' }, `Note: ${printable(note)}`)),
  ];
}
