import { printable } from '../common/text.ts';
import { partOf } from '../parts/parts.ts';
import type { Profile } from '../profile/profile.ts';
import { needsOfScenarios } from '../scenario/play-scenarios.ts';
import { isUnreadable } from '../spec/values.ts';
import { cannot } from '../trace/abilities.ts';
import type { BenchProfile } from './examiner.ts';

async function scenarioLines(profile: Profile): Promise<string[]> {
  const canType = profile.console?.port === 'Serial';
  return (await needsOfScenarios(profile)).flatMap(({ id, needs }) => {
    const lacking = needs.filter((need) => need !== 'type' || !canType);
    return lacking.length > 0 ? `  ${printable(id)}: ${lacking.map(cannot).join(' ')}` : [];
  });
}

/**
 * What of a lab no probe can play, and the ways out. Empty if there is nothing. `flag` is the one by
 * which the command takes a source.
 */
export async function unplayableParts(
  profile: BenchProfile,
  flag: string,
  hasSource = false,
): Promise<string> {
  const lines = [
    ...profile.lab.needs(profile).map((need) => `  the game: ${cannot(need)}`),
    ...(await scenarioLines(profile)),
    ...profile.signals
      .filter((signal) => isUnreadable(signal) && !partOf(signal).input)
      .map(({ label }) => `  whatever reads the ${printable(label)}: ${cannot('read-parts')}`),
  ];
  if (lines.length === 0) return '';
  const way = hasSource
    ? 'Their checks run on the source. A student whose source is not found gets no mark.'
    : `Their checks are inconclusive on a board, which then gets no mark. Give the source with ${flag},\nand they run on that; or name those checks under leaveOut in the profile.`;
  return ['A probe cannot play these:', ...lines, way].join('\n');
}
