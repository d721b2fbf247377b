// What avr-gcc and its linker say of a build that failed.
import type { Board } from '../../../profile/board.ts';
import {
  compilerErrors,
  type Diagnostic,
  firstMention,
  problem,
  TOO_BIG,
} from '../../compiler/diagnostics.ts';
import { verdictOnHeader } from '../../compiler/missing-headers.ts';
import { type BuildFailure, OUT_OF_TIME } from '../../compiler/tool-runs.ts';
import type { BuildVerdict } from '../../compiler/verdict.ts';

export const TOO_LONG = "the sketch is too big for the board's flash";

const MOST_ERRORS = 20;
/** As gcc 5 and 7 have it. */
const MISSING_HEADER = /^(?!can't open)(.+): No such file or directory$/;
const HINTS: [said: RegExp, hint: string][] = [
  [/'Serial[123]' was not declared/, 'An Uno has one serial port, Serial.'],
  [
    /'INPUT_PULLDOWN' was not declared/,
    'An Uno has pull-ups only. A button to 5 V needs a resistor to GND.',
  ],
  [/'[AD]\d+' was not declared/, 'An Uno knows its pins as 0 to 13, and as A0 to A5.'],
  [
    /multiple definition of `__vector_1[89]'/,
    "Two handlers claim one interrupt. Any use of Serial takes the USART's.",
  ],
  [
    /multiple definition of `__vector_\d+'/,
    'Two handlers claim one interrupt. tone() takes timer 2, and Servo timer 1.',
  ],
];

function linkerError(text: string, files: Record<string, string>): Diagnostic[] {
  if (/region `text'/.test(text)) return [problem(TOO_LONG)];
  if (/region `data'/.test(text)) return [problem(TOO_BIG)];
  const [message, name = ''] =
    /(?:undefined reference to|multiple definition of) `(?:\w+::)*(\w+).*/.exec(text) ?? [];
  if (/^undefined reference to `(setup|loop)'/.test(message ?? ''))
    return [problem(`the sketch does not define void ${name}()`)];
  const other = /^(?:lto1: error: |\S+:\(\.\S+\): (?!more undefined|first defined))(.*)/.exec(
    text,
  )?.[1];
  return message ? [problem(message, firstMention(name, files))] : other ? [problem(other)] : [];
}

export function errorsIn(messages: string, files: Record<string, string>): Diagnostic[] {
  // The assembler gives no column, and gcc none for some errors.
  const uniform = messages
    .replace(/^(libraries\/(\S+:\d+):\d+: error: .*)/gm, '$1, in $2')
    .replace(/^([^:\n]+:\d+): (?:[Ff]atal )?[Ee]rror: /gm, '$1:1: error: ')
    .replace(/^ +from (.*:\d+)(?::\d+)?[,:]$/gm, 'In file included from $1:')
    .replace(/^(In file included from .*?:\d+)(?::\d+)?[,:]$/gm, '$1:');
  const errors = [
    ...compilerErrors(uniform, files),
    ...messages.split('\n').flatMap((text) => linkerError(text, files)),
  ];
  return [...new Map(errors.map((each) => [JSON.stringify(each), each])).values()].slice(
    0,
    MOST_ERRORS,
  );
}

/** The compiler is the board's own, so what it refuses has failed, unless the fault is not the student's. */
export function verdictOn(
  { errors, message }: BuildFailure,
  files: Record<string, string>,
  board: Board,
  library?: string,
): BuildVerdict {
  const [header] = errors.flatMap((error) => MISSING_HEADER.exec(error.message)?.[1] ?? []);
  if (header !== undefined) return verdictOnHeader(header, files, board);
  const missing = [
    message === OUT_OF_TIME && 'a sketch that takes this long to compile',
    library !== undefined && `a version of the library ${library} that builds for this board`,
    errors.length === 0 && 'a compiler that does not crash on it',
  ].find((what) => what !== false);
  if (missing) return { status: 'unsupported', missing: [missing] };
  const [, hint] = HINTS.find(([said]) => said.test(errors[0]?.message ?? '')) ?? [];
  return { status: 'failed', ...(hint && { hint }) };
}
