import { expect } from 'chai';
import {
  type Aim,
  at,
  atLeastOne,
  buttonName,
  buttons,
  type Chance,
  colourName,
  conclude,
  counted,
  evidence,
  expectAsDue,
  findThreshold,
  FINE_EDGE_US,
  type GameProfile,
  type Gesture,
  inMs,
  needsFullPlan,
  onlyIf,
  type Press,
  quoted,
  record,
  type SortedTurn,
  statusOf,
  stop,
  turn,
  turnsOn,
} from '../rig/game/index.ts';

function rule(): NonNullable<GameProfile['debounce']> {
  const { debounce } = evidence().profile;
  onlyIf(debounce);
  return debounce;
}

/** For a test that needs edges played to within a millisecond. */
function fineRule(): NonNullable<GameProfile['debounce']> {
  const debounce = rule();
  const presses = evidence().turns.flatMap((each) => each.presses);
  if (presses.length > 0 && presses.every(({ start }) => start.errorUs > FINE_EDGE_US)) {
    stop('undecided', "This probe cannot time so short a press. The rig's own firmware can.");
  }
  return debounce;
}

/** A trace that was played for another profile shows this one's limit only by failing it. */
function atTheLimit(turns: SortedTurn[], limitUs: number): SortedTurn[] {
  // The less exact the bench, the further from a limit the player keeps.
  const isNear = ({ low }: Press): boolean =>
    Math.abs(low.us - limitUs) <= limitUs * 0.04 + 6 * low.errorUs;
  return turns.filter(({ outcome, presses }) => outcome !== 'as-due' || presses.some(isNear));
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

/** A generous time for one glitch and the wait for an answer to it. */
const TRY_US = 200e3;

const onEach = (all: number[]): Aim[] => all.map((colour) => ({ colour }));

/** How many tries fit into a turn before its timeout. */
const roomIn = ({ timing }: GameProfile): number =>
  Math.floor(((timing.timeoutUs ?? Infinity) * 0.7) / TRY_US);

/** Tries that may count are made at the last position, where a count ends the turn at once. */
function beforeTheLast({ hand, sequence }: Chance, tries: Gesture[]): Gesture[] {
  return [...hand.presses(sequence.slice(0, -1)), ...tries, ...hand.presses(sequence.slice(-1))];
}

describe('debounce', () => {
  const bounces = turn('bounce', {
    preference: 'early',
    wants: ({ profile, isFine, isFull, shown }) =>
      profile.debounce && isFine
        ? { inPlay: isFull ? [{}, ...onEach(shown), { late: true }] : [{}] }
        : {},
    *attempts({ profile: { debounce }, hand, sequence }) {
      if (!debounce || !hand.isFine || sequence.length < 2) return;
      const gestures = sequence.map((colour) => hand.bounce(colour, debounce.bounceUs));
      // A second count of the last press would fall outside the turn, and go unseen.
      yield {
        title: 'bouncing presses',
        gestures,
        outcome: 'won',
        aims: onEach(sequence.slice(0, -1)),
      };
    },
  });

  const shortPresses = turn('short', {
    preference: 'early',
    wants: ({ profile, isFine, isFull, colours: all }) => {
      const inPlay = [{ isRight: true }, ...(isFull ? [{ isRight: true, late: true }] : [])];
      return profile.debounce && isFine ? { inPlay, ending: onEach(all) } : {};
    },
    *attempts({ profile: { debounce }, hand, sequence }) {
      if (!debounce || !hand.isFine || sequence.length < 2) return;
      const gestures = sequence.map((colour) =>
        hand.low('short', colour, hand.atLeast(debounce.acceptUs)),
      );
      const aims = sequence.map((colour) => ({ colour, isRight: true }));
      yield { title: 'short presses', gestures, outcome: 'won', aims };
    },
  });

  // A wrong colour shows that a press counted, on a button that the sequence does not call for.
  turn('short', {
    preference: 'late',
    serves: shortPresses,
    *attempts({ profile, hand, sequence }) {
      if (!profile.debounce || !hand.isFine) return;
      for (const colour of [...profile.colours.keys()].filter((other) => other !== sequence[0])) {
        const gestures = [hand.low('short', colour, hand.atLeast(profile.debounce.acceptUs))];
        const title = `a short wrong press on ${colourName(profile, colour)}`;
        yield { title, gestures, outcome: 'lost', aims: [{ colour }] };
      }
    },
  });

  const holds = turn('hold', {
    preference: 'early',
    wants: ({ profile, isFull, shown }) =>
      profile.debounce && { inPlay: isFull ? [{}, ...onEach(shown), { late: true }] : [{}] },
    *attempts({ profile, hand, sequence }) {
      const earlier = sequence.slice(0, -1);
      if (!profile.debounce || earlier.length === 0) return;
      const gestures = sequence.map((colour, index) =>
        earlier.indexOf(colour) === index ? hand.hold(colour) : hand.press(colour),
      );
      yield { title: 'held buttons', gestures, outcome: 'won', aims: onEach(earlier) };
    },
  });

  const rapidPresses = turn('rapid', {
    preference: 'early',
    wants: ({ profile: { debounce, timing }, isFine, isFull }) =>
      debounce && isFine && timing.deafUs === undefined
        ? { inPlay: isFull ? [{ repeats: true }, { repeats: false }] : [{}] }
        : {},
    *attempts({ profile: { debounce, timing }, hand, sequence }) {
      if (!debounce || !hand.isFine || timing.deafUs !== undefined || sequence.length < 2) return;
      const pauseUs = hand.atLeast(debounce.acceptUs * 1.4);
      yield {
        title: 'presses in quick succession',
        gestures: hand.presses(sequence).map((press) => ({ ...press, kind: 'rapid', pauseUs })),
        outcome: 'won',
        aims: sequence.slice(1).map((colour, index) => ({ repeats: colour === sequence[index] })),
      };
    },
  });

  // For while-held: the answer to a long press shows whether it waited for the release.
  turn('right', {
    preference: 'early',
    wants: ({ profile, isFull, shown }) =>
      profile.debounce && isFull ? { inPlay: onEach(shown) } : {},
    *attempts({ profile, hand, sequence }) {
      if (!profile.debounce) return;
      const last = sequence.slice(-1);
      const gestures = [
        ...hand.presses(sequence.slice(0, -1)),
        ...last.map((colour) => hand.longPress(colour)),
      ];
      yield { title: 'a long last press', gestures, outcome: 'won', aims: onEach(last) };
    },
  });

  const glitches = turn('glitch', {
    preference: 'early',
    wants: ({ profile, isFine, isFull, colours: all }) =>
      profile.debounce && isFine
        ? { inPlay: [...onEach(all), ...(isFull ? [{ late: true }] : [])] }
        : {},
    *attempts(chance) {
      const { profile, hand, sequence } = chance;
      const { debounce } = profile;
      if (!debounce || !hand.isFine || sequence.length === 0) return;
      const all = [...profile.colours.keys()];
      for (const group of roomIn(profile) >= 2 * all.length
        ? [all]
        : all.map((colour) => [colour])) {
        const tries = group.flatMap((colour) => [
          hand.low('glitch', colour, hand.atMost(debounce.ignoreUs)),
          hand.rattle(colour, debounce),
        ]);
        yield {
          title: 'glitches',
          gestures: beforeTheLast(chance, tries),
          outcome: 'won',
          aims: onEach(group),
        };
      }
    },
  });

  // For threshold.
  turn('right', {
    preference: 'early',
    wants: ({ profile, isFine }) =>
      profile.debounce && profile.byLines && isFine ? { inPlay: [{}] } : {},
    isDone: (search) => search.done,
    *attempts(chance) {
      const { profile, hand, search, sequence } = chance;
      const last = sequence.at(-1);
      if (!profile.debounce || !profile.byLines || !hand.isFine || last === undefined) return;
      const trials = search
        .widthsUs(hand.atLeast(profile.debounce.acceptUs))
        .map((widthUs) => hand.low('trial', last, widthUs));
      const gestures = beforeTheLast(chance, trials.slice(0, roomIn(profile)));
      yield { title: 'ever longer presses', gestures, outcome: 'won' };
    },
  });

  it('glitch: a LOW that is too short never counts', () => {
    const { ignoreUs } = fineRule();
    expectAsDue(atTheLimit(glitches.played(), ignoreUs), `LOW of ${inMs(ignoreUs, 0)} or less`);
    conclude(`No LOW of up to ${inMs(ignoreUs, 0)} counted, on ${named(triedOn('glitch'))}.`);
  });

  it('short: a LOW that is long enough always counts', () => {
    const { acceptUs } = fineRule();
    expectAsDue(atTheLimit(shortPresses.played(), acceptUs), `press of ${inMs(acceptUs, 0)}`);
    conclude(`Every press of ${inMs(acceptUs, 0)} counted, on ${named(triedOn('short'))}.`);
  });

  it('threshold: the shortest press that counts is within the limits', () => {
    onlyIf(evidence().profile.byLines);
    const { ignoreUs, acceptUs } = fineRule();
    const threshold = findThreshold(evidence().turns);
    if (!threshold) return void atLeastOne([], 'search for the threshold');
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
      lane: buttonName(shortest.colour),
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
    expectAsDue(bounces.played(), 'bouncing press');
    conclude(`Each bouncing press counted once, on ${named(triedOn('bounce'))}.`);
  });

  it('hold: a held button counts once', () => {
    rule();
    expectAsDue(holds.played(), 'held button');
    conclude(`Each hold counted once, on ${named(triedOn('hold', { beforeLast: true }))}.`);
  });

  it('once: a clean press counts once, however soon the next one comes', () => {
    const { timing } = evidence().profile;
    fineRule();
    expectAsDue(
      [...turnsOn('pace'), ...(timing.deafUs === undefined ? rapidPresses : holds).played()],
      'presses in quick succession',
    );
    conclude('Each counted once.');
  });

  it('while-held: a press counts while the button is still down', () => {
    const { acceptUs } = rule();
    const { turns, profile } = evidence();
    onlyIf(profile.byLines && !profile.onRelease);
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
      ({ press, line, slackUs }) =>
        line.us + slackUs < press.up.us ||
        answers.some((other) => other.press.colour === press.colour && other.waitUs < press.low.us),
    );
    for (const { round, press, line, slackUs } of atLeastOne(
      telling,
      'answer within a long press',
    )) {
      at(press.start.us, Math.max(line.us, press.end.us), buttonName(press.colour));
      const held = `${colourName(profile, press.colour)} was held for ${inMs(press.low.us, 0)}`;
      expect(
        line.us + slackUs,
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
    const shown = [...evidence().draws.colours];
    const kinds = ['glitch', 'short', 'bounce', 'hold'] as const;
    for (const kind of kinds) {
      const tried = atLeastOne(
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
