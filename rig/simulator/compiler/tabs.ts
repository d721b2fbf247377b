import type { SketchSource } from '../sketch-source.ts';
import { TAB } from '../../upload/source-text.ts';
import { unescapeName } from './paths.ts';
import { findPrototypes } from './prototypes.ts';

/** A line of a tab. */
interface Line {
  file: string;
  line: number;
  text: string;
}

const lineMark = ({ file, line }: Omit<Line, 'text'>): string => `#line ${line} "${file}"`;

function tabsOf({ main, files }: SketchSource): string[] {
  return [main, ...Object.keys(files).filter((path) => TAB.test(path) && path !== main)];
}

/** All tabs as one text, the main one first. */
export function joinTabs(source: SketchSource): string {
  return tabsOf(source)
    .map((file) => `${lineMark({ file, line: 1 })}\n${source.files[file]}\n`)
    .join('\n');
}

/** The lines of the tabs in the preprocessor's output. */
function tabLines(preprocessed: string, tabs: string[]): Line[] {
  const lines: Line[] = [];
  let file = '';
  let line = 0;
  for (const text of preprocessed.split('\n')) {
    const mark = /^#(?:line)? (\d+) "(.*)"/.exec(text);
    if (mark) [file, line] = [unescapeName(mark[2] ?? ''), Number(mark[1])];
    else if (tabs.includes(file)) lines.push({ file, line: line++, text });
  }
  return lines;
}

/** The joined tabs with generated prototypes, each of which counts as its function's line. */
export async function withPrototypes(source: SketchSource, preprocessed: string): Promise<string> {
  const lines = tabLines(preprocessed, tabsOf(source));
  const found = await findPrototypes(lines.map(({ text }) => text).join('\n'));
  const anchor = found && lines[found.beforeRow];
  if (!anchor) return joinTabs(source);
  const prototypes = found.list.flatMap(({ text, row }) => [lineMark(lines[row] ?? anchor), text]);
  const tab = (source.files[anchor.file] ?? '').split('\n');
  tab.splice(anchor.line - 1, 0, [...prototypes, lineMark(anchor)].join('\n'));
  return joinTabs({ ...source, files: { ...source.files, [anchor.file]: tab.join('\n') } });
}
