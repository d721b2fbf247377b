// A page that is handed on says nothing of the grader's machine.
import { homedir, tmpdir } from 'node:os';
import { dirname, isAbsolute, parse, resolve } from 'node:path';
import { html } from '../../report/html.ts';
import type { ClassFile } from '../record/schema.ts';

const COMMAND = /(?<=<code id="command">)[^<]*/;
/** A flag's value in a page: a word, or one that is quoted for the shell. */
const VALUE =
  /(?<=--(sketch|profile|libraries|bench|port|console) )(?:&#39;(.*?)&#39;(?= |$)|(\S+))/g;
const PORT = /(?<=\b(?:probe|console) on )(?:[A-Z]:)?[\\/][^<,]*[\\/]/g;

const lastPart = (path: string): string => path.split(/[\\/]/).filter(Boolean).at(-1) ?? path;

/** Leaves, of each path in a student's text or a page, what lies below the class's own folders. */
export function withoutPaths(
  text: string,
  { dir, file }: { dir: string; file: ClassFile },
): string {
  const { profile, libraries = [] } = file;
  const own = [resolve(dir), ...[profile.source, ...libraries].filter(isAbsolute).map(dirname)];
  const starts = [...own, process.cwd(), homedir(), tmpdir()]
    .filter((folder) => folder !== parse(folder).root)
    .flatMap((folder) => [folder, html`${folder}`.markup])
    .sort((one, other) => other.length - one.length)
    .map((folder) => folder.replace(/[^\w ]/g, '\\$&'));
  const byName = (command: string): string =>
    command.replace(VALUE, (_, __, inQuotes?: string, word?: string) =>
      word ? lastPart(word) : `&#39;${lastPart(inQuotes ?? '')}&#39;`,
    );
  return text
    .replace(COMMAND, byName)
    .replace(PORT, '')
    .replace(new RegExp(`(?<![\\w+/])(?:${starts.join('|')})[\\\\/]`, 'g'), '');
}
