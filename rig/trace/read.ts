import { readFile, stat } from 'node:fs/promises';
import { InputError, messageOf } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import { type TraceEvent, traceEventSchema } from './events.ts';
import { headerSchema, type Trace, TRACE_FORMAT, type TraceHeader } from './trace.ts';
import { upgradeEvent, upgradeHeader } from './upgrade.ts';

/** A full run takes about half a megabyte. */
const LARGEST_MB = 64;

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

type Written = { type?: unknown; format?: unknown } | null | undefined;

function parseHeader(record: Written, file: string): TraceHeader {
  if (record?.type !== headerSchema.shape.type.value) {
    throw new InputError(`${file} is not a trace; give the trace.jsonl that a run wrote`);
  }
  if (typeof record.format === 'number' && record.format > TRACE_FORMAT) {
    throw new InputError(
      `${file} has trace format ${record.format}, which is newer than this rig's ${TRACE_FORMAT}; upgrade simon-rig`,
    );
  }
  const header = headerSchema.safeParse(upgradeHeader(record));
  if (header.success) return header.data;
  throw new InputError(
    `${file}: the trace's header has a bad ${header.error.issues[0]?.path.join('.')}`,
  );
}

/** A last line that was cut off is left out, so that the rest can be judged. */
export function parseTrace(text: string, file: string): Trace {
  const [first, ...rest] = text
    .split('\n')
    .map((line, index) => ({ line: line.trim(), number: index + 1 }))
    .filter(({ line }) => line !== '');
  const written = parseJson(first?.line ?? '') as Written;
  const header = parseHeader(written, file);
  const events = rest.flatMap(({ line, number }, index): TraceEvent[] => {
    const record = parseJson(line);
    if (record === undefined && index === rest.length - 1) return [];
    const event = traceEventSchema.safeParse(written?.format === 1 ? upgradeEvent(record) : record);
    if (event.success) return [event.data];
    throw new InputError(`${file}:${number}: this line of the trace is damaged`);
  });
  return { header, events };
}

export async function readTrace(path: string): Promise<Trace> {
  const file = printable(path);
  const stats = await stat(path).catch((error: unknown) => {
    throw new InputError(`Cannot read ${file}: ${messageOf(error)}`);
  });
  if (!stats.isFile()) throw new InputError(`${file} is not a file; give a run's trace.jsonl`);
  if (stats.size > LARGEST_MB * 2 ** 20) {
    throw new InputError(`${file} is over ${LARGEST_MB} MB, the limit for a trace`);
  }
  return parseTrace(await readFile(path, 'utf8'), file);
}
