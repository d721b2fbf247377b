import { RigError } from '../common/errors.ts';
import { EXIT_CODES } from '../judge/result.ts';

/** npm passes Ctrl-C on, so one key press may arrive twice, and saving takes a moment. */
const GRACE_MS = 5000;

/**
 * Aborts when the process is told to stop, so that a command can release the lines and save what
 * it has. If it is told again much later, it ends at once: every file is replaced in one step, and
 * a probe lets go by itself.
 */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  let firstMs: number | undefined;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      firstMs ??= performance.now();
      if (performance.now() - firstMs > GRACE_MS) process.exit(EXIT_CODES.error);
      controller.abort(new RigError(`The run was stopped by ${name}.`));
    });
  }
  return controller.signal;
}
