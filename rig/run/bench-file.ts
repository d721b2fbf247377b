import { existsSync } from 'node:fs';
import { visit } from 'yaml';
import { z } from 'zod';
import { InputError } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import { defaultWiring, probePinNumber, type Wiring, wiringMistakes } from '../probe/wiring.ts';
import { placeOf, readLayer } from '../profile/layer.ts';
import type { Profile } from '../profile/profile.ts';
import type { Mistake } from '../profile/rules.ts';

const BENCH_FORMAT = '1';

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

export function readBenchFile(file: string, profile?: Profile): BenchFile {
  if (!existsSync(file)) throw new InputError(`--bench: there is no file ${printable(file)}`);
  const layer = readLayer(file);
  // YAML would take the serial number 75E1 for 750, and round one of 20 digits.
  visit(layer.document, {
    Scalar: (_key, node) => {
      if (typeof node.value === 'number') node.value = node.source;
    },
  });
  const refusal = (mistakes: Mistake[]): InputError =>
    new InputError(
      mistakes
        .map(({ path, message }) => `${placeOf([layer], path)}: ${path.join('.')}: ${message}`)
        .map(printable)
        .join('\n'),
    );
  const parsed = benchSchema.safeParse(layer.document.toJS());
  if (!parsed.success) throw refusal(parsed.error.issues.flatMap(mistakesOf));
  const { probe, board, console, wiring: changes } = parsed.data;
  if (!changes || !profile) return { probe, board, console };

  const pins = { ...defaultWiring(profile), ...changes };
  const wiring = { ...pins, console: pins.console ?? undefined, reset: pins.reset ?? undefined };
  const mistakes = wiringMistakes(wiring, profile);
  if (mistakes.length === 0) return { probe, board, console, wiring };
  throw refusal(mistakes.map(({ path, message }) => ({ path: ['wiring', ...path], message })));
}
