import { RigError } from '../common/errors.ts';

/**
 * Aborts when the process is told to stop, so that a command can release the lines and save what
 * it has. npm passes Ctrl-C on, so one key press may arrive twice: later signals change nothing.
 */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => controller.abort(new RigError(`The run was stopped by ${name}.`)));
  }
  return controller.signal;
}
