import { z } from 'zod';
import { mistakesOf, placeOf, readYamlFile, refusal } from '../common/yaml-file.ts';
import { defaultWiring, probePinNumber, type Wiring, wiringMistakes } from '../probe/wiring.ts';
import type { Profile } from '../profile/profile.ts';

const BENCH_FORMAT = '1';
// All values stay text: as numbers, the serial number 75E1 is 750 and one of 20 digits rounds.
const BENCH_FILE = {
  name: 'a bench file',
  example: 'probe: { port: COM3 }',
  largestKb: 16,
  schema: 'failsafe',
} as const;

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

export function readBenchFile(file: string, profile?: Profile): BenchFile {
  const yaml = readYamlFile(file, BENCH_FILE);
  const place = (path: PropertyKey[]): string => placeOf([yaml], path);
  const parsed = benchSchema.safeParse(yaml.fields);
  if (!parsed.success) throw refusal(mistakesOf(parsed.error), place);
  const { probe, board, console, wiring: changes } = parsed.data;
  if (!changes || !profile) return { probe, board, console };

  const pins = { ...defaultWiring(profile), ...changes };
  const wiring = { ...pins, console: pins.console ?? undefined, reset: pins.reset ?? undefined };
  const mistakes = wiringMistakes(wiring, profile);
  if (mistakes.length === 0) return { probe, board, console, wiring };
  throw refusal(
    mistakes.map(({ path, message }) => ({ path: ['wiring', ...path], message })),
    place,
  );
}
