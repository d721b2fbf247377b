// The console's bytes, which a trace holds as text wherever that loses nothing.
import type { EventOf } from './events.ts';

type Text = Pick<EventOf<'typed'>, 'text' | 'bytes'>;

export function asText(bytes: Buffer): Text {
  const text = bytes.toString();
  return text.includes('\ufffd') ? { text, bytes: bytes.toString('base64') } : { text };
}

export const bytesOf = ({ text, bytes }: Text): Buffer =>
  bytes === undefined ? Buffer.from(text) : Buffer.from(bytes, 'base64');

/** Each byte has the time at which it, and those that it follows with no pause, began. */
export function timedBytes(line: EventOf<'line'>): { us: number; bytes: Buffer }[] {
  const [all, starts] = [bytesOf(line), [[0, line.us] as const, ...(line.resumes ?? [])]];
  return starts.map(([from, us], index) => ({
    us,
    bytes: all.subarray(from, starts[index + 1]?.[0]),
  }));
}
