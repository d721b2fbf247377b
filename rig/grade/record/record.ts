import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError, messageOf } from '../../common/errors.ts';
import { logError } from '../../common/log.ts';
import { saveFile, saveJson } from '../../common/save.ts';
import { listed, printable } from '../../common/text.ts';
import type { Result } from '../../judge/result.ts';
import type { Profile } from '../../profile/profile.ts';
import { refuseOthers, RUN_FILES } from '../../report/out-folder.ts';
import { byName } from '../../upload/item.ts';
import { digestOf } from '../digest.ts';
import { ByStudent, type Student } from '../people/student.ts';
import { withoutPaths } from '../page/paths.ts';
import { withStanding } from '../page/standing-banner.ts';
import { changeFolder, dropOthers, finishChange, isHalfChanged } from './draft.ts';
import { feedback } from './feedback.ts';
import { folderFor } from './folder-name.ts';
import { type RecordLockOptions, withLock } from './lock.ts';
import { findingsOf, summedUp } from './outcome.ts';
import {
  CLASS_FILES,
  CLASS_FORMAT,
  type ClassFile,
  classSchema,
  type MarkFile,
  markSchema,
  type Member,
  type StoredOutcome,
} from './schema.ts';
import { hasWork, overrideNote, penaltyFor, type Standing, standingOf } from './standing.ts';
import { readResult, readStored } from './stored.ts';

export type Settings = Pick<
  ClassFile,
  'profile' | 'lab' | 'bench' | 'plan' | 'seed' | 'shard' | 'compiler'
>;
type Change = Partial<MarkFile>;

/** A class on disk: class.json, and a folder for each student that is complete by itself. */
export class ClassRecord {
  readonly dir: string;
  readonly file: ClassFile;

  private constructor(dir: string, file: ClassFile) {
    this.dir = dir;
    this.file = file;
  }

  static async find(dir: string): Promise<ClassRecord | undefined> {
    const file = await readStored(join(dir, 'class.json'), classSchema);
    return file && new ClassRecord(dir, file);
  }

  static async open(dir: string): Promise<ClassRecord> {
    const record = await ClassRecord.find(dir);
    if (record) return record;
    throw new InputError(`${dir} has no class.json. Name the --out folder of grade or checkoff.`);
  }

  /** The record in `dir`, or a new one. The profile may have changed since, and nothing else. */
  static async resume(dir: string, settings: Settings): Promise<ClassRecord> {
    const empty = { format: CLASS_FORMAT, ...settings, strays: [], students: [], wrote: [] };
    const { file } = (await ClassRecord.find(dir)) ?? { file: empty };
    const terms = ({ bench, plan, seed, shard }: Settings): string[] => [
      `the ${bench} bench`,
      `the ${plan} plan`,
      `seed ${seed}`,
      shard ? `shard ${shard.index}/${shard.count}` : 'no shard',
    ];
    const changed = terms(file).filter((term) => !terms(settings).includes(term));
    if (changed.length > 0) {
      throw new InputError(
        `${dir} holds a class graded with ${listed(changed)}. Keep to that, or use another --out.`,
      );
    }
    const compiler = file.compiler ?? settings.compiler;
    if (settings.compiler !== undefined && settings.compiler !== compiler) {
      throw new InputError(
        printable(
          `${dir} holds a class built with ${compiler}, and this machine has ${settings.compiler}. Keep to that, or use another --out.`,
        ),
      );
    }
    return new ClassRecord(dir, { ...file, ...settings, compiler });
  }

  /** Makes the folder for a record, unless a user's own files would be lost in it. */
  static async prepare(dir: string): Promise<void> {
    await mkdir(dir, { recursive: true }).catch((cause: unknown) => {
      throw new InputError(`--out: ${messageOf(cause)}`, { cause });
    });
    // One listing, since another command may be starting a record here at this moment.
    const names = await readdir(dir);
    const always: string[] = [CLASS_FILES.grades, CLASS_FILES.page];
    if (!names.includes('class.json'))
      refuseOthers(
        dir,
        always.filter((name) => names.includes(name)),
      );
  }

  /**
   * Does `work` with the folder to itself, after finishing what a killed command left half done.
   * `work` is given the record as it then is, if there is one.
   */
  static hold<Value>(
    dir: string,
    work: (record: ClassRecord | undefined) => Promise<Value>,
    options: RecordLockOptions = {},
  ): Promise<Value> {
    const settled = async (): Promise<Value> => {
      const record = await ClassRecord.find(dir);
      for (const { folder } of record?.file.students ?? []) {
        if (!options.toRead) await finishChange(join(dir, folder));
        else if (isHalfChanged(join(dir, folder)))
          throw new InputError(`The last command on ${dir} was cut short. Run it again first.`);
      }
      return work(record);
    };
    return withLock(dir, settled, options);
  }

  /** `hold`, for a record that must be there. */
  static async edit<Value>(
    dir: string,
    work: (record: ClassRecord) => Promise<Value>,
    options?: RecordLockOptions,
  ): Promise<Value> {
    const seen = await ClassRecord.open(dir);
    return ClassRecord.hold(dir, (record) => work(record ?? seen), options);
  }

  save(): Promise<void> {
    return saveJson(join(this.dir, 'class.json'), this.file);
  }

  /** Takes these names for the record's own files. Save the record before writing them. */
  claim(names: string[]): void {
    const fresh = names.filter((name) => !this.file.wrote.includes(name));
    refuseOthers(
      this.dir,
      fresh.filter((name) => existsSync(join(this.dir, name))),
    );
    this.file.wrote.push(...fresh);
  }

