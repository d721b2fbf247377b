// Many edits in one build. Each statement, test or first value that any of them changes is written once
// for each, behind a number that the host sets before the sketch starts.
import { bareValue, type Code } from './code.ts';
import { type Edit, type Files, NEW_LINE, type Splice, spliced } from './edit.ts';
import { above, child, isBlock, type Syntax, within } from './syntax.ts';

const CHOSEN = '__sim::shared.edit';
const STATEMENTS = [
  'expression_statement',
  'return_statement',
  'break_statement',
  'continue_statement',
];

/** A stretch of a file that can be switched. A `gap` is empty, and lies before a statement. */
interface Host extends Omit<Splice, 'text'> {
  form: 'statement' | 'gap' | 'test' | 'value' | 'macro';
  /** By each edit's number, its splices that lie here. */
  variants: Map<number, Splice[]>;
}

export interface Switched {
  files: Files;
  /** By file, the number of the edit that each line belongs to, or 0. */
  owners: Record<string, number[]>;
}

/** The constants that the compiler must know, as an array's size or a `case`, and all that they are made of. */
function fixedValues(code: Code): Set<Syntax> {
  const isFixed = ({ type, field, parent }: Syntax): boolean =>
    field === 'size' ||
    (field === 'value' && ['case_statement', 'enumerator'].includes(parent?.type ?? '')) ||
    (field === 'condition' && !!parent?.type.startsWith('preproc')) ||
    /^(template_argument_list|static_assert_declaration|bitfield_clause)$/.test(type);
  const fixed = new Set(code.nodes.filter(isFixed));
  for (const node of fixed) {
    const words = new Set(node.text.match(/\w+/g));
    for (const { name, role, value, isArray } of code.names)
      if (value && words.has(name) && !isArray && (role === 'constant' || node.field !== 'value'))
        fixed.add(value);
  }
  return fixed;
}

function formOf(node: Syntax): Host['form'] | undefined {
  const { type, field, parent } = node;
  if (STATEMENTS.includes(type) || (type === 'while_statement' && parent && isBlock(parent)))
    return 'statement';
  if (type === 'preproc_arg')
    return parent?.type === 'preproc_def' && !/"|[a-z]{2}/.test(bareValue(node) ?? '')
      ? 'macro'
      : undefined;
  if (parent?.type === 'condition_clause' && field === 'value')
    return parent.parent?.type === 'switch_statement' ? 'value' : 'test';
  if (field === 'condition' && /^(for|do)_statement$/.test(parent?.type ?? '')) return 'test';
  const isValue =
    parent?.type === 'initializer_list'
      ? node.text.length > 0 && !/^[{},]$/.test(type)
      : field === 'value' && parent?.type === 'init_declarator';
  if (field === 'update' || (field === 'initializer' && type !== 'declaration')) return 'value';
  if (!isValue || /^(initializer_list|argument_list|initializer_pair)$/.test(type))
    return undefined;
  const target = child(above(node, 'init_declarator'), 'declarator')?.type;
  return target === 'reference_declarator' ||
    (target === 'array_declarator' && type === 'string_literal')
    ? undefined
    : 'value';
}

export class Switcher {
  readonly #code: Code;
  /** By file, the smallest first. */
  readonly #hosts = new Map<string, Omit<Host, 'variants'>[]>();

