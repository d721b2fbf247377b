import { expect } from 'chai';
import fc from 'fast-check';
import { loadProfile } from '../../cli/labs.ts';
import { Random } from '../../common/random.ts';
import { Hand } from './hand.ts';
import { Planner } from './planner.ts';

const MOST_TURNS = 400;

/** The turns that the planner chooses against a game which does as planned, unless `obeys` says not. */
function planned({
  name = 'simon',
  plan = 'full',
  seed = 1,
  edgeErrorUs = 0,
  obeys = () => true,
  draw,
} = {}) {
  const [profile, random] = [loadProfile(name), new Random(seed)];
  const hand = new Hand(profile, { edgeErrorUs, clockError: 0 }, random);
  const planner = new Planner(profile, plan, hand);
  const turns = [];
  let [sequence, sinceBootUs] = [[], 0];
  while (!planner.finished && turns.length < MOST_TURNS) {
    sequence = [...sequence, draw?.() ?? hand.anyColour()];
    const offer = { index: sequence.length, sequence, isClear: true, sinceBootUs };
    planner.see(offer);
    if (planner.finished) break;
    const turn = { ...offer, ...planner.choose(offer), pace: hand.pace };
    const asPlanned = obeys(turn);
    planner.learn(offer, turn, asPlanned);
    turns.push(turn);
    sinceBootUs += 1e6 + sequence.length * 700e3;
    if (turn.outcome !== 'won' || !asPlanned || offer.index === profile.winLength) sequence = [];
  }
  return turns;
}

const kindsIn = (turns) =>
  new Set(turns.flatMap(({ gestures }) => gestures.map(({ kind }) => kind)));
const pressed = (turns, kind) =>
  new Set(
    turns.flatMap(({ gestures }) =>
      gestures.filter((each) => each.kind === kind).map(({ colour }) => colour),
    ),
  );

describe('the planner', () => {
  it('tries every harsh press on every button, every wrong pair and round 20, whatever is drawn', () =>
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 1e6 }), (seed) => {
        const turns = planned({ seed });
        expect(turns.length).to.be.below(MOST_TURNS);
        for (const kind of ['glitch', 'short', 'bounce', 'hold'])
          expect(pressed(turns, kind).size, kind).to.equal(3);
        const pairs = turns
          .filter(({ title }) => title.includes('in place of'))
          .map(({ title }) => title);
        expect(new Set(pairs).size).to.equal(6);
        expect(turns.find(({ index }) => index === 20)?.outcome).to.equal('lost');
      }),
      { seed: 1, numRuns: 20 },
    ));

  it('tries each kind again once a 16-bit count of milliseconds has wrapped', () => {
    const late = planned().filter(({ sinceBootUs }) => sinceBootUs > 66e6);
    expect([...kindsIn(late)]).to.include.members(['glitch', 'short', 'bounce', 'hold']);
    expect(late.map(({ title }) => title)).to.include.members(['silence', 'a press, then silence']);
  });

  it('keeps the quick plan to short games, with every way of ending one', () => {
    const turns = planned({ plan: 'quick' });
    expect(Math.max(...turns.map(({ index }) => index))).to.be.at.most(5);
    expect(new Set(turns.map(({ outcome }) => outcome)).size).to.equal(3);
  });

  it('plays nothing harsh before plain presses have won a round of two', () => {
    expect(
      planned()
        .slice(0, 2)
        .map(({ title }) => title),
    ).to.deep.equal(['right answer', 'right answer']);
  });

  it('follows a harsh turn that went wrong with plain ones up to its length', () => {
    const turns = planned({ obeys: ({ title }) => title !== 'bouncing presses' });
    const at = turns.findIndex(({ title }) => title === 'bouncing presses');
    const next = turns.slice(at + 1, at + 1 + turns[at].index);
    expect(next.map(({ title }) => title)).to.deep.equal(
      Array(turns[at].index).fill('right answer'),
    );
  });

  it('changes its pace where right answers keep failing, and stays with one that works', () => {
    const turns = planned({ obeys: ({ pace, index }) => pace === 1 || index === 1 });
    expect(turns.at(-1).pace).to.equal(1);
    expect(turns.some(({ index }) => index === 20)).to.equal(true);
  });

  it('gives up on a game that takes no answer, or draws only one colour', () => {
    expect(planned({ obeys: () => false }).length).to.be.below(100);
    expect(planned({ draw: () => 0 }).length).to.be.below(MOST_TURNS);
  });

  it('asks a coarse bench for no press that it cannot time', () => {
    expect([...kindsIn(planned({ edgeErrorUs: 5000 }))].sort()).to.deep.equal(['hold', 'press']);
  });

  it('presses only cleanly in a game with no debounce, and plays it to its win', () => {
    const turns = planned({ name: 'five-pair' });
    expect([...kindsIn(turns)]).to.deep.equal(['press']);
    expect(turns.some(({ index, outcome }) => index === 5 && outcome === 'won')).to.equal(true);
  });
});
