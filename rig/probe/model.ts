import { parse } from 'yaml';
import { z } from 'zod';
import { host } from '../common/host.ts';
import { packagePath } from '../common/package.ts';
import { FIRST_LINE_CHANNEL, FIRST_SENSE_CHANNEL } from './channels.ts';
import { PROBE_IDS, type ProbeId } from './ids.ts';

const boundsSchema = z.strictObject({
  /** How far from its stamp a sensed edge, or the start of a console line, may lie. */
  stampUs: z.number(),
  /** The same for an edge that the probe has played. */
  playedUs: z.number(),
  /** How far a played edge may lie from the time that was asked for. */
  waveformUs: z.number(),
  /** How far its clock may be off. */
  clockPpm: z.number(),
});

export type Bounds = z.output<typeof boundsSchema>;

const modelSchema = z.strictObject({
  name: z.string(),
  shortName: z.string(),
  supplyVolts: z.number().positive(),
  /** From this voltage an input is sure to read HIGH. */
  highVolts: z.number().positive(),
  /** `vid:pid` in lower-case hex. */
  usbIds: z.array(z.string()),
  /** The pins that can pull a line low, and those whose edges are stamped, in channel order. */
  linePins: z.array(z.string()),
  sensePins: z.array(z.string()),
  sensePinsPress: z.boolean().default(false),
  /** The line that goes to the board's RST, unless a bench file says otherwise. */
  resetPin: z.string(),
  /** Pins that a person might try, each with the reason against it. */
  refusedPins: z.record(z.string(), z.string()),
  /** Present where the probe runs the portable sketch. `consolePin` is its UART's RX. */
  sketch: z.strictObject({ fqbn: z.string(), consolePin: z.string() }).optional(),
  /** For firmware that does not state its own. */
  bounds: boundsSchema.optional(),
});

type Fields = z.output<typeof modelSchema>;

/** A kind of board that can be the probe. `lines` and `senses` are its channels. */
export type ProbeModel = Fields & { id: ProbeId; lines: number[]; senses: number[] };

const loaded = new Map<ProbeId, ProbeModel>();

export function probeModel(id: ProbeId = PROBE_IDS[0]): ProbeModel {
  const known = loaded.get(id);
  if (known) return known;
  const file = packagePath('rig', 'probe', 'models', `${id}.yaml`);
  const fields = modelSchema.parse(parse(host.fs.readFileSync(file, 'utf8')));
  const lines = fields.linePins.map((_, index) => FIRST_LINE_CHANNEL + index);
  const senses = fields.sensePins.map((_, index) => FIRST_SENSE_CHANNEL + index);
  const model = { ...fields, id, lines, senses };
  loaded.set(id, model);
  return model;
}

export function probeModels(): ProbeModel[] {
  return PROBE_IDS.map((id) => probeModel(id));
}

/** What is printed beside the pin that serves a channel. */
export function pinName({ linePins, sensePins }: ProbeModel, channel: number): string {
  const name = sensePins[channel - FIRST_SENSE_CHANNEL] ?? linePins[channel - FIRST_LINE_CHANNEL];
  return name ?? `channel ${channel}`;
}

/** Takes `A0`, `d2` or `2`, and gives the name as the data file spells it. */
export function spellPin(model: ProbeModel, typed: string): string | undefined {
  const wanted = typed.trim().toUpperCase();
  const names = [...model.linePins, ...model.sensePins, ...Object.keys(model.refusedPins)];
  const named = names.find((name) => [wanted, `D${wanted}`, `GP${wanted}`].includes(name));
  // Arduino numbers the analog pins on from the digital ones, as the Uno's channels are.
  const numbered = model.sketch ? undefined : model.sensePins[Number(wanted) - FIRST_SENSE_CHANNEL];
  return named ?? numbered;
}

export function channelOf(model: ProbeModel, typed: string): number | undefined {
  const name = spellPin(model, typed);
  return [...model.lines, ...model.senses].find((channel) => pinName(model, channel) === name);
}