  constructor(code: Code) {
    this.#code = code;
    const fixed = new Set([...fixedValues(code)].flatMap((node) => within(node)));
    for (const root of code.roots) {
      const hosts = within(root).flatMap((node): Omit<Host, 'variants'>[] => {
        const { file, start, end, parent } = node;
        const form =
          fixed.has(node) || /^constexpr\b/.test(above(node, 'function_definition')?.text ?? '')
            ? undefined
            : formOf(node);
        const isGap =
          parent &&
          isBlock(parent) &&
          above(node, 'function_definition') &&
          /(_statement|^declaration|^\})$/.test(node.type);
        const own = form && {
          file,
          start,
          form,
          end: form === 'macro' ? start + (bareValue(node)?.length ?? 0) : end,
        };
        return [
          ...(own ? [own] : []),
          ...(isGap ? [{ file, start, end: start, form: 'gap' as const }] : []),
        ];
      });
      this.#hosts.set(
        root.file,
        hosts.sort((a, b) => a.end - a.start - (b.end - b.start)),
      );
    }
  }

  /** Whether the edit can share a build. One of a type or a size cannot. */
  takes({ splices }: Edit): boolean {
    return splices.every((splice) => this.#hostOf(splice));
  }

  /** Whether it changes a value outside any function. */
  isGlobal({ splices }: Edit): boolean {
    const functions = this.#code.ofType('function_definition');
    return splices.some(
      ({ file, start }) =>
        !functions.some((each) => each.file === file && each.start <= start && start < each.end),
    );
  }

  /** The edits are numbered by their keys, from 1. */
  write(edits: Map<number, Edit>): Switched {
    const used = new Map<Omit<Host, 'variants'>, Host>();
    for (const [number, { splices }] of edits) {
      for (const splice of splices) {
        const place = this.#hostOf(splice);
        if (!place) continue;
        const host = used.get(place) ?? { ...place, variants: new Map<number, Splice[]>() };
        used.set(place, host);
        host.variants.set(number, [...(host.variants.get(number) ?? []), splice]);
      }
    }
    const switched: Switched = { files: {}, owners: {} };
    for (const [file, text] of Object.entries(this.#code.files)) {
      const hosts = [...used.values()]
        .filter((host) => host.file === file)
        .sort(
          (a, b) =>
            a.start - b.start ||
            Number(b.form === 'gap') - Number(a.form === 'gap') ||
            b.end - a.end,
        );
      // Its value is now known only as the sketch starts.
      const written = rendered(text, 0, text.length, hosts).replace(
        /\bconstexpr(?=[^;{(]*=[^;]*__sim::)/g,
        'const',
      );
      switched.files[file] = written;
      switched.owners[file] = written
        .split('\n')
        .map((line) => Number(/__sim::shared\.edit == (\d+)/.exec(line)?.[1] ?? 0));
    }
    return switched;
  }

  #hostOf({ file, start, end, text }: Splice): Omit<Host, 'variants'> | undefined {
    const source = this.#code.files[file] ?? '';
    const isStatement = start === end && /;\s*$/.test(text);
    // These belong with what lies outside any one statement.
    if (start === end && /^\s*([{}]|else( \{.*)?|static|if \(.*\))\s*$/.test(text))
      return undefined;
    return this.#hosts
      .get(file)
      ?.find((host) =>
        isStatement
          ? host.form === 'gap' &&
            host.start >= start &&
            source.slice(start, host.start).trim() === ''
          : host.form !== 'gap' &&
            host.start <= start &&
            end <= host.end &&
            !(text === '' && source.slice(start, end) === ';'),
      );
  }
}

/** A variant stands on one line, so that a compiler's error shows which edit is at fault. */
const onOneLine = (text: string): string =>
  text
    .replace(/("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])')|\/\/.*|\/\*[^]*?\*\//g, '$1')
    .replaceAll('\n', ' ')
    .replaceAll(NEW_LINE, ' ');

function switchOver({ form, start, end, variants }: Host, text: string, own: string): string {
  const numbers = [...variants.keys()];
  const lineEnd = form === 'macro' ? ' ' : '\n';
  const each = (write: (isIt: string, variant: string) => string): string =>
    lineEnd +
    [...variants]
      .map(
        ([number, splices]) =>
          write(
            `${CHOSEN} == ${number}`,
            onOneLine(spliced(text.slice(start, end), splices, start)),
          ) + lineEnd,
      )
      .join('');
  // The edits of one place mostly have neighbouring numbers, so one comparison passes them all by.
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const isAny = `${CHOSEN} - ${least}u <= ${most - least}u`;
  const statements = (): string => each((isIt, variant) => `if (${isIt}) { ${variant} } else`);
  if (form === 'gap') return `if (${isAny}) {${statements()} {} }\n`;
  // What holds no other edits can be written twice.
  const isGuarded = numbers.length > 2 && !own.includes(CHOSEN);
  if (form === 'statement') {
    const chain = `{${statements()} { ${own} }\n}`;
    return isGuarded ? `{ if (${isAny}) ${chain} else { ${own} }\n}` : chain;
  }
  const cast = form === 'test' ? 'bool' : '';
  const plain = `${cast}(${own})${lineEnd}`;
  const chain = `(${each((isIt, variant) => `${isIt} ? ${cast}(${variant}) :`)}${plain})`;
  return isGuarded ? `(${isAny} ? ${chain} : ${plain})` : chain;
}

/** `hosts` lie between `from` and `to`, in order, and each before those that it holds. */
function rendered(text: string, from: number, to: number, hosts: Host[]): string {
  let [written, at] = ['', from];
  for (let index = 0; index < hosts.length;) {
    const host = hosts[index++] as Host;
    const inner: Host[] = [];
    while ((hosts[index]?.start ?? Infinity) < host.end) inner.push(hosts[index++] as Host);
    written +=
      text.slice(at, host.start) +
      switchOver(host, text, rendered(text, host.start, host.end, inner));
    at = host.end;
  }
  return written + text.slice(at, to);
}
