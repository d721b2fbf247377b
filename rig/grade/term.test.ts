// Random terms of a course, against a model that knows who everyone is.
import { expect } from 'chai';
import { InputError } from '../common/errors.ts';
import { Random } from '../common/random.ts';
import type { Published } from './overview.ts';
import { shardOf } from './shard.ts';
import {
  CLASS,
  Course,
  type Kind,
  type Level,
  type Pupil,
  type Scheme,
  type Upload,
} from './testing/term.ts';

const KINDS: Kind[] = ['canvas', 'moodle', 'github', 'gradescope', 'brightspace', 'folder', 'lab'];
const TERMS = Number(process.env.SIMON_RIG_TERMS ?? 2 * KINDS.length);
const STEPS = 6;
const MARKS = { lab: { 100: 100, 70: 70, 50: 50 }, rescored: { 100: 100, 70: 90, 50: 30 } };

/** An override, with every one that it was made in sight of. */
interface Decision {
  mark?: number;
  seen: Set<string>;
}

/** One record. A work or an override is a student's or a team's. */
interface Book {
  week: number;
  scheme: Scheme;
  works: Map<object, Level>;
  overrides: Map<object, Decision>;
}

const refusalOf = (command: Promise<unknown>) =>
  command.then(
    () => expect.fail('It was not refused.'),
    (error) => (error instanceof InputError ? error.message : Promise.reject(error)),
  );

