import { printable } from '../common/text.ts';

/**
 * One line of untrusted text for a terminal or a CI log. Runners obey `::command` at the start of a
 * line, and `##[command]`, `##vso[command]` and `[[ATTACHMENT|path]]` anywhere in it.
 */
export function logLine(text: string): string {
  return printable(text).replace(
    /(?<=^\s*):(?=:)|#(?=#\w*\[)|\[(?=\[ATTACHMENT)/g,
    (character) => `\\x${character.charCodeAt(0).toString(16)}`,
  );
}
