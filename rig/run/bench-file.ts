import { readFileSync, statSync } from 'node:fs';
import { isMap, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import { InputError, messageOf } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import { defaultWiring, probePinNumber, type Wiring, wiringMistakes } from '../probe/wiring.ts';
import { type Layer, placeOf } from '../profile/layer.ts';
import type { Profile } from '../profile/profile.ts';
import type { Mistake } from '../profile/rules.ts';

const BENCH_FORMAT = '1';
const LARGEST_BYTES = 16 * 1024;

const text = z.string().trim().min(1);
const deviceSchema = z
  .strictObject(
    { serialNumber: text.optional(), port: text.optional() },
    'must be a map, such as { serialNumber: 7503A1 }',
  )
  .refine((device) => Object.keys(device).length === 1, 'needs either serialNumber or port');

const pin = text.transform((name, context) => {
  const number = probePinNumber(name);
  if (number === undefined) context.addIssue(`the probe has no pin ${name}`);
  return number ?? z.NEVER;
});
const pinOrNone = z.preprocess(
  (name) => (/^none$/i.test(String(name)) ? null : name),
  pin.nullable(),
);

const benchSchema = z.strictObject({
  format: z
    .literal(BENCH_FORMAT, `must be ${BENCH_FORMAT}; a newer one needs a newer rig`)
    .optional(),
  probe: deviceSchema.optional(),
  board: deviceSchema.optional(),
  console: deviceSchema.optional(),
  wiring: z
    .strictObject({
      leds: z.array(pin),
      buttons: z.array(pin),
      console: pinOrNone,
      reset: pinOrNone,
    })
    .partial()
    .optional(),
});

export type Device = z.output<typeof deviceSchema>;

export interface BenchFile {
  probe?: Device;
  board?: Device;
  console?: Device;
  wiring?: Wiring;
}

function mistakesOf(issue: z.core.$ZodIssue): Mistake[] {
  if (issue.code !== 'unrecognized_keys') return [issue];
  return issue.keys.map((key) => ({ path: [...issue.path, key], message: 'is not a field' }));
}

function readYaml(file: string): Layer {
  const lines = new LineCounter();
  let offset = 0;
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > LARGEST_BYTES) {
      throw new Error(`not a file of ${LARGEST_BYTES / 1024} KB or less`);
    }
    // All values stay text: as numbers, the serial number 75E1 is 750 and one of 20 digits rounds.
    const options = { schema: 'failsafe', lineCounter: lines, prettyErrors: false } as const;
    const document = parseDocument(readFileSync(file, 'utf8'), { ...options, logLevel: 'error' });
    const [error] = document.errors;
    offset = error?.pos[0] ?? 0;
    if (error) throw error;
    if (isMap(document.contents)) return { file, document, lines, fields: document.toJS() };
    throw new Error('a bench file is a YAML map in UTF-8, such as "probe: { port: COM3 }"');
  } catch (error) {
    const place = lines.lineStarts.length > 0 ? `${file}:${lines.linePos(offset).line}` : file;
    throw new InputError(printable(`${place}: ${messageOf(error)}`));
  }
}

export function readBenchFile(file: string, profile?: Profile): BenchFile {
  const layer = readYaml(file);
  const refusal = (mistakes: Mistake[]): InputError =>
    new InputError(
      mistakes
        .map(({ path, message }) => `${placeOf([layer], path)}: ${path.join('.')}: ${message}`)
        .map(printable)
        .join('\n'),
    );
  const parsed = benchSchema.safeParse(layer.fields);
  if (!parsed.success) throw refusal(parsed.error.issues.flatMap(mistakesOf));
  const { probe, board, console, wiring: changes } = parsed.data;
  if (!changes || !profile) return { probe, board, console };

  const pins = { ...defaultWiring(profile), ...changes };
  const wiring = { ...pins, console: pins.console ?? undefined, reset: pins.reset ?? undefined };
  const mistakes = wiringMistakes(wiring, profile);
  if (mistakes.length === 0) return { probe, board, console, wiring };
  throw refusal(mistakes.map(({ path, message }) => ({ path: ['wiring', ...path], message })));
}