async function playTerm(seed: number, tally: Record<string, number>) {
  const random = new Random(seed);
  const pick = <Item>(items: Item[]) => items[Math.floor(random.next() * items.length)];
  const course = new Course(KINDS[seed % KINDS.length], Math.floor(seed / KINDS.length) % 2 === 1);
  const ownerOf = (pupil: Pupil): object => course.teamOf(pupil) ?? pupil;
  const handedIn = [new Map<object, Upload>(), new Map<object, Upload>()];
  const books = new Map<string, Book>();
  const count = (what: string) => (tally[what] = (tally[what] ?? 0) + 1);
  let serial = 0;

  function handIn(week: number) {
    for (const pupil of [pick(CLASS), pick(CLASS)]) {
      const { sender = pupil } = handedIn[week].get(ownerOf(pupil)) ?? {};
      handedIn[week].set(ownerOf(pupil), { sender, level: pick([100, 70, 50]), serial: ++serial });
    }
    return [...handedIn[week].values()];
  }

  function check(name: string, { standings, filled }: Published) {
    const { works, overrides, scheme } = books.get(name);
    for (const [at, cell] of course.cells(name).entries()) {
      const pupil = CLASS[at];
      const given = overrides.get(pupil)?.mark ?? overrides.get(ownerOf(pupil))?.mark;
      const mark = given ?? MARKS[scheme][works.get(ownerOf(pupil))];
      // Only Brightspace gives nothing but a name, which two students have.
      const isInDoubt =
        cell === '' && course.kind === 'brightspace' && at < 4 && mark !== undefined;
      if (isInDoubt) {
        expect(standings.map(({ attention }) => attention).join()).to.contain(pupil.name);
        expect(filled.unmatched.join()).to.contain(pupil.name);
      } else expect(cell, `${name}: ${pupil.name} (${pupil.id})`).to.equal(mark?.toFixed(2) ?? '');
      count(isInDoubt ? 'doubts' : cell ? 'marks' : 'empty cells');
    }
  }

  /** The rig may ask whether this is the same assignment, and must where it is not. */
  async function enter(
    name: string,
    week: number,
    command: (isSure: boolean) => Promise<Published>,
  ) {
    const book = books.get(name);
    const hasMarks =
      book && (book.works.size > 0 || [...book.overrides.values()].some(({ mark }) => mark));
    if (hasMarks && book.week !== week) {
      const before = course.cells(name);
      expect(await refusalOf(command(false))).to.match(/--same-assignment/);
      expect(course.cells(name)).to.eql(before);
      return void count('other assignments');
    }
    const published = await command(false).catch((error) =>
      /--same-assignment/.test(error.message) ? command(true) : Promise.reject(error),
    );
    books.set(name, { scheme: 'lab', works: new Map(), overrides: new Map(), ...book, week });
    return published;
  }

  function mark(name: string, week: number, uploads: Upload[], isSure: boolean, part?) {
    const scheme = books.get(name)?.scheme ?? 'lab';
    if (course.kind !== 'lab') return course.grade(name, week, uploads, scheme, isSure, part);
    const own = uploads.filter(({ sender }) => !part || shardOf(sender.id, 2) === part.index);
    return course.checkOff(name, week, own, scheme, isSure, (pupil, whose) => {
      if (!course.hasTeams) expect(whose).to.be.oneOf([undefined, pupil.inLms]);
      count(whose ? 'sources' : 'no source');
    });
  }

  async function grade() {
    const name = pick(['one', 'two']);
    // Moodle's worksheets all call their column Grade, so only its uploads tell two weeks apart.
    const week = random.next() < 0.6 ? (books.get(name)?.week ?? 0) : pick([0, 1]);
    const uploads = handIn(week);
    const published = await enter(name, week, (isSure) => mark(name, week, uploads, isSure));
    if (!published) return;
    for (const { sender, level } of uploads) books.get(name).works.set(ownerOf(sender), level);
    check(name, published);
  }

  async function override(name = pick([...books.keys()]), pupil = pick(CLASS)) {
    const { week, works, overrides } = books.get(name);
    const team = course.teamOf(pupil);
    const isForTeam =
      team && works.has(team) && course.kind !== 'gradescope' && random.next() < 0.4;
    const owner = isForTeam ? team : pupil;
    const before = overrides.get(owner);
    const given = before?.mark && random.next() < 0.3 ? undefined : ++serial;
    const ruling = { mark: given ? { mark: given, reason: 'Seen.' } : 'clear' } as const;
    const published = await course.override(
      name,
      isForTeam ? team.name : course.typed(pupil, week),
      ruling,
    );
    // Two who clear the same override have made one decision.
    const seen = [...(before?.seen ?? [])];
    overrides.set(owner, { mark: given, seen: new Set([...seen, `${given} after ${seen}`]) });
    if (!name.startsWith('part')) check(name, published);
  }

  async function regrade() {
    const name = pick(['one', 'two'].filter((each) => books.has(each)));
    const book = books.get(name);
    book.scheme = book.scheme === 'lab' ? 'rescored' : 'lab';
    check(name, await course.regrade(name, book.scheme));
    count('regrades');
  }

  /** Shards or benches, merged, with overrides in the parts and in the whole between two merges. */
  async function merge() {
    const week = books.get('part-1')?.week ?? pick([0, 1]);
    const [parts, uploads] = [['part-1', 'part-2'], handIn(week)];
    for (const [at, name] of parts.entries())
      await enter(name, week, (isSure) =>
        mark(name, week, uploads, isSure, { index: at + 1, count: 2 }),
      );
    const pupil = pick(CLASS);
    for (let round = 0; round < 3; round++) {
      const copies = [...parts, 'all'].flatMap((name) => books.get(name) ?? []);
      const latest = new Map<object, Decision>();
      let isUnordered = false;
      for (const owner of new Set(copies.flatMap(({ overrides }) => [...overrides.keys()]))) {
        const all = copies.flatMap(({ overrides }) => overrides.get(owner) ?? []);
        const isBehind = (one: Decision) =>
          all.some(
            ({ seen }) =>
              seen.size > one.seen.size && [...one.seen].every((each) => seen.has(each)),
          );
        const last = all.filter((each) => !isBehind(each));
        isUnordered ||= new Set(last.map((each) => each.mark)).size > 1;
        latest.set(owner, {
          mark: last[0].mark,
          seen: new Set(last.flatMap(({ seen }) => [...seen])),
        });
      }
      const command = (isSure: boolean) => course.merge(parts, 'all', week, isSure);
      if (isUnordered) {
        expect(await refusalOf(command(true))).to.match(/differ in the override/);
        return void count('unordered overrides');
      }
      const published = await enter('all', week, command);
      const works = new Map(uploads.map(({ sender, level }) => [ownerOf(sender), level]));
      Object.assign(books.get('all'), { works, overrides: latest });
      check('all', published);
      count('merges');
      if (round < 2) await override(pick([...parts, 'all']), pupil);
    }
  }

  await grade();
  for (let step = 0; step < STEPS; step++) {
    // A regrade starts a worker, which takes longer than the rest of a term.
    if (step === 3 && seed % 5 === 0) await regrade();
    await pick([grade, grade, grade, override, override, override, merge])();
  }
}

describe('a term of random commands', () => {
  const tally: Record<string, number> = {};
  for (let seed = 0; seed < TERMS; seed++) {
    it(`gives each cell the model's mark, or a reason for none: seed ${seed}`, () =>
      playTerm(seed, tally));
  }

  it('has met every kind of event', () => {
    expect(tally).to.include.keys(
      'marks',
      'other assignments',
      'merges',
      'unordered overrides',
      'regrades',
      'sources',
    );
    expect(tally.marks).to.be.above(10 * (tally.doubts ?? 0));
  });
});
