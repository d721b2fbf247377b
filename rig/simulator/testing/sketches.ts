import { loadBoard } from '../../profile/board.ts';
import { buildSketch } from '../build.ts';
import { readSketch } from '../sketch-source.ts';

/** Builds one tab, or several files of which the first is the main one. */
export function buildText(text: string | Record<string, string>, boardId = 'nano33ble') {
  const files = typeof text === 'string' ? { 'sample.ino': text } : text;
  const source = { name: 'sample', sha256: '', main: Object.keys(files)[0], files };
  return buildSketch(source, loadBoard(boardId));
}

function programFrom({ event, program }) {
  if (!program) throw new Error(`The sketch did not build: ${JSON.stringify(event)}`);
  return program;
}

export async function programOf(text: string | Record<string, string>, boardId?: string) {
  return programFrom(await buildText(text, boardId));
}

export async function programAt(path: string, boardId = 'nano33ble') {
  return programFrom(await buildSketch(await readSketch(path), loadBoard(boardId)));
}

/** A sketch with Serial1 open and `say` to print a line. Given one line each, the parts are lines 2 to 4. */
export function sketchOf({ globals = '', setup = '', loop = '' }, boardId = '') {
  const pins = boardId.startsWith('xiao') ? ', SERIAL_8N1, D7, D6' : '';
  return [
    '#define say Serial1.println',
    globals,
    `void setup() { Serial1.begin(115200${pins}); ${setup} }`,
    `void loop() { ${loop} }`,
  ].join('\n');
}
