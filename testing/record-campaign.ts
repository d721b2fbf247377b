// Breaks a command for a class at one change to its record, and looks at what is left.
import { cpSync, existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { packagePath } from '../rig/common/package.ts';
import { ClassRecord } from '../rig/grade/record/record.ts';
import { markText } from '../rig/grade/record/standing.ts';
import { readResult } from '../rig/grade/record/stored.ts';
import { readWholeTrace } from '../rig/grade/saved-trace.ts';
import { readGrades } from '../rig/grade/testing/grades.ts';
import { runCommand } from './command.ts';
import type { DiskFault } from './disk-faults.ts';
import { scratch } from './scratch.ts';

const read = (path: string) => readFileSync(packagePath(path));
const [ADA, ZOE] = ['sampleada_4711_90210_lab.ino', 'exemplezoe_4712_90211_lab.ino'];
const JURGEN = 'musterjurgen_4713_90212_lab.pdf';
const LENIENT = ['--profile', 'lenient.yaml'];
const TERMS = ['--plan', 'quick', '--jobs', '1'];

/** Each changes a mark in the record `out`, and must leave Ada's override alone or replace it. */
export const COMMANDS = {
  grade: ['grade', 'later', '--out', 'out', ...LENIENT, ...TERMS],
  regrade: ['regrade', 'out', ...LENIENT, '--jobs', '1'],
  merge: ['merge', 'part-1', 'part-2', '--out', 'out'],
  override: ['override', 'out', '4712', '--mark', '55', '--reason', 'Seen.'],
};
export type CommandName = keyof typeof COMMANDS;

type Marks = Record<string, string>;

/** The marks as the next command would find them. Throws if a student's files disagree. */
function marksIn(dir: string): Promise<Marks> {
  return ClassRecord.edit(dir, async (record) => {
    const marks: Marks = {};
    for (const { student, outcome, final, trace } of await record.standings()) {
      if (final) marks[student.id] = markText(final);
      if (!outcome) continue;
      const result = await readResult(record.pathOf(student, 'result.json'));
      if (result?.verdict !== outcome.verdict) throw new Error(`${student.id}: another verdict`);
      if (outcome.ran) await readWholeTrace(record.pathOf(student, 'trace.jsonl'), trace);
      for (const name of final ? ['feedback.txt', ...(outcome.ran ? ['report.html'] : [])] : []) {
        if (!readFileSync(record.pathOf(student, name), 'utf8').includes(markText(final)))
          throw new Error(`${student.id}: ${name} has another mark`);
      }
    }
    return marks;
  });
}

const listedIn = (dir: string): Marks =>
  Object.fromEntries(
    readGrades(dir).flatMap(({ id, mark, out_of }) => (mark ? [[id, `${mark}/${out_of}`]] : [])),
  );

/** Grades a small class, from which every trial starts. */
export async function prepareCampaign() {
  const late = read('fixtures/simon/faulty/timeout-2950-ms.ino');
  const uploads = { [ADA]: read('sketch/sketch.ino'), [ZOE]: late };
  const under = (folder: string, files: Record<string, string | Buffer>) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
  const cwd = scratch({
    ...under('first', uploads),
    ...under('later', { ...uploads, [JURGEN]: '%PDF' }),
    'lenient.yaml': 'extends: simon\ntolerance: { percent: 2 }\n',
    'export.csv': read('fixtures/class/canvas.csv'),
  });
  const [out, counter] = [join(cwd, 'out'), join(cwd, 'counter')];

  async function run(args: string[], fault?: Pick<DiskFault, 'at' | 'kind'>) {
    rmSync(counter, { force: true });
    const env = fault && {
      ...process.env,
      NODE_OPTIONS: `--import=${new URL('disk-faults.js', import.meta.url)}`,
      DISK_FAULT: JSON.stringify({ ...fault, folder: out, counter }),
    };
    return runCommand(args, { cwd, env });
  }
  async function succeed(args: string[], fault?: Pick<DiskFault, 'at' | 'kind'>) {
    const { exitCode, output } = await run(args, fault);
    if (exitCode !== 0) throw new Error(`${args.join(' ')} ended with ${exitCode}: ${output}`);
  }
  function reset() {
    rmSync(out, { recursive: true, force: true });
    cpSync(join(cwd, 'start'), out, { recursive: true });
  }

  await succeed(['grade', 'first', '--out', 'start', '--gradebook', 'export.csv', ...TERMS]);
  await succeed(['override', 'start', '4711', '--mark', '80', '--reason', 'Copied a part.']);
  const before = await marksIn(join(cwd, 'start'));
  const whole = new Map<CommandName, { after: Marks; gradebook: string; changes: number }>();

  /** What the command does when nothing goes wrong, and in how many changes. */
  async function undisturbed(name: CommandName) {
    for (const part of name === 'merge' && !existsSync(join(cwd, 'part-1')) ? [1, 2] : [])
      await succeed([
        'grade',
        'later',
        '--out',
        `part-${part}`,
        '--shard',
        `${part}/2`,
        ...LENIENT,
        ...TERMS,
      ]);
    let known = whole.get(name);
    if (!known) {
      reset();
      await succeed(COMMANDS[name], { at: 0, kind: 'once' });
      const gradebook = readFileSync(join(out, 'gradebook.csv'), 'utf8');
      known = { after: await marksIn(out), gradebook, changes: statSync(counter).size };
      if (isDeepStrictEqual(known.after, before)) throw new Error(`${name} changes no mark`);
      whole.set(name, known);
    }
    return known;
  }

  /** Breaks a command when `share` of its changes are made. Gives what is then wrong. */
  async function trial(name: CommandName, kind: DiskFault['kind'], share: number) {
    const { after, gradebook, changes } = await undisturbed(name);
    const at = 1 + Math.floor(share * changes);
    const problems: string[] = [];
    const expectAmong = (what: string, found: Marks, ...allowed: Marks[]) => {
      for (const id of new Set([found, ...allowed].flatMap(Object.keys))) {
        if (!allowed.some((marks) => marks[id] === found[id]))
          problems.push(`${what}: ${id} has ${found[id] ?? 'no mark'}`);
      }
    };
    reset();
    const { exitCode, output } = await run(COMMANDS[name], { at, kind });
    if (kind === 'kill' ? exitCode !== null : ![0, 3].includes(exitCode ?? -1))
      problems.push(`it ended with ${exitCode}: ${output}`);
    const allowed = exitCode === 0 ? [after] : [before, after];
    try {
      expectAmong('grades.csv', listedIn(out), ...allowed);
      // On a copy, so that the next command finds the record just as the fault left it.
      const copy = scratch();
      cpSync(out, copy, { recursive: true });
      expectAmong('the record', await marksIn(copy), ...allowed);
      rmSync(copy, { recursive: true });
      await succeed(COMMANDS[name]);
      expectAmong('after going on, the record', await marksIn(out), after);
      expectAmong('after going on, grades.csv', listedIn(out), after);
      if (readFileSync(join(out, 'gradebook.csv'), 'utf8') !== gradebook)
        problems.push('after going on, gradebook.csv differs');
    } catch (error) {
      problems.push(String(error));
    }
    return { at, changes, exitCode, problems };
  }

  return { trial };
}