  /** Adds those who are new, each with a folder name that nothing else in the record has. */
  async enrol(students: (Student & Pick<Member, 'listed'>)[]): Promise<Member[]> {
    const known = ByStudent.of(this.file.students, (member) => member);
    const members = new Map(this.file.students.map((member) => [member.folder, member]));
    const names = [...(await readdir(this.dir)), ...members.keys()];
    const taken = new Set(names.map((name) => name.normalize().toLowerCase()));
    const found = new Set<Member | undefined>();
    const enrolled = students.map((student): Member => {
      const same = known.get(student);
      const before = found.has(same) ? undefined : same;
      found.add(same);
      // A table of teams may have ids alone.
      const named = student.origin === 'member' ? { ...student, ...student.listed } : student;
      const folder = before?.folder ?? folderFor(named, taken);
      return { listed: before?.listed, ...student, folder };
    });
    for (const member of enrolled) members.set(member.folder, member);
    this.file.students = [...members.values()].sort(
      (one, other) => byName(one, other) || byName({ name: one.id }, { name: other.id }),
    );
    await this.save();
    return enrolled;
  }

  pathOf(student: Member, ...parts: string[]): string {
    return join(this.dir, student.folder, ...parts);
  }

  async #marksOf(student: Member): Promise<MarkFile> {
    const marks = await readStored(this.pathOf(student, 'mark.json'), markSchema);
    if (marks?.outcome && !marks.outcome.findings) {
      // The mark stands without it.
      const result = await readResult(this.pathOf(student, 'result.json')).catch((error) =>
        logError("reading an earlier release's result", error),
      );
      if (result) marks.outcome.findings = findingsOf(result);
    }
    return marks ?? { format: CLASS_FORMAT, notes: [] };
  }

  /** Puts into a draft what the student reads, from the result and the report in `home`. */
  async #writeFeedback(standing: Standing, home: string, draft: string): Promise<void> {
    const save = (name: string, text: string): Promise<void> =>
      saveFile(join(draft, name), withoutPaths(text, this));
    // A grader deletes result.json to have the student run again.
    const result = standing.outcome && (await readResult(join(home, 'result.json')));
    const text = result ? feedback(standing, result) : overrideNote(standing.student, standing);
    if (text) await save('feedback.txt', text);
    else await dropOthers(draft, ['feedback.txt']);
    if (result && existsSync(join(home, 'report.html'))) {
      const report = await readFile(join(home, 'report.html'), 'utf8');
      await save('report.html', withStanding(report, standing));
    }
  }

  /** What a student's files take from the class. */
  #termsFor({ name, late, listed }: Member, marks: MarkFile): Change {
    return {
      penalty: penaltyFor(this.file, marks.late ?? listed?.late ?? late),
      byHandOutOf: this.file.profile.byHand,
      shownAs: listed?.name === name ? undefined : listed?.name,
    };
  }

  /** Whether the student's files were written under another name, penalty or scheme. */
  isBehind(standing: Standing): boolean {
    const { entry, penalty, byHandOutOf, shownAs } = standing;
    const isCurrent = isDeepStrictEqual(
      { penalty, byHandOutOf, shownAs },
      this.#termsFor(entry, standing),
    );
    return hasWork(standing) && !isCurrent;
  }

  /** Gives `own` the feedback, the report and the result of work that lies in another folder. */
  async mirror(own: Standing, work: Standing, standing: Standing): Promise<void> {
    const mirrors = digestOf([JSON.stringify(standing)]);
    if (own.mirrors === mirrors) return;
    await changeFolder(this.pathOf(own.entry), async (draft) => {
      const home = this.pathOf(work.entry);
      await this.#writeFeedback(standing, home, draft);
      if (existsSync(join(home, 'result.json')))
        await copyFile(join(home, 'result.json'), join(draft, 'result.json'));
      await dropOthers(draft, RUN_FILES);
      await saveJson(join(draft, 'mark.json'), { ...(await this.#marksOf(own.entry)), mirrors });
    });
  }

  /**
   * Changes some fields of mark.json, together with any files that `change` writes into the draft
   * folder that it is given. The feedback and the report are kept in step.
   */
  update(
    student: Member,
    change: Change | ((draft: string) => Promise<Change>),
  ): Promise<Standing> {
    return changeFolder(this.pathOf(student), async (draft) => {
      const before = await this.#marksOf(student);
      const marks = { ...before, ...(typeof change === 'function' ? await change(draft) : change) };
      const entry = this.file.students.find(({ folder }) => folder === student.folder) ?? student;
      Object.assign(marks, this.#termsFor(entry, marks), { mirrors: undefined });
      const standing = standingOf(entry, marks, this.file);
      const hasNewResult = existsSync(join(draft, 'result.json'));
      await this.#writeFeedback(standing, hasNewResult ? draft : this.pathOf(student), draft);
      if (hasNewResult || before.mirrors) await dropOthers(draft, RUN_FILES);
      await saveJson(join(draft, 'mark.json'), marks);
      return standing;
    });
  }

  outcomeOf(result: Result, profile: Profile, ran: boolean): StoredOutcome {
    return { ...summedUp(result, profile), ran, profile: this.file.profile.digest };
  }

  async standingOf(student: Member): Promise<Standing> {
    return standingOf(student, await this.#marksOf(student), this.file);
  }

  async standings(): Promise<Standing[]> {
    const standings: Standing[] = [];
    for (const student of this.file.students) standings.push(await this.standingOf(student));
    return standings;
  }
}
