import type { EventOf } from '../../trace/events.ts';
import type { SourcePlace } from '../program.ts';
import { ownPath } from './paths.ts';

export type Diagnostic = EventOf<'build'>['diagnostics'][number];

export const TOO_BIG = "the sketch's global variables do not fit in the board's memory";

const LONGEST_MESSAGE = 300;
const COMPILER_LINE =
  /^(?:In file included from )?(.+?):(\d+):(?:\d+: (?:fatal )?(error|warning|note): (.*))?$/;

export function problem(message: string, place: SourcePlace = {}): Diagnostic {
  return { severity: 'error', message: message.slice(0, LONGEST_MESSAGE), ...place };
}

export const firstErrorPath = (messages: string): string =>
  /^\/?(.+?):\d+:\d+: (?:fatal )?error: /m.exec(messages)?.[1] ?? '';

/** clang's errors. One inside a header of the rig is placed at the sketch's line that led there. */
export function compilerErrors(messages: string, files: Record<string, string>): Diagnostic[] {
  const errors: Diagnostic[] = [];
  let includedAt: SourcePlace = {};
  for (const text of messages.split('\n')) {
    const [, path = '', line, kind, message = ''] = COMPILER_LINE.exec(text) ?? [];
    const file = ownPath(path, files);
    const place = file === undefined ? undefined : { file, line: Number(line) };
    const last = errors.at(-1);
    if (kind === 'error') errors.push(problem(message, place ?? includedAt));
    else if (kind === 'note' && last && last.file === undefined) Object.assign(last, place);
    else if (kind === undefined && place) includedAt = place;
  }
  return errors;
}

/** The linker names no lines, so its errors are placed where the sketch first has the name. */
export function linkerErrors(messages: string, files: Record<string, string>): Diagnostic[] {
  const found = messages.matchAll(/^\S*wasm-ld: error: (?:\S+\.o\)?: )?(.*)/gm);
  return [...new Set([...found].map(([, message = '']) => message))].map((message) => {
    if (message.startsWith('maximum memory too small')) {
      return problem(TOO_BIG);
    }
    const entry = /^undefined symbol: (setup|loop)\(\)$/.exec(message)?.[1];
    if (entry) return problem(`the sketch does not define void ${entry}()`);
    const name = /(?:symbol|mismatch): (?:.*?\b)?(\w+)(?:\(|$)/.exec(message)?.[1];
    return problem(message, name === undefined ? {} : firstMention(name, files));
  });
}

export function firstMention(name: string, files: Record<string, string>): SourcePlace {
  const word = new RegExp(`\\b${name}\\b`);
  for (const [file, text] of Object.entries(files)) {
    const index = text.split('\n').findIndex((line) => word.test(line.split('//', 1)[0] ?? ''));
    if (index >= 0) return { file, line: index + 1 };
  }
  return {};
}
