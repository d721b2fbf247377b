import { RigError } from '../../common/errors.ts';

/** The message of the `RigError` that a promise must reject with. */
export async function rigErrorOf(promise: Promise<unknown>): Promise<string> {
  try {
    await promise;
  } catch (error) {
    if (error instanceof RigError) return error.message;
    throw error;
  }
  throw new Error('There was no error.');
}
