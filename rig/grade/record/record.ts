import { readFileSync } from 'node:fs';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '../../common/errors.ts';
import { listed } from '../../common/text.ts';
import { groupOf, type Result } from '../../judge/result.ts';
import type { Profile } from '../../profile/profile.ts';
import { withStatus } from '../../report/figures.ts';
import { digestOf } from '../digest.ts';
import { byName } from '../download/item.ts';
import type { Student } from '../download/submission.ts';
import { fullMarks, scoreOf } from '../score.ts';
import { feedback } from './feedback.ts';
import { saveFile, saveJson } from '../../common/save.ts';
import {
  CLASS_FORMAT,
  type ClassFile,
  classSchema,
  type MarkFile,
  markSchema,
  type Member,
  type Outcome,
  readStored,
} from './schema.ts';
import { type Standing, standingOf } from './standing.ts';

export type Settings = Pick<ClassFile, 'profile' | 'bench' | 'plan' | 'seed' | 'shard'>;

/** What a single run writes. */
export const RUN_FILES = ['trace.jsonl', 'report.html', 'junit.xml', 'trace.vcd', 'result.json'];

/** The digest leaves out paths, which differ between the machines of a CI matrix. */
export function profileFacts(profile: Profile): ClassFile['profile'] {
  const { name, title, source, document, specs } = profile;
  const rules = JSON.stringify({ ...document, sketch: undefined, specs: undefined });
  const digest = digestOf([rules, ...specs.map((file) => readFileSync(file))]);
  return { name, title, source, digest, fullMarks: fullMarks(profile) };
}

const slug = (text: string): string =>
  (text.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []).join('-').replace(/^(.{30}).+$/u, '$1');

function folderFor({ id, name }: Student, taken: Set<string>): string {
  const wanted = [...new Set([slug(name), slug(id)])].filter(Boolean).join('_') || 'student';
  let folder = wanted.replace(/^(con|prn|aux|nul|com\d|lpt\d)$/i, '$1_');
  for (let copy = 2; taken.has(folder.toLowerCase()); copy++) folder = `${wanted}-${copy}`;
  taken.add(folder.toLowerCase());
  return folder;
}

/** Where the diagnosis names no cause, a failed run goes with others that failed the same group. */
function causeOf({ causes: [cause], checks }: Result): Outcome['cause'] {
  if (cause) return { id: cause.id, title: cause.title };
  const [group] = withStatus(checks, 'fail').map(groupOf);
  return group ? { id: `group:${group}`, title: `Another fault in ${group}` } : undefined;
}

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
    const empty = {
      format: CLASS_FORMAT,
      ...settings,
      strays: [],
      students: [],
    } satisfies ClassFile;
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

  save(): Promise<void> {
    return saveJson(join(this.dir, 'class.json'), this.file);
  }

  /** Adds those who are new, each with a folder name that nothing else in the record has. */
  async enrol(students: Student[]): Promise<Member[]> {
    await mkdir(this.dir, { recursive: true }).catch((error: unknown) => {
      throw new InputError(`--out: ${messageOf(error)}`);
    });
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

  /** Changes some fields of mark.json, and keeps the feedback in step with it. */
  async update(student: Member, change: Partial<MarkFile>, result?: Result): Promise<Standing> {
    const marks = { ...(await this.#marksOf(student)), ...change };
    if (marks.outcome) {
      result ??= JSON.parse(await readFile(this.pathOf(student, 'result.json'), 'utf8')) as Result;
      await saveFile(this.pathOf(student, 'feedback.txt'), feedback(student, marks, result));
    }
    await saveJson(this.pathOf(student, 'mark.json'), marks);
    return standingOf(student, marks, this.file);
  }

  /** Takes away a student's result and its files. An override stays. */
  async clear(student: Member): Promise<void> {
    if ((await this.#marksOf(student)).outcome) await this.update(student, { outcome: undefined });
    for (const name of [...RUN_FILES, 'feedback.txt', 'source']) {
      await rm(this.pathOf(student, name), { recursive: true, force: true });
    }
  }

  outcomeOf(result: Result, profile: Profile, ran: boolean): Outcome {
    const { verdict } = result;
    const score = scoreOf(result, profile);
    return { verdict, cause: causeOf(result), score, ran, profile: this.file.profile.digest };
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
