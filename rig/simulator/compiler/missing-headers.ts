import { posix } from 'node:path';
import { listed, printable } from '../../common/text.ts';
import type { Board } from '../../profile/board.ts';
import { UNIT } from '../../upload/source-text.ts';
import { REAL_NAMES } from './real-names.ts';
import type { BuildVerdict } from './verdict.ts';

/** Libraries' headers have capitals, and students' seldom do. These are the exceptions. */
const LIKE_OWN = /^[a-z\d_-]+\.\w+$|^(Pins?|Pitches|Config|Constants|Settings|Globals|Types)\.\w+$/;
const LOWER_CASE_LIBRARIES =
  /^(arduino-timer|neotimer|jled|fsm|printf|lvgl|etl|hd44780|rgb_lcd|ssd1306)\./;

const stem = (path: string): string => posix.parse(path).name.toLowerCase();

/** Only a header in quotes can be the student's, and a library's is often written so too. */
function isOwn(header: string, files: Record<string, string>): boolean {
  if (!Object.values(files).some((text) => text.includes(`"${header}"`))) return false;
  const hasItsSource = Object.keys(files).some(
    (path) => UNIT.test(path) && stem(path) === stem(header),
  );
  const name = posix.basename(header);
  return hasItsSource || (LIKE_OWN.test(name) && !LOWER_CASE_LIBRARIES.test(name));
}

/** What it means that the compiler did not find a header. `files` are the student's. */
export function verdictOnHeader(
  header: string,
  files: Record<string, string>,
  board: Board,
): BuildVerdict {
  const { unsimulatedHeaders, absentHeaders } = REAL_NAMES[board.core];
  const name = printable(header);
  if (/^([/\\]|[a-z]:|\.\.)/i.test(header))
    return {
      status: 'failed',
      hint: `${name} lies outside the sketch's folder. Put it beside the tabs.`,
    };
  if (absentHeaders.test(header)) {
    return {
      status: 'failed',
      hint: `The ${board.name} has no ${name}: that is part of other boards' cores.`,
    };
  }
  if (unsimulatedHeaders.test(header)) return { status: 'unsupported', missing: [header] };
  if (isOwn(header, files)) {
    const handedIn = listed(Object.keys(files).slice(0, 5).map(printable));
    const hint = `${name} was not handed in, only ${handedIn}. Hand in every tab of the sketch.`;
    return { status: 'failed', missingOwn: [header], hint };
  }
  return {
    status: 'unsupported',
    missing: [header],
    missingLibraries: [header],
    hint: `Put the library that has ${name} in a folder named libraries, inside the sketch's folder, and give that whole folder.`,
  };
}
