import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '../../common/errors.ts';
import { saveFile, saveJson } from '../../common/save.ts';
import { listed } from '../../common/text.ts';
import type { Result } from '../../judge/result.ts';
import type { Penalty } from '../../profile/penalty.ts';
import type { Profile } from '../../profile/profile.ts';
import { refuseOthers, RUN_FILES } from '../../report/out-folder.ts';
import { byName } from '../download/item.ts';
import type { Student } from '../download/submission.ts';
import { withStanding } from '../page/standing-banner.ts';
import { changeFolder, dropOthers, finishChange, isHalfChanged } from './draft.ts';
import { feedback } from './feedback.ts';
import { folderFor } from './folder-name.ts';
import { type LockOptions, withLock } from './lock.ts';
import { summedUp } from './outcome.ts';
import {
  CLASS_FILES,
  CLASS_FORMAT,
  type ClassFile,
  classSchema,
  type MarkFile,
  markSchema,
  type Member,
  type Outcome,
} from './schema.ts';
import { overrideNote, type Standing, standingOf } from './standing.ts';
import { readResult, readStored } from './stored.ts';

export type Settings = Pick<ClassFile, 'profile' | 'bench' | 'plan' | 'seed' | 'shard'>;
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
    return new ClassRecord(dir, { ...file, ...settings });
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
    options: LockOptions = {},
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
    options?: LockOptions,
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
  async enrol(students: Student[]): Promise<Member[]> {
    const members = new Map(this.file.students.map((member) => [member.id, member]));
    const names = [...(await readdir(this.dir)), ...this.file.students.map(({ folder }) => folder)];
    const taken = new Set(names.map((name) => name.normalize().toLowerCase()));
    const enrolled = students.map((student) => {
      const folder = members.get(student.id)?.folder ?? folderFor(student, taken);
      return { ...student, folder };
    });
    for (const member of enrolled) members.set(member.id, member);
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
    return marks ?? { format: CLASS_FORMAT, notes: [] };
  }

  /** Puts into a draft all that follows from the marks. A result in the draft replaces the old. */
  async #writeMarks(student: Member, marks: MarkFile, draft: string): Promise<void> {
    const hasNewResult = existsSync(join(draft, 'result.json'));
    const home = hasNewResult ? draft : this.pathOf(student);
    // A grader deletes result.json to have the student run again.
    const result = marks.outcome && (await readResult(join(home, 'result.json')));
    const text = result ? feedback(student, marks, result) : overrideNote(student, marks);
    if (text) await saveFile(join(draft, 'feedback.txt'), text);
    else await dropOthers(draft, ['feedback.txt']);
    if (result && existsSync(join(home, 'report.html'))) {
      const report = await readFile(join(home, 'report.html'), 'utf8');
      await saveFile(join(draft, 'report.html'), withStanding(report, student, marks));
    }
    if (hasNewResult) await dropOthers(draft, RUN_FILES);
    await saveJson(join(draft, 'mark.json'), marks);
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
      const enrolled = this.file.students.find(({ id }) => id === student.id) ?? student;
      marks.penalty = this.penaltyFor(marks.late ?? enrolled.late);
      await this.#writeMarks(student, marks, draft);
      return standingOf(enrolled, marks, this.file);
    });
  }

  penaltyFor(isLate?: boolean): Penalty | undefined {
    return isLate ? (this.file.latePenalty ?? this.file.profile.latePenalty) : undefined;
  }

  outcomeOf(result: Result, profile: Profile, ran: boolean): Outcome {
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
