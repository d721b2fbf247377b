import { expect } from 'chai';
import { counted, inMs, quoted } from '../rig/common/text.ts';
import { FINE_EDGE_US } from '../rig/game/moment.ts';
import { expectAsDue, needsFullPlan, turnsOn } from '../rig/judge/expectations.ts';
import { buttons } from '../rig/judge/phrases.ts';
import type { Press } from '../rig/judge/presses.ts';
import {
  at,
  conclude,
  dependsOn,
  evidence,
  onlyIf,
  record,
  seen,
  statusOf,
  stop,
} from '../rig/judge/spec-api.ts';
import { findThreshold } from '../rig/judge/threshold.ts';
import type { SortedTurn } from '../rig/judge/topics.ts';
import { colourName, type Profile } from '../rig/profile/profile.ts';

function rule(): NonNullable<Profile['debounce']> {
  const { debounce } = evidence().profile;
  onlyIf(debounce);
  dependsOn('startup.pull-ups');
  return debounce;
}

/** For a test that needs edges played to within a millisecond. */
function fineRule(): NonNullable<Profile['debounce']> {
  const debounce = rule();
  const presses = evidence().turns.flatMap((turn) => turn.presses);
  if (presses.length > 0 && presses.every(({ start }) => start.errorUs > FINE_EDGE_US)) {
    stop('undecided', "This probe cannot time so short a press. The rig's own firmware can.");
  }
  return debounce;
}

/** A trace that was played for another profile shows this one's limit only by failing it. */
function atTheLimit(topic: 'glitch' | 'short', limitUs: number): SortedTurn[] {
  const isNear = ({ low }: Press): boolean =>
    Math.abs(low.us - limitUs) <= limitUs * 0.04 + 2 * low.errorUs;
  return turnsOn(topic).filter(
    ({ outcome, presses }) => outcome !== 'as-due' || presses.some(isNear),
  );
}

/** The buttons that had such a press in a turn that went as it should. */
function triedOn(kind: Press['kind'], { beforeLast = false } = {}): number[] {
  return evidence()
    .turns.filter(({ outcome }) => outcome === 'as-due' || outcome === 'timed-out')
    .flatMap(({ presses, due }) => (beforeLast && due ? presses.slice(0, -1) : presses))
    .filter((press) => press.kind === kind)
    .map(({ colour }) => colour);
}

const named = (colours: number[]): string => buttons(evidence().profile, colours);

