import { PROFILE_FORMAT } from './schema.ts';

type Fields = Record<string, unknown>;

/** One file's fields, or a stored document, in today's format. A file with no `format` may be of 1. */
export function upgradeProfile(fields: Fields): Fields {
  return (fields.format ?? 1) === 1 ? { ...fields, format: PROFILE_FORMAT } : fields;
}
