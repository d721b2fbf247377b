import { expect } from 'chai';
import fc from 'fast-check';
import { idsWith, referenceWith, runVirtual } from '../../../testing/verdicts.ts';
import { openVirtualBench } from '../../bench/virtual-bench.ts';
import { Random } from '../../common/random.ts';
import { evidenceOf } from '../evidence/evidence.ts';
import { readRun } from '../../spec/run.ts';
import { GAME_GROUPS } from '../mistakes/case.ts';
import { loadProfile } from '../../cli/labs.ts';
import { playOn } from '../../run/play.ts';
import { programAt } from '../../simulator/testing/sketches.ts';
import { eventsOf } from '../../trace/trace.ts';
import { Hand } from './hand.ts';

const profile = loadProfile();
const readEvidence = (trace, game) => evidenceOf(readRun(trace, game));

describe('the player', () => {
  it('gives the same trace for the same seed, and another for another', async () => {
    const [first, again, other] = [
      await runVirtual(),
      await runVirtual(),
      await runVirtual({ seed: 2 }),
    ];
    expect(again.trace).to.deep.equal(first.trace);
    expect(eventsOf(other.trace.events, 'gesture')).to.not.deep.equal(
      eventsOf(first.trace.events, 'gesture'),
    );
  });

  it('sees and does the same on a bench that wakes it for every LED edge', async () => {
    const program = await programAt(profile.sketch);
    const played = async (wakesAlways) => {
      const open = async (sink) => {
        const bench = await openVirtualBench({ program, profile, seed: 1 }, sink);
        const advance = bench.advance.bind(bench);
        return Object.assign(bench, wakesAlways ? { advance: (untilUs) => advance(untilUs) } : {});
      };
      const { events } = await playOn(open, {
        profile,
        plan: 'full',
        seed: 1,
        bench: { kind: 'virtual' },
      });
      return events
        .filter(({ type }) => type !== 'seen')
        .map((event) => JSON.stringify(event))
        .sort();
    };
    expect(await played(false)).to.deep.equal(await played(true));
  });

  it('passes something in every group within the quick plan, even after a slow boot', async () => {
    const sketch = referenceWith([
      '  startGame(millis());',
      '  while (millis() < 4900) {}\n  startGame(millis());',
    ]);
    for (const seed of [1, 2, 3, 4, 5]) {
      const { result } = await runVirtual({ plan: 'quick', seed, sketch });
      expect(result.verdict).to.equal('pass');
      expect(result.playedMs).to.be.below(54_000);
      expect([...new Set(idsWith(result, 'pass').map((id) => id.split('.')[0]))]).to.deep.equal([
        'build',
        ...GAME_GROUPS,
        'nonblocking',
      ]);
      expect(idsWith(result, 'skipped')).to.include('rounds.long-game');
    }
  });

  it('plays 20 rounds, six wrong pairs, every position and on past 70 s in the full plan', async () => {
    const { turns } = readEvidence((await runVirtual()).trace, profile);
    const mistakes = turns.filter(({ due }) => due === 'lost');
    const pairs = mistakes.map(
      ({ counted, sequence }) => `${counted.at(-1).colour}${sequence[counted.length - 1]}`,
    );
    const places = mistakes
      .filter(({ sequence }) => sequence.length > 1)
      .map(({ counted: { length }, sequence }) =>
        length === 1 ? 'first' : length < sequence.length ? 'middle' : 'last',
      );
    const late = turns.filter(({ round }) => round.turnUs > 70e6).map(({ topic }) => topic);
    expect(turns.at(-1).sequence).to.have.length(20);
    expect(new Set(pairs).size).to.equal(6);
    expect(places).to.include.members(['first', 'middle', 'last']);
    expect(late).to.include.members([
      'right',
      'wrong',
      'bounce',
      'glitch',
      'short',
      'hold',
      'timeout',
    ]);
  });

  it('has let go of every button 100 ms before each round', async () => {
    const { rounds } = readEvidence((await runVirtual()).trace, profile);
    const spareUs = rounds.flatMap(({ presses, next }) =>
      next && presses.length > 0 ? [next.start.us - presses.at(-1).end.us] : [],
    );
    expect(Math.min(...spareUs)).to.be.at.least(100e3);
  });

  it('answers once the pause after the last flash is over, where no line says that it may', async () => {
    const fivePair = loadProfile('five-pair');
    const { trace } = await runVirtual({ profile: fivePair, plan: 'quick' });
    const waitsUs = readEvidence(trace, fivePair).rounds.flatMap(({ flashes, presses }) =>
      presses.length > 0 ? [presses[0].start.us - flashes.at(-1).off.us] : [],
    );
    expect(waitsUs).to.have.length.above(5);
    for (const us of waitsUs) expect(us - fivePair.timing.flashOffUs).to.be.within(0, 200e3);
  });

  it('resets a game that never restarts, and goes on gathering evidence', async () => {
    const sketch = referenceWith(['if (elapsed >= RESTART_MS) startGame(now);', '']);
    const { result } = await runVirtual({ sketch });
    expect(idsWith(result, 'fail')).to.deep.equal(['restart.new-game']);
    expect(idsWith(result, 'pass')).to.include.members([
      'timeout.idle',
      'answers.every-mistake',
      'rounds.long-game',
    ]);
  });

  for (const [line, id] of [
    ['  Serial1.println("YOUR TURN");', 'playback.turn-line'],
    ['  Serial1.print("PLAY ");\n  Serial1.println(length);', 'rounds.line'],
    ['  Serial1.print("GAME OVER ");\n  Serial1.println(score);', 'answers.game-over-line'],
  ]) {
    it(`stays in step with a game that fails ${id} by printing nothing`, async () => {
      const { result } = await runVirtual({ sketch: referenceWith([line, '']) });
      expect(idsWith(result, 'fail')).to.deep.equal([id]);
      expect(idsWith(result, 'pass')).to.include.members(['debounce.bounce', 'rounds.long-game']);
    });
  }
});

describe('a bouncing press', () => {
  it('bounces both ways, within the limit, in no more edges than a bench can play', () =>
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const { edgesUs } = new Hand(
          profile,
          { edgeErrorUs: 100, clockError: 0.007 },
          new Random(seed),
        ).bounce(0, 10e3);
        const steady = edgesUs.findIndex((us, index) => edgesUs[index + 1] - us > 25e3);
        expect(steady % 2).to.equal(0);
        expect(steady).to.be.within(2, edgesUs.length - 4);
        expect(edgesUs[steady]).to.be.at.most(10e3);
        expect(edgesUs.at(-1) - edgesUs[steady + 1]).to.be.at.most(10e3);
        expect(edgesUs.length).to.be.at.most(24);
      }),
      { seed: 1 },
    ));
});
