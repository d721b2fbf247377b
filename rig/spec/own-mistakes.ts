// The mistakes that a lab's own specs declare, on the thread that runs those specs.
import { running } from './api.ts';
import { CheckEnded, newFinding } from './finding.ts';
import { asId, isAmong } from './ids.ts';
import { derive, type Failure, type MistakeFields } from './mistake.ts';
import { placeInSpec, threw } from './spec-place.ts';

export type OwnMistake = MistakeFields & { id: string; place: string };

/** What a mistake made of one failed check: its words, or why it broke. */
export type OwnSign = { mistake: number; check: string } & (
  { title: string; evidence: string; advice: string; hides: string[] } | { broke: string }
);

const FIELDS = ['explains', 'sign', 'hides', 'title', 'evidence', 'advice'];

/** Set while spec files are being loaded. */
export const declaredMistakes: { list?: OwnMistake[] } = {};

const isIds = (ids: unknown): boolean =>
  Array.isArray(ids) && ids.every((id) => typeof id === 'string');
const isWords = (words: unknown): boolean => ['string', 'function'].includes(typeof words);

/** Declares a mistake that students make in this lab, so that it is named and is charged once. */
export function mistake<Sign>(
  id: string,
  fields: MistakeFields<Parameters<NonNullable<MistakeFields['sign']>>[0], Sign>,
): void {
  const { list } = declaredMistakes;
  if (!list) throw new Error('mistake() belongs in describe() or above it, not in it().');
  if (typeof id !== 'string' || !/^[a-z\d]+(-[a-z\d]+)*$/.test(id))
    throw new TypeError(
      "mistake() takes an id such as 'request-not-cleared', and then its fields.",
    );
  const { explains, sign = Boolean, hides = [], title, evidence = '', advice } = fields ?? {};
  const stray = Object.keys(fields ?? {}).find((field) => !FIELDS.includes(field));
  const fault = [
    stray && `has no field ${stray}; the fields are ${FIELDS.join(', ')}`,
    (!isIds(explains) || explains.length === 0) && 'needs explains, a list of checks or groups',
    !(isIds(hides) || typeof hides === 'function') && 'takes a list of checks or groups as hides',
    typeof sign !== 'function' && 'takes a function as its sign',
    ![title, advice, evidence].every(isWords) &&
      'needs a title and advice, each text or a function',
  ].find((each) => each);
  if (fault) throw new TypeError(`The mistake ${id} ${fault}.`);
  const place = placeInSpec(new Error());
  list.push({ ...(fields as MistakeFields), id, place, explains: explains.map(asId) });
}

/** A sign reads recordings as a check does. One that would end a check finds nothing. */
export function signsOf(mistakes: OwnMistake[], failures: Failure[]): OwnSign[] {
  const failed = (...ids: string[]): Failure | undefined =>
    failures.find((check) => isAmong(check, ids.map(asId)));
  return mistakes.flatMap(({ id, place, explains, sign = () => true, ...fields }, mistake) =>
    failures.flatMap((check): OwnSign | [] => {
      if (!isAmong(check, explains)) return [];
      running.finding = newFinding({ id, title: '' });
      try {
        const found = { check, failed, sign: sign({ check, failed }) };
        if (found.sign instanceof Promise) throw new TypeError('a sign cannot be async');
        if (!found.sign) return [];
        const [title = '', evidence = '', advice = ''] = [
          fields.title,
          fields.evidence ?? check.message,
          fields.advice,
        ].map((words) => String(derive(words, found)));
        const hides = derive(fields.hides ?? [], found).map(asId);
        return { mistake, check: check.id, title, evidence, advice, hides };
      } catch (error) {
        if (error instanceof CheckEnded) return [];
        return { mistake, check: check.id, broke: threw(`The mistake ${id}`, error, place) };
      } finally {
        running.finding = undefined;
      }
    }),
  );
}
