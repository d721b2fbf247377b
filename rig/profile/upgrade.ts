import { PROFILE_FORMAT } from './schema.ts';

type Fields = Record<string, unknown>;

const SINCE_FORMAT_2 = [
  'signals',
  'caps',
  'deductions',
  'roundTo',
  'leaveOut',
  'showMark',
  'hidden',
  'byHand',
];

/**
 * One file's fields, or a stored document, in today's format, to be laid over what it `inherits`.
 * A file with no `format` is of format 1 unless it has a newer field.
 */
export function upgradeProfile(fields: Fields, inherits: Fields = {}): Fields {
  const isNewer = SINCE_FORMAT_2.some((field) => field in fields);
  if (isNewer || (fields.format ?? 1) !== 1)
    return { ...fields, format: fields.format ?? PROFILE_FORMAT };
  const upgraded = { ...fields, format: PROFILE_FORMAT };
  if (!('points' in fields || 'partialCredit' in fields)) return upgraded;
  // Its marks came from its groups' points alone, and still do.
  const ofChecks = Object.keys(inherits.points ?? {}).filter((key) => key.includes('.'));
  const { points = {} } = fields;
  const isMap = typeof points === 'object' && points !== null && !Array.isArray(points);
  return {
    ...upgraded,
    ...Object.fromEntries(
      ['caps', 'deductions', 'roundTo']
        .filter((field) => field in inherits)
        .map((field) => [field, null]),
    ),
    points: isMap
      ? { ...Object.fromEntries(ofChecks.map((key) => [key, null])), ...points }
      : points,
  };
}
