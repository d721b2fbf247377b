// The page publishes a lab's specs, so those of hidden checks must stay behind.
import { basename } from 'node:path';
import { InputError } from '../common/errors.ts';
import { printable } from '../common/text.ts';
import { isHidden } from '../judge/hidden.ts';
import type { JudgedProfile } from '../judge/reading.ts';
import { isAmong } from '../judge/result.ts';
import { asId } from '../spec/ids.ts';
import { outlineOf } from '../spec/own-specs.ts';

/** The lab without its hidden spec files, and without a word of their checks in its scheme. */
export async function shownLab<Lab extends JudgedProfile>(profile: Lab): Promise<Lab> {
  if (!profile.hidden?.length) return profile;
  const [specs, shown, gone]: [string[], { id: string }[], { id: string }[]] = [[], [], []];
  for (const file of profile.specs) {
    const { checks } = await outlineOf({
      ...profile,
      specs: [file],
      document: { ...profile.document, specs: [file] },
    });
    const [hidden, other] = [true, false].map((wanted) =>
      checks.find((check) => isHidden(check, profile) === wanted),
    );
    if (hidden && other) {
      throw new InputError(
        printable(
          `${basename(file)} has the hidden check ${hidden.id} beside ${other.id}, and the page would publish both. Move the hidden checks into a spec file of their own.`,
        ),
      );
    }
    (hidden ? gone : shown).push(...checks);
    if (!hidden) specs.push(file);
  }
  if (profile.lab.specs.length === 0 && shown.length === 0)
    throw new InputError("Every check of the lab's own is hidden, so the page could test nothing.");

  const names = (key: string, checks: { id: string }[]): boolean =>
    checks.some((check) => isAmong(check, [asId(key)]));
  const isKept = (key: string): boolean => !names(key, gone) || names(key, shown);
  const kept = (byKey?: Record<string, unknown>): Record<string, unknown> | undefined =>
    byKey && Object.fromEntries(Object.entries(byKey).filter(([key]) => isKept(key)));
  const { points, caps, deductions, leaveOut, hidden } = profile.document;
  const document = {
    ...profile.document,
    ...{ points: kept(points), caps: kept(caps), deductions: kept(deductions) },
    leaveOut: leaveOut?.filter(isKept),
    // What is left names checks that come with the rig.
    hidden: hidden?.filter(isKept),
  };
  return { ...profile, specs, document };
}
