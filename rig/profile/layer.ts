import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { InputError, messageOf } from '../common/errors.ts';
import { printable } from '../common/text.ts';

const LARGEST_BYTES = 64 * 1024;

/** One profile file, before it is merged with those that it extends. */
export interface Layer {
  file: string;
  parent?: string;
  fields: Record<string, unknown>;
  document: Document;
  lines: LineCounter;
}

/** How many steps of the path the file has, and where the last of them is written. */
function follow(layer: Layer, path: PropertyKey[]): { depth: number; offset: number } {
  let node: unknown = layer.document.contents;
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

/** `file:line` of a field, in the nearest layer that has the most of its path. */
export function placeOf(layers: Layer[], path: PropertyKey[]): string {
  const { layer, offset } = layers
    .map((each) => ({ layer: each, ...follow(each, path) }))
    .reduce((best, next) => (next.depth > best.depth ? next : best));
  return `${layer.file}:${layer.lines.linePos(offset).line}`;
}

function parseYaml(file: string): Layer {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > LARGEST_BYTES) {
    throw new InputError(`${file}: a profile is a YAML file of ${LARGEST_BYTES / 1024} KB at most`);
  }
  const lines = new LineCounter();
  const document = parseDocument(readFileSync(file, 'utf8'), {
    lineCounter: lines,
    prettyErrors: false,
    logLevel: 'error',
  });
  const [error] = document.errors;
  if (error) {
    throw new InputError(
      `${file}:${lines.linePos(error.pos[0]).line}: ${printable(error.message)}`,
    );
  }
  if (!isMap(document.contents)) {
    throw new InputError(`${file}:1: a profile is a YAML map, such as "extends: simon" (in UTF-8)`);
  }
  try {
    return { file, fields: document.toJS(), document, lines };
  } catch (aliasError) {
    throw new InputError(`${file}:1: ${printable(messageOf(aliasError))}`);
  }
}

/** Reads a file, and makes the paths in it absolute. */
export function readLayer(file: string): Layer {
  const layer = parseYaml(file);
  const { extends: parent, ...fields } = layer.fields;
  const absolute = (written: unknown, field: PropertyKey[]): unknown => {
    if (typeof written !== 'string') return written;
    const path = resolve(file, '..', written);
    if (existsSync(path)) return path;
    throw new InputError(
      printable(`${placeOf([layer], field)}: ${field[0]?.toString()}: no file ${path}`),
    );
  };
  if (fields.sketch) fields.sketch = absolute(fields.sketch, ['sketch']);
  if (Array.isArray(fields.specs)) {
    fields.specs = fields.specs.map((spec, index) => absolute(spec, ['specs', index]));
  }
  return { ...layer, fields, parent: parent === undefined ? undefined : String(parent) };
}
