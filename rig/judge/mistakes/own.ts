import { printable } from '../../common/text.ts';
import { brokenSpec } from '../../spec/finding.ts';
import { missedOf } from '../../spec/measurement.ts';
import { outlineOf, readOwnSigns } from '../../spec/own-specs.ts';
import type { Run } from '../../spec/run.ts';
import type { Draft } from '../draft.ts';
import { isLeftOut } from '../hidden.ts';
import { type Mistake, mistake } from '../mistake.ts';

/**
 * The mistakes in the lab's own specs, whose signs are read on those specs' thread. A failure that
 * one of them broke on is left undecided, since what it costs is not known.
 */
export async function ownMistakes(
  run: Run,
  drafts: Draft[],
  signal?: AbortSignal,
): Promise<{ mistakes: Mistake[]; drafts: Draft[] }> {
  const failures = drafts
    .filter((check) => check.status === 'fail' && !isLeftOut(check, run.profile))
    .map(({ id, message, measurements }) => ({ id, message, missed: missedOf(measurements) }));
  const signs = await readOwnSigns(run, failures, signal);
  const worded = signs.filter((sign) => 'title' in sign);
  const broken = signs.filter((sign) => 'broke' in sign);
  return {
    mistakes: (await outlineOf(run.profile)).mistakes.map(({ id, explains }, position) =>
      mistake(id, {
        explains,
        sign: ({ check }) =>
          worded.find((sign) => sign.mistake === position && sign.check === check.id),
        hides: ({ sign }) => sign.hides,
        title: ({ sign }) => sign.title,
        evidence: ({ sign }) => sign.evidence,
        advice: ({ sign }) => sign.advice,
      }),
    ),
    drafts: drafts.map((draft) => {
      const why = broken.find(({ check }) => check === draft.id)?.broke;
      if (why === undefined) return draft;
      const message = `${draft.message} ${printable(brokenSpec(why).message)}`;
      return { ...draft, status: 'inconclusive', doubt: 'broken-spec', message };
    }),
  };
}
