/** What differs from one run to the next: a run's own folder, a size, and a port on this computer. */
const VARYING = /runs\/\d{4}-[\w-]+|[\d.]+ MB|(?<=(localhost|127\.0\.0\.1):)\d+/g;

const steady = (text: string): string => text.replace(VARYING, '*').replace(/\s+/g, ' ').trim();

/**
 * The first piece of what a page shows that a command did not print, if there is one. The page may
 * begin and end anywhere and wrap as it likes, and `…` stands for any text.
 */
export function notPrinted(shown: string, printed: string): string | undefined {
  let rest = steady(printed);
  for (const piece of shown.split('…').map(steady)) {
    const at = rest.indexOf(piece);
    if (at < 0) return piece;
    rest = rest.slice(at + piece.length);
  }
  return undefined;
}