describe('debounce', () => {
  it('glitch: a LOW that is too short never counts', () => {
    const { ignoreUs } = fineRule();
    expectAsDue(atTheLimit('glitch', ignoreUs), `LOW of ${inMs(ignoreUs, 0)} or less`);
    conclude(`No LOW of up to ${inMs(ignoreUs, 0)} counted, on ${named(triedOn('glitch'))}.`);
  });

  it('short: a LOW that is long enough always counts', () => {
    const { acceptUs } = fineRule();
    expectAsDue(atTheLimit('short', acceptUs), `press of ${inMs(acceptUs, 0)}`);
    conclude(`Every press of ${inMs(acceptUs, 0)} counted, on ${named(triedOn('short'))}.`);
  });

  it('threshold: the shortest press that counts is within the limits', () => {
    const { ignoreUs, acceptUs } = fineRule();
    const threshold = findThreshold(evidence().turns);
    if (!threshold) return void seen([], 'search for the threshold');
    const { span, counted: shortest } = threshold;
    const limits = { minUs: ignoreUs, maxUs: acceptUs };
    // The search steps past a limit only by the bench's own margin, and the checks above hold the limits.
    const lowUs = Math.max(Math.ceil(span.us - span.errorUs), ignoreUs);
    const highUs = Math.min(Math.floor(span.us + span.errorUs), acceptUs);
    const within = {
      us: Math.round((lowUs + highUs) / 2),
      errorUs: Math.max(0, Math.floor((highUs - lowUs) / 2) - 1),
    };
    const place = {
      fromUs: shortest.down.us,
      toUs: shortest.up.us,
      lane: `button${shortest.colour}`,
    };
    const isCut = statusOf(span, limits) === 'inconclusive';
    if (isCut && (shortest.counts === 'never' || threshold.ignored?.counts === 'once')) {
      at(place.fromUs, place.toUs, place.lane);
      const figure = `${inMs(span.us)}, give or take ${inMs(span.errorUs)}`;
      expect.fail(
        `A press counts after a steady LOW of ${figure}; allowed over ${ignoreUs / 1000} and up to ${inMs(acceptUs, 0)}.`,
      );
    }
    record('A press counts after a steady LOW of', isCut ? within : span, limits, place);
  });

  it('bounce: a press that bounces on the way down and up counts once', () => {
    fineRule();
    expectAsDue(turnsOn('bounce'), 'bouncing press');
    conclude(`Each bouncing press counted once, on ${named(triedOn('bounce'))}.`);
  });

  it('hold: a held button counts once', () => {
    rule();
    expectAsDue(turnsOn('hold'), 'held button');
    conclude(`Each hold counted once, on ${named(triedOn('hold', { beforeLast: true }))}.`);
  });

  it('once: a clean press counts once, however soon the next one comes', () => {
    const { timing } = evidence().profile;
    fineRule();
    dependsOn('debounce.short', 'debounce.hold');
    expectAsDue(
      timing.deafUs === undefined ? turnsOn('pace', 'rapid') : turnsOn('pace', 'hold'),
      'presses in quick succession',
    );
    conclude('Each counted once.');
  });

  it('while-held: a press counts while the button is still down', () => {
    const { acceptUs } = rule();
    const { turns, profile } = evidence();
    const answers = turns.flatMap(({ outcome, counted: presses, ending, round }) => {
      const [press, line] = [presses.at(-1), ending?.line];
      if (outcome !== 'as-due' || !press || !line || line.kind === 'win') return [];
      return [
        {
          round,
          press,
          line,
          waitUs: line.us - press.down.us,
          slackUs: line.errorUs + press.up.errorUs,
        },
      ];
    });
    // An answer that is slow whatever the press did not wait for the release.
    const long = answers.filter(({ press }) => press.low.us > 4 * acceptUs);
    const telling = long.filter(
      ({ press, line }) =>
        line.us < press.up.us ||
        answers.some((other) => other.press.colour === press.colour && other.waitUs < press.low.us),
    );
    for (const { round, press, line, slackUs } of seen(telling, 'answer within a long press')) {
      at(press.start.us, Math.max(line.us, press.end.us), `button${press.colour}`);
      const held = `${colourName(profile, press.colour)} was held for ${inMs(press.low.us, 0)}`;
      expect(
        line.us - slackUs,
        `${round.name}: ${held}, and ${quoted(line.text)} came only after its release.`,
      ).to.be.below(press.up.us);
    }
    conclude(
      `Each of ${counted(telling.length, 'long press', 'long presses')} was answered before its release.`,
    );
  });

  it('every-button: the debounce holds on every button', () => {
    rule();
    needsFullPlan('every test on every button');
    dependsOn('debounce');
    const shown = [...evidence().draws.colours];
    const kinds = ['glitch', 'short', 'bounce', 'hold'] as const;
    for (const kind of kinds) {
      const tried = seen(
        triedOn(kind, { beforeLast: kind === 'bounce' || kind === 'hold' }),
        `${kind} that the game took rightly`,
      );
      const missed = shown.filter((colour) => !tried.includes(colour));
      if (missed.length > 0)
        stop('unreached', `The sequences gave no chance to try a ${kind} on ${named(missed)}.`);
      expect(tried).to.include.members(shown);
    }
    conclude(`Glitches, short presses, bounce and holds were tried on ${named(shown)}.`);
  });
});
