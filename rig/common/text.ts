/**
 * Untrusted text with its control, direction and non-characters spelt out (`\x1b`), so that it is
 * inert in a terminal and legal in XML.
 */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\p{NChar}]/gu, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16);
    return hex.length <= 2 ? `\\x${hex.padStart(2, '0')}` : `\\u{${hex}}`;
  });
}

/** Untrusted text, cut short and quoted for use in a sentence. */
export function quoted(text: string, maxLength = 60): string {
  return `"${printable(text.length > maxLength ? `${text.slice(0, maxLength)}…` : text)}"`;
}

const listFormats: Partial<Record<'and' | 'or', Intl.ListFormat>> = {};

/** `a`, `a and b`, `a, b and c`. */
export function listed(items: readonly string[], word: 'and' | 'or' = 'and'): string {
  const type = word === 'and' ? 'conjunction' : 'disjunction';
  return (listFormats[word] ??= new Intl.ListFormat('en-GB', { type })).format(items);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** Microseconds as `452.0 ms`, or as `400 ms` with no decimals asked for. */
export function inMs(us: number, decimals = 1): string {
  return `${(us / 1000).toFixed(decimals)} ms`;
}
