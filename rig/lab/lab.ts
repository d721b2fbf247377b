// A kind of lab, as the rig sees it. The files beside this one hold all of the rig that it may use.
import type { BenchLab } from '../doctor/examiner.ts';
import type { JudgedLab } from '../judge/reading.ts';
import type { Catalogue } from '../profile/load.ts';
import type { Profile } from '../profile/profile.ts';
import type { PlayedLab } from '../run/play.ts';

export type { Bench, EventSink, Heed } from '../bench/bench.ts';
export type { Examiner } from '../doctor/examiner.ts';
export { type Finding, ok, skipped, unsure } from '../doctor/finding.ts';
export { LabExaminer } from '../doctor/lab-examiner.ts';
export { bounceEdgesUs } from '../scenario/bounce.ts';
export type { Journal } from '../scenario/journal.ts';
export type { PlayOptions } from '../scenario/play-scenarios.ts';
export type { SpecModule } from '../spec/built-in.ts';

/**
 * Its specs, reader and mistakes, its player and its test of the wires, each declared in the folder
 * that calls it.
 */
export interface Lab extends JudgedLab, PlayedLab, BenchLab {
  /** The fields that it adds to a profile, and the profiles that come with it. */
  readonly profiles: Catalogue;
}

export type LabProfile = Profile & { lab: Lab };

/** A function cannot be posted to a thread, so the lab inherits its members, which posting leaves behind. */
export const defineLab = (members: Lab): Lab => Object.create(members) as Lab;
