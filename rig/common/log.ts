/** One line of the file that `--log` keeps for a bug report. */
export type LogEntry =
  | { type: 'open'; port: string; baud: number }
  | { type: 'baud'; port: string; baud: number }
  | { type: 'control'; port: string; dtr: boolean; rts: boolean }
  | { type: 'sent' | 'received'; port: string; bytes: Uint8Array }
  | { type: 'closed'; port: string }
  | { type: 'firmware'; port: string; name: string; version: string }
  /** `during` says what the rig was doing. It may have carried on. */
  | { type: 'error'; during: string; error: unknown };

const listeners = new Set<(entry: LogEntry) => void>();

export function log(entry: LogEntry): void {
  for (const listener of listeners) listener(entry);
}

export function logError(during: string, error: unknown): void {
  log({ type: 'error', during, error });
}

/** Returns a way to stop. */
export function followLog(listener: (entry: LogEntry) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
