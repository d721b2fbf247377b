import { z } from 'zod';
import { mistakesOf, placeOf, readYamlFile, refusal } from '../common/yaml-file.ts';
import { probeModel, type ProbeModel, probeModels } from '../probe/model.ts';
import { type Rewiring, type WiringFor, wiringMistakes, wiringOf } from '../probe/wiring.ts';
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

const pinOrNone = z.preprocess(
  (name) => (/^none$/i.test(String(name)) ? null : name),
  text.nullable(),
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
      outputs: z.array(text),
      /** The earlier name of `outputs`. */
      leds: z.array(text),
      buttons: z.array(text),
      console: pinOrNone,
      reset: pinOrNone,
    })
    .partial()
    .refine(({ outputs, leds }) => !outputs || !leds, 'takes outputs or leds, not both')
    .optional(),
});

export type Device = z.output<typeof deviceSchema>;

export interface BenchFile {
  probe?: Device;
  board?: Device;
  console?: Device;
  wiring?: WiringFor;
}

export function readBenchFile(file: string, profile?: Profile): BenchFile {
  const yaml = readYamlFile(file, BENCH_FILE);
  const place = (path: PropertyKey[]): string => placeOf([yaml], path);
  const parsed = benchSchema.safeParse(yaml.fields);
  if (!parsed.success) throw refusal(mistakesOf(parsed.error), place);
  const { probe, board, console, wiring: written } = parsed.data;
  if (!written || !profile) return { probe, board, console };

  const { leds, ...others } = written;
  const changes: Rewiring = { ...others, ...(leds && { outputs: leds }) };
  const asWritten = (key: PropertyKey): PropertyKey => (key === 'outputs' && leds ? 'leds' : key);
  const refuseFor = (model: ProbeModel, pins: Rewiring): void => {
    const mistakes = wiringMistakes(profile, model, pins).map(({ path, message }) => ({
      path: ['wiring', ...path.map(asWritten)],
      message,
    }));
    if (mistakes.length > 0) throw refusal(mistakes, place);
  };
  // Only the handshake tells which probe it is, so for now the file need only suit the likeliest.
  const withoutConsole = { console: null, ...changes };
  const faults = (model: ProbeModel): number => {
    const mistakes = wiringMistakes(profile, model, withoutConsole);
    return mistakes.some(({ path }) => path.length === 0) ? Infinity : mistakes.length;
  };
  const [likeliest = probeModel()] = probeModels().sort((a, b) => faults(a) - faults(b) || 0);
  refuseFor(likeliest, withoutConsole);
  const wiring: WiringFor = (model, hasConsolePort) => {
    const pins = hasConsolePort ? { ...changes, console: null } : changes;
    refuseFor(model, pins);
    return wiringOf(profile, model, pins);
  };
  return { probe, board, console, wiring };
}
