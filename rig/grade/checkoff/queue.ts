import { input, search, select } from '@inquirer/prompts';
import { InputError, RigError } from '../../common/errors.ts';
import { printable } from '../../common/text.ts';
import type { Result } from '../../judge/result.ts';
import type { Profile } from '../../profile/profile.ts';
import { withStatus } from '../../report/figures.ts';
import { decide } from '../override.ts';
import { publish } from '../publish.ts';
import { ClassRecord } from '../record/record.ts';
import type { Member } from '../record/schema.ts';
import { markText, nameAndId, partsByHand, rigMark, type Standing } from '../record/standing.ts';
import { parseMark } from '../typed-mark.ts';
import { searchStudents } from '../search.ts';
import { enterLastAttempt, nextAttemptDir } from './attempts.ts';

export interface QueueOptions {
  profile: Profile;
  signal: AbortSignal;
  /** Tests the board that is connected, and writes a run's files. */
  testBoard(outDir: string, student: Member): Promise<Result>;
}

const MOST_SHOWN = 3;
const FINISH = { name: 'Finish', value: '' };

async function pickStudent(
  standings: Standing[],
  signal: AbortSignal,
): Promise<Member | undefined> {
  const listed = standings.filter(({ entry }) => entry.origin !== 'member');
  const choices = listed.map(({ student, outcome, final }) => {
    const state = outcome ? `  ${outcome.verdict}, ${markText(final)}` : '';
    return { ...student, choice: { name: nameAndId(student) + state, value: student.folder } };
  });
  signal.throwIfAborted();
  let matches = [FINISH];
  const source = (typed = ''): typeof matches => {
    matches = searchStudents(choices, typed).map(({ choice }) => choice);
    return typed === '' ? (matches = [FINISH, ...matches]) : matches;
  };
  const message = 'Next student (type part of a name or an id):';
  const picked = await search({ message, source }, { signal, clearPromptOnDone: true });
  // A card reader sends an id and Enter at once, and Enter then picks from the list of before.
  const { value } = matches.find((match) => match.value === picked) ?? matches[0] ?? {};
  if (value === undefined) return pickStudent(standings, signal);
  return standings.find(({ student }) => student.folder === value)?.student;
}

function verdictLines(result: Result, standing: Standing): string[] {
  const { student, notes } = standing;
  const mark = standing.final ? markText(standing.final) : markText(rigMark(standing));
  const { verdict, summary, checks, causes } = result;
  const problems = withStatus(checks, verdict === 'fail' ? 'fail' : 'inconclusive');
  return [
    `${verdict.toUpperCase()}: ${summary}`,
    ...problems.slice(0, MOST_SHOWN).map(({ id, message }) => `  ${id}: ${message}`),
    ...causes
      .slice(0, MOST_SHOWN)
      .flatMap(({ title, advice }, rank) => [
        `${rank === 0 ? 'Likeliest cause' : 'Also possible'}: ${title}`,
        `  ${advice}`,
      ]),
    [`Recorded for ${nameAndId(student)}: ${mark}.`, ...notes].join(' '),
  ];
}

/** One attempt. Returns its verdict. */
async function attempt(
  dir: string,
  student: Member,
  { profile, signal, testBoard }: QueueOptions,
): Promise<Result['verdict']> {
  const outDir = await ClassRecord.edit(dir, (record) => nextAttemptDir(record, student), {
    signal,
  });
  const result = await testBoard(outDir, student).catch((error: unknown) => {
    if (!(error instanceof RigError || error instanceof InputError)) throw error;
    console.log(printable(`ERROR: ${error.message}`));
  });
  if (!result) return 'error';
  const standing = await ClassRecord.edit(dir, async (record) => {
    const entered = await enterLastAttempt(record, student, profile);
    await publish(record);
    return entered;
  });
  console.log(`\n${verdictLines(result, standing).map(printable).join('\n')}\n`);
  return result.verdict;
}

/** Asks for the points that a person gives, while the board is still in sight. */
async function askByHand(dir: string, student: Member, signal: AbortSignal): Promise<void> {
  const standing = await ClassRecord.edit(dir, (record) => record.standingOf(student), { signal });
  for (const { part, mark, outOf } of partsByHand(standing)) {
    const typed = await input(
      {
        message: printable(
          `Points for ${part}, out of ${outOf} (Enter leaves ${mark ?? 'them open'}):`,
        ),
        validate: (text) =>
          text.trim() === '' ||
          (parseMark(text.trim()) ?? Infinity) <= outOf ||
          `Give 0 to ${outOf}.`,
      },
      { signal },
    );
    const points = parseMark(typed.trim());
    if (points === undefined) continue;
    const { final } = await ClassRecord.edit(dir, async (record) => {
      const after = await decide(record, student, { byHand: [{ part, points }] });
      await publish(record);
      return after;
    });
    if (final) console.log(`${nameAndId(student)} now has ${markText(final)}.`);
  }
}

async function checkOff(dir: string, student: Member, options: QueueOptions): Promise<void> {
  const { signal } = options;
  const ask = (message: string, yes: string, no: string, byDefault: boolean): Promise<boolean> => {
    const choices = [
      { name: yes, value: true },
      { name: no, value: false },
    ];
    return select({ message, choices, default: byDefault }, { signal });
  };
  const connect = `Connect the board of ${nameAndId(student)}: GND first, then the signals, then its USB.`;
  if (!(await ask(connect, 'It is connected: test it', 'Back to the list', true))) return;
  for (let again = true; again;) {
    const verdict = await attempt(dir, student, options);
    // A prompt whose signal has aborted already would hold the terminal for ever.
    signal.throwIfAborted();
    again =
      verdict !== 'pass' &&
      (await ask(
        'Check the wires. Another attempt?',
        'Test again',
        'Next student',
        verdict !== 'fail',
      ));
  }
  await askByHand(dir, student, signal);
  const message = 'Disconnect the board: its USB first, GND last. Leave the probe in. Press Enter.';
  await input({ message }, { signal });
}

/**
 * Takes students in turn until the grader finishes. Each attempt is saved as it happens. The record
 * is held for one step at a time, so that an override need not wait for the lab to end.
 */
export async function runQueue(dir: string, options: QueueOptions): Promise<void> {
  await ClassRecord.edit(dir, async (record) => {
    for (const student of record.file.students) {
      await enterLastAttempt(record, student, options.profile);
    }
    await publish(record);
  });
  try {
    for (;;) {
      const student = await pickStudent(
        await ClassRecord.edit(dir, (record) => record.standings(), options),
        options.signal,
      );
      if (!student) return;
      await checkOff(dir, student, options);
    }
  } catch (error) {
    const isCtrlC = error instanceof Error && error.name === 'ExitPromptError';
    if (!isCtrlC && !options.signal.aborted) throw error;
  }
}
