// A made-up course whose names and ids clash, and the rig's commands for it. Each sketch is played
// once, for real, and those files then stand for every run of it.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { scratch } from '../../../testing/scratch.ts';
import { readMarking } from '../../cli/class-input.ts';
import { loadProfile, profileIn } from '../../cli/labs.ts';
import { enterLastAttempt, nextAttemptDir } from '../checkoff/attempts.ts';
import { uploadOf } from '../checkoff/sources.ts';
import { openDownload } from '../download/download.ts';
import { gradeClass } from '../grade-class.ts';
import { merge } from '../merge.ts';
import { override, type Ruling } from '../override.ts';
import { studentOf } from '../people/list.ts';
import { readRoster } from '../people/roster.ts';
import { publish } from '../publish.ts';
import { ClassRecord } from '../record/record.ts';
import { regrade } from '../regrade.ts';
import { startCheckoff, startGrading } from '../start.ts';
import { perform } from '../worker.ts';
import { type Files, writeFiles } from './downloads.ts';
import { SKETCHES, SMALL_LAB } from './small-lab.ts';

export type Level = keyof typeof SKETCHES;
export type Kind = 'canvas' | 'moodle' | 'github' | 'gradescope' | 'brightspace' | 'folder' | 'lab';

/** Each has, in one system, the number or the login that the next has in another. */
export const CLASS = ['Wei Li', 'Li Wei', 'Ada Sample', 'Ada Sample', 'Bo Li', 'Zoé Exemple'].map(
  (name, at) => {
    const [first, last] = name.split(' ');
    const numberOf = (shift: number) => String(101 + at + shift);
    const [id, number, login, github] = [
      numberOf(0),
      numberOf(1),
      `s${numberOf(0)}`,
      `s${numberOf(1)}`,
    ];
    return { at, name, first, last, id, number, login, github, inLms: numberOf(2) };
  },
);
export type Pupil = (typeof CLASS)[number];
/** In a course with teams. The others work alone. */
export const TEAMS = [
  { name: 'Team A', members: [CLASS[0], CLASS[2]] },
  { name: 'Team B', members: [CLASS[3], CLASS[4]] },
];

export interface Upload {
  sender: Pupil;
  level: Level;
  serial: number;
}

const lab = scratch(SMALL_LAB);
export const PROFILES = {
  lab: loadProfile(join(lab, 'lab.yaml')),
  rescored: loadProfile(join(lab, 'rescored.yaml')),
};
export type Scheme = keyof typeof PROFILES;
const played = new Map<string, Promise<{ dir: string; reply }>>();

async function play(scheme: Scheme, level: Level, outDir: string) {
  const once = async () => {
    const [dir, sketch] = [scratch(), join(scratch({ 's.ino': SKETCHES[level] }), 's.ino')];
    const profile = PROFILES[scheme];
    return { dir, reply: await perform({ profile, plan: 'full', seed: 1, sketch, outDir: dir }) };
  };
  if (!played.has(scheme + level)) played.set(scheme + level, once());
  const { dir, reply } = await played.get(scheme + level);
  cpSync(dir, outDir, { recursive: true });
  return reply;
}

export class Course {
  readonly root = scratch();
  constructor(
    readonly kind: Kind,
    readonly hasTeams: boolean,
  ) {}

  teamOf = (pupil: Pupil) => TEAMS.find(({ members }) => this.hasTeams && members.includes(pupil));
  #participant = (pupil: Pupil, week: number) => Number(pupil.inLms) + 100 * week;
  #table = (rows: unknown[][]) => join(scratch({ 't.csv': stringify(rows) }), 't.csv');

  /** What names this student alone to `override`. */
  typed(pupil: Pupil, week: number) {
    if (this.kind === 'moodle') return `Participant ${this.#participant(pupil, week)}`;
    return `${pupil.login}@example.edu`;
  }

