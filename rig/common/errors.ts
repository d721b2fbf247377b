/** A bad argument, profile or input file. The command ends with exit 2 and no verdict. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The rig is at fault, never the student. A run ends with the verdict `error`. */
export class RigError extends Error {
  override name = 'RigError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
