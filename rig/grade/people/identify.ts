// A student's place on the roster and in the gradebook.
import { quoted } from '../../common/text.ts';
import { type InTable, type List, type Listed, studentOf } from './list.ts';
import { fits } from './names.ts';
import { pairById, pairWithRoster } from './pair.ts';
import { isFromDownload, type Student } from './student.ts';

export interface Lists {
  roster?: List;
  gradebook?: List<InTable>;
}

export interface Identity {
  onRoster?: Listed;
  row?: InTable;
  /** Why a person must say who this is. */
  doubt?: string;
}

const NO_BRIGHTSPACE_ID =
  "Brightspace's download has no id that its gradebook has. Give the export as --roster too, to match them by name.";

export function identify(students: Student[], lists: Lists): Map<Student, Identity> {
  const { roster = { people: [] }, gradebook = { people: [] } } = lists;
  const listed = students.filter((student) => !isFromDownload(student));
  const onRoster = new Map([
    ...pairWithRoster(students.filter(isFromDownload), roster),
    ...pairById(listed, roster),
  ]);
  const asListed = new Map(roster.people.map((person) => [person, studentOf(roster, person)]));
  const byRoster = pairById([...asListed.values()], gradebook);
  const byOwnId = pairById(students, gradebook);

  const identityOf = (student: Student): Identity => {
    const { person, doubt } = onRoster.get(student) ?? {};
    // The gradebook itself gave this id.
    if (!isFromDownload(student) && student.lms && student.lms === gradebook.system)
      return { row: byOwnId.get(student)?.person };
    const known = person && asListed.get(person);
    // Someone who has not said who they are on Classroom has only a login.
    const through = known && person.ids.some(Boolean) ? byRoster.get(known) : undefined;
    let own = byOwnId.get(student);
    const isLogin = roster.system === 'github' && (person ?? student.origin === 'github');
    // A login may be someone else's campus id. An identifier that is a name can bear it out.
    if (isLogin && !fits(known?.id ?? '', own?.person?.name ?? '')) own = undefined;
    if (through?.person && own?.person && through.person !== own.person) {
      const names = `${quoted(through.person.name)}, and its own id that it is ${quoted(own.person.name)}`;
      // A folder's name is sought anywhere, so the roster knows better.
      if (student.origin !== 'folder') return { doubt: `The roster says that it is ${names}.` };
    }
    const row = through?.person ?? own?.person;
    if (row || (person && !lists.gradebook)) return { onRoster: person, row };
    const unlinked = isLogin && !through && 'The roster does not say whose login this is.';
    const unlisted =
      isLogin &&
      known &&
      `The roster calls them ${quoted(known.id)}, which is no id of the gradebook. Add a column "ID" to the roster.`;
    const isBrightspace = student.origin === 'brightspace' && gradebook.system === 'brightspace';
    const reasons = [
      isFromDownload(student) && doubt,
      through?.doubt,
      unlinked,
      unlisted,
      isBrightspace && !lists.roster && NO_BRIGHTSPACE_ID,
      own?.doubt,
    ];
    return { onRoster: person, doubt: reasons.find((reason) => typeof reason === 'string') };
  };
  return new Map(students.map((student) => [student, identityOf(student)]));
}
