// What the catalogue knows of a sketch: its nodes, and what each name stands for.
import type { Files } from './edit.ts';
import { above, child, isWritten, parse, type Syntax, within } from './syntax.ts';

export interface Name {
  name: string;
  role: 'variable' | 'constant' | 'function';
  /** Names of one family can stand in for each other. */
  family: string;
  /** As written, for a variable. */
  type?: Syntax;
  /** Its first value. */
  value?: Syntax;
  declaration: Syntax;
  /** The identifier that declares it. */
  node: Syntax;
  /** The block or function to which it is local. */
  scope?: Syntax;
  isArray: boolean;
  uses: Syntax[];
}

const SCOPES = [
  'compound_statement',
  'for_statement',
  'function_definition',
  'field_declaration_list',
];
/** A constant above this is a time or a limit, and one below it a pin, a count or a state. */
const LARGEST_SMALL = 19;

/** `400`, `400UL`, `0x10` or `1.5f`, as a number. */
export function numberIn(text: string | undefined): number | undefined {
  const digits =
    /^\(?(-?(?:0x[\da-f]+|0b[01]+|\d[\d']*\.?\d*(?:e[-+]?\d+)?|\.\d+))[ulf]*\)?$/i.exec(
      text?.trim() ?? '',
    )?.[1];
  return digits === undefined ? undefined : Number(digits.replaceAll("'", ''));
}

function familyOf(type: string): string {
  if (/[{<]/.test(type)) return type;
  if (/\b(long|u?int(32|64)_t)\b/.test(type)) return 'long';
  if (/\b(bool|boolean)\b/.test(type)) return 'bool';
  if (/\b(float|double)\b/.test(type)) return 'float';
  return /\b(int|byte|short|word|size_t|unsigned|u?int\d+_t)\b/.test(type) ? 'int' : type;
}

const constantFamily = (value: string | undefined): string =>
  Math.abs(numberIn(value) ?? (/^\s*\w+\s*$/.test(value ?? '') ? 0 : Infinity)) > LARGEST_SMALL
    ? 'large'
    : 'small';

function declaredBy(declarator: Syntax, declaration: Syntax): Name[] {
  const inner = [declarator];
  for (let next; (next = child(inner.at(-1), 'declarator'));) inner.push(next);
  const last = inner.at(-1);
  const node = last?.type === 'reference_declarator' ? last.children.at(-1) : last;
  const type = child(declaration, 'type');
  if (!node?.type.endsWith('identifier') || !type) return [];
  const call = inner.find((each) => each.type === 'function_declarator');
  if (call && declaration.type !== 'function_definition') return [];
  const isArray = inner.some((each) => each.type === 'array_declarator');
  const isPointer = inner.some((each) => each.type === 'pointer_declarator');
  const isConstant = declaration.children.some(({ text }) => /^const(expr)?$/.test(text));
  const value = child(declarator, 'value') ?? child(declaration, 'default_value');
  const own = familyOf(type.text) + (isPointer ? '*' : '');
  const scope = declaration.type === 'for_range_loop' ? declaration : above(declaration, ...SCOPES);
  const known = { name: node.text, type, value, declaration, node, scope, isArray, uses: [] };
  if (call) {
    const count = within(call).filter((each) => each.type === 'parameter_declaration').length;
    return [{ ...known, role: 'function', family: `${own}(${count})` }];
  }
  if (isArray)
    return [{ ...known, role: isConstant ? 'constant' : 'variable', family: `${own}[]` }];
  const isNumber = isConstant && !scope && ['int', 'long', 'float'].includes(own);
  return [
    isNumber
      ? { ...known, role: 'constant', family: constantFamily(value?.text) }
      : { ...known, role: isConstant && !scope ? 'constant' : 'variable', family: own },
  ];
}

function namesAt(node: Syntax): Name[] {
  if (
    [
      'declaration',
      'parameter_declaration',
      'function_definition',
      'for_range_loop',
      'field_declaration',
    ].includes(node.type)
  )
    return node.children.flatMap((each) =>
      each.field === 'declarator' ? declaredBy(each, node) : [],
    );
  const name = child(node, 'name');
  if (!name || !['preproc_def', 'enumerator'].includes(node.type)) return [];
  const value = child(node, 'value');
  const list = above(node, 'enum_specifier');
  const family = list ? `enum ${list.file} ${list.start}` : constantFamily(bareValue(value));
  const scope = list && above(list, 'compound_statement');
  return [
    {
      name: name.text,
      role: 'constant',
      family,
      value,
      declaration: node,
      node: name,
      scope,
      isArray: false,
      uses: [],
    },
  ];
}

/** A macro's text runs on through the comment after it. */
export const bareValue = (value: Syntax | undefined): string | undefined =>
  value?.text.replace(/\s*(\/\/.*)?\s*$/s, '');

export const isMember = ({ scope }: Pick<Name, 'scope'>): boolean =>
  scope?.type === 'field_declaration_list';

const holds = (outer: Syntax, inner: Syntax): boolean =>
  outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;

/** A word or a number in the code, or in the text of a macro, which has no tree of its own. */
export type Token = Pick<Syntax, 'file' | 'start' | 'end' | 'text'> & { node: Syntax };

export class Code {
  readonly files: Files;
  readonly roots: Syntax[];
  readonly nodes: Syntax[];
  readonly names: Name[];
  readonly #byName = new Map<string, Name[]>();

  private constructor(files: Files, roots: Syntax[]) {
    this.files = files;
    this.roots = roots;
    this.nodes = roots.flatMap((root) => within(root));
    this.names = this.nodes.flatMap(namesAt);
    for (const name of this.names)
      this.#byName.set(name.name, [...(this.#byName.get(name.name) ?? []), name]);
    for (const node of this.ofType('identifier')) {
      const name = this.resolve(node);
      if (name && name.node !== node && node.field !== 'declarator') name.uses.push(node);
    }
    // Beginners seldom write `const` before a pin or a time.
    for (const name of this.names) {
      const { role, scope, isArray, value, uses } = name;
      const isFigure =
        (numberIn(value?.text) ?? 0) > 1 || /^([AD]\d+|LED\w+)$/.test(value?.text ?? '');
      if (role === 'variable' && !scope && !isArray && isFigure && !uses.some(isWritten))
        Object.assign(name, { role: 'constant', family: constantFamily(value?.text) });
    }
  }

  static async of(files: Files): Promise<Code> {
    const roots: Syntax[] = [];
    for (const [file, text] of Object.entries(files)) roots.push(await parse(file, text));
    return new Code(files, roots);
  }

  ofType(...types: string[]): Syntax[] {
    return this.nodes.filter(({ type }) => types.includes(type));
  }

  tokens(...types: string[]): Token[] {
    const inMacros = this.ofType('preproc_arg').flatMap((node) =>
      [...(bareValue(node) ?? '').matchAll(/"(?:\\.|[^"\\])*"|\d[\w.]*|\w+/g)].map(
        ({ 0: text, index }) => {
          const start = node.start + index;
          return { file: node.file, start, end: start + text.length, text, node };
        },
      ),
    );
    const plain = this.ofType(...types).filter((node) => !above(node, 'preproc_include'));
    return [...plain.map((node) => ({ ...node, node })), ...inMacros];
  }

  /** Whether a name can be used at a place. Tabs see each other's, and any function is declared first. */
  isVisible({ scope, node, role }: Name, at: Syntax): boolean {
    if (scope) return holds(scope, at) && (node.start <= at.start || isMember({ scope }));
    return role === 'function' || node.file !== at.file || node.start <= at.start;
  }

  /** Whether the name, or another of its spelling and family, can be used there. */
  isUsable({ name, family }: Name, at: Syntax): boolean {
    return !!this.#byName
      .get(name)
      ?.some((each) => each.family === family && this.isVisible(each, at));
  }

  /** The innermost name of this spelling, or the one that it hides. */
  resolve(node: Syntax, skip?: Name): Name | undefined {
    const seen = this.#byName
      .get(node.text)
      ?.filter((name) => name !== skip && this.isVisible(name, node));
    return seen?.findLast(({ scope }) => scope) ?? seen?.[0];
  }

  namesIn(node: Syntax): Name[] {
    return within(node).flatMap((each) =>
      each.type === 'identifier' ? (this.resolve(each) ?? []) : [],
    );
  }

  indentOf({ file, start }: Syntax): string {
    const text = this.files[file] ?? '';
    return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', start - 1) + 1, start))?.[0] ?? '';
  }
}
