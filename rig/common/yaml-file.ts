import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { InputError, messageOf } from './errors.ts';
import { host } from './host.ts';
import { printable } from './text.ts';

/** A YAML map that a person wrote, with what it takes to point at a line of it. */
export interface YamlFile {
  file: string;
  fields: Record<string, unknown>;
  document: Document;
  lines: LineCounter;
}

/** What is wrong with a file, and the path of the field at fault. */
export interface FieldFault {
  path: PropertyKey[];
  message: string;
}

interface Kind {
  /** `a profile`. */
  name: string;
  example: string;
  largestKb: number;
  /** `failsafe` keeps every value as text. */
  schema: 'core' | 'failsafe';
}

/**
 * Text that is pasted from a web page or a word processor brings these, and YAML takes them for
 * letters. They do no harm in a title, in a comment, between quotes, or between two words of a value.
 */
const ODD = '[\\u00a0\\u2000-\\u200b\\u202f\\u205f\\u3000]';
const ODD_SPACE = new RegExp(
  `^(?!title: [^\\s])(?:"[^"\\n]*"|'[^'\\n]*'|[^#"'\\n])*?(?:(?<![\\p{L}\\p{N}])|(?=.(?![\\p{L}\\p{N}%])))(${ODD})`,
  'mu',
);

function oddSpaceMessage(space: string): string {
  const code = space.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  const kind = ['00A0', '202F'].includes(code) ? 'a no-break space' : 'an unusual space';
  return `this line has ${kind} (U+${code}), which YAML does not take for a space. Type an ordinary one in its place.`;
}

export function readYamlFile(file: string, { name, example, largestKb, schema }: Kind): YamlFile {
  const lines = new LineCounter();
  let offset = 0;
  try {
    const stats = host.fs.statSync(file);
    if (!stats.isFile() || stats.size > largestKb * 1024) {
      throw new Error(`not a file of ${largestKb} KB or less`);
    }
    const options = { schema, lineCounter: lines, prettyErrors: false, logLevel: 'error' } as const;
    const text = host.fs.readFileSync(file, 'utf8').replace(/\r\n?/g, '\n');
    const document = parseDocument(text, options);
    const odd = ODD_SPACE.exec(text);
    if (odd?.[1]) {
      offset = odd.index;
      throw new Error(oddSpaceMessage(odd[1]));
    }
    const [error] = document.errors;
    offset = error?.pos[0] ?? 0;
    if (error && /^```/m.test(text)) throw new Error('delete the ``` lines, which are Markdown');
    if (error) throw error;
    if (isMap(document.contents)) return { file, document, lines, fields: document.toJS() };
    throw new Error(`${name} is a YAML map in UTF-8, such as "${example}"`);
  } catch (error) {
    const place = lines.lineStarts.length > 0 ? `${file}:${lines.linePos(offset).line}` : file;
    throw new InputError(printable(`${place}: ${messageOf(error)}`));
  }
}

/** How many steps of the path the file has, and where the last of them is written. */
function follow(yaml: YamlFile, path: PropertyKey[]): { depth: number; offset: number } {
  let node: unknown = yaml.document.contents;
  let offset = 0;
  for (const [depth, step] of path.entries()) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step)
      : undefined;
    const written = isSeq(node) ? node.items[step as number] : pair?.key;
    if (!isNode(written)) return { depth, offset };
    offset = written.range?.[0] ?? offset;
    node = pair ? pair.value : written;
  }
  return { depth: path.length, offset };
}

/** `file:line` of a field, in the first file that has the most of its path. */
export function placeOf(files: YamlFile[], path: PropertyKey[]): string {
  const { yaml, offset } = files
    .map((each) => ({ yaml: each, ...follow(each, path) }))
    .reduce((best, next) => (next.depth > best.depth ? next : best));
  return `${yaml.file}:${yaml.lines.linePos(offset).line}`;
}

export function mistakesOf({ issues }: z.ZodError): FieldFault[] {
  return issues.flatMap((issue): FieldFault[] => {
    if (issue.code === 'unrecognized_keys')
      return issue.keys.map((key) => ({ path: [...issue.path, key], message: 'is not a field' }));
    const isList = issue.message.endsWith('expected object, received array');
    return [isList ? { ...issue, message: 'must name each value, as in { name: value }' } : issue];
  });
}

/** One line for each mistake. `place` says where a field was written. */
export function refusal(
  mistakes: FieldFault[],
  place: (path: PropertyKey[]) => string,
): InputError {
  const lines = mistakes.map(
    ({ path, message }) => `${place(path)}: ${path.join('.')}: ${message}`,
  );
  return new InputError(lines.map(printable).join('\n'));
}