  #gradebook(week: number) {
    const email = ({ login }: Pupil) => `${login}@example.edu`;
    if (this.kind === 'moodle') {
      const group = (cell: string) => (this.hasTeams ? [cell] : []);
      const header = [
        'Identifier',
        'Full name',
        'Status',
        ...group('Group'),
        'Maximum Grade',
        'Grade',
      ];
      const rowOf = (each: Pupil) => [
        ...[this.typed(each, week), each.name, 'Submitted'],
        ...[...group(this.teamOf(each)?.name ?? `Solo ${each.at}`), '100.00', ''],
      ];
      return this.#table([header, ...CLASS.map(rowOf)]);
    }
    if (this.kind === 'brightspace') {
      const column = `Lab ${week} Points Grade <Numeric MaxPoints:100>`;
      const rowOf = (each: Pupil) => [`#${each.number}`, each.last, each.first, email(each), ''];
      return this.#table([
        ['OrgDefinedId', 'Last Name', 'First Name', 'Email', column],
        ...CLASS.map(rowOf),
      ]);
    }
    const header = [
      'Student',
      'ID',
      'SIS User ID',
      'SIS Login ID',
      'Email',
      'Section',
      `Lab ${week} (700${week})`,
    ];
    const rowOf = (each: Pupil) => [
      `${each.last}, ${each.first}`,
      each.id,
      each.number,
      each.login,
      email(each),
      'A',
      '',
    ];
    return this.#table([
      header,
      ['Points Possible', '', '', '', '', '', '100'],
      ...CLASS.map(rowOf),
    ]);
  }

  #flags(week: number, isSure: boolean) {
    const gradebook = this.#gradebook(week);
    const seats = TEAMS.flatMap(({ name, members }) =>
      members.map((each) => [name, each.number, each.name]),
    );
    const namesTeams = this.hasTeams && !['moodle', 'gradescope', 'github'].includes(this.kind);
    const logins = CLASS.map((each) => [each.number, each.github, '', this.teamOf(each)?.name]);
    const rosters = {
      brightspace: gradebook,
      lab: this.#table([['ID', 'Name'], ...CLASS.map((each) => [each.number, each.name])]),
      github: this.#table([['identifier', 'github_username', 'name', 'group_name'], ...logins]),
    };
    return {
      gradebook,
      teams: namesTeams ? this.#table([['Team', 'Student number', 'Name'], ...seats]) : undefined,
      roster: rosters[this.kind],
      'same-assignment': isSure,
    };
  }

  #download(uploads: Upload[], week: number, kind = this.kind) {
    const files: Files = {};
    let metadata = '';
    for (const { sender, level, serial } of uploads) {
      const team = this.teamOf(sender);
      // A group's number is some participant's.
      const inMoodle = this.hasTeams
        ? `${team?.name ?? `Solo ${sender.at}`}_${this.#participant(CLASS[5 - (team?.members[0] ?? sender).at], week)}`
        : `${sender.name}_${this.#participant(sender, week)}`;
      const paths = {
        canvas: `${(team?.name ?? sender.last + sender.first).toLowerCase().replace(' ', '')}_${sender.id}_${90000 + serial}_s.ino`,
        moodle: `${inMoodle}_assignsubmission_file/s.ino`,
        github: `lab-${week}-submissions/lab-${week}-${team?.name.replace(' ', '-') ?? sender.github}/s.ino`,
        gradescope: `submission_${9000000 + serial}/s.ino`,
        brightspace: `${team ? 101 + TEAMS.indexOf(team) + 50 : sender.inLms}-77${week} - ${team?.name ?? sender.name} - Mar 2, ${2000 + serial} 915 AM/s.ino`,
        folder: `${sender.login}/s.ino`,
      };
      files[paths[kind]] = `// ${level} by ${sender.at}, upload ${serial}\n${SKETCHES[level]}`;
      const submitter = (each: Pupil) =>
        `  - :name: ${each.name}\n    :sid: '${each.number}'\n    :email: ${each.login}@example.edu\n`;
      metadata += `submission_${9000000 + serial}:\n  :submitters:\n${(team?.members ?? [sender]).map(submitter).join('')}`;
    }
    return writeFiles(
      scratch(),
      kind === 'gradescope' ? { ...files, 'submission_metadata.yml': metadata } : files,
    );
  }

  async #hold<Value>(name: string, work: (dir: string) => Promise<Value>) {
    const dir = join(this.root, name);
    await ClassRecord.prepare(dir);
    return ClassRecord.hold(dir, () => work(dir));
  }

  grade(name: string, week: number, uploads: Upload[], scheme: Scheme, isSure: boolean, part?) {
    return this.#hold(name, async (dir) => {
      const download = await openDownload(this.#download(uploads, week), dir);
      const terms = { profile: PROFILES[scheme], bench: 'virtual', plan: 'full', seed: 1 } as const;
      const apply = await readMarking(this.#flags(week, isSure), 'lab');
      const record = await startGrading(dir, download, {
        ...terms,
        isSameAssignment: isSure,
        part,
      });
      const levelOf = (sketch: string) =>
        parseInt(readFileSync(join(sketch, 's.ino'), 'utf8').slice(3));
      await gradeClass(record, download, {
        ...terms,
        onStart: () => apply(record),
        onBoard: ({ sketch, outDir }) => play(scheme, levelOf(sketch), outDir),
      });
      return publish(record);
    });
  }

  /** Tests each sender's board. `sources` gets, for each, whose Moodle upload is taken for theirs. */
  checkOff(
    name: string,
    week: number,
    boards: Upload[],
    scheme: Scheme,
    isSure: boolean,
    sources: (pupil: Pupil, whose?: string) => void,
  ) {
    return this.#hold(name, async (dir) => {
      const terms = { profile: PROFILES[scheme], bench: 'serial', plan: 'full', seed: 1 } as const;
      const roster = await readRoster(this.#flags(week, isSure).roster);
      const record = await startCheckoff(dir, {
        ...terms,
        isSameAssignment: isSure,
        isNamed: true,
      });
      await (
        await readMarking(this.#flags(week, isSure), 'lab')
      )(record);
      const entries = await record.enrol(roster.people.map((each) => studentOf(roster, each)));
      for (const { sender, level } of boards) {
        const { submissions } = await openDownload(this.#download(boards, 0, 'moodle'), dir);
        const upload = uploadOf(entries[sender.at], roster, submissions);
        sources(sender, typeof upload === 'string' ? undefined : upload.student.id);
        await play(scheme, level, await nextAttemptDir(record, entries[sender.at]));
        await enterLastAttempt(record, entries[sender.at], terms.profile);
      }
      return publish(record);
    });
  }

  override(name: string, typed: string, ruling: Ruling) {
    return ClassRecord.edit(join(this.root, name), async (record) => {
      await override(record, typed, ruling);
      return publish(record);
    });
  }

  regrade(name: string, scheme: Scheme) {
    return ClassRecord.edit(join(this.root, name), async (record) => {
      await regrade(record, { profile: PROFILES[scheme], profileIn, jobs: 1 });
      return publish(record);
    });
  }

  async merge(parts: string[], name: string, week: number, isSure: boolean) {
    const before = await readMarking(this.#flags(week, isSure), 'lab');
    const dirs = parts.map((part) => join(this.root, part));
    return merge(dirs, join(this.root, name), { isSameAssignment: isSure, before, after: publish });
  }

  /** The column, in the order of `CLASS`. */
  cells(name: string): string[] {
    const rows: string[][] = parse(readFileSync(join(this.root, name, 'gradebook.csv')));
    return rows.slice(-CLASS.length).map((row) => row.at(-1));
  }
}
