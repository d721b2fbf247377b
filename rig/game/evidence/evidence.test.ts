import { expect } from 'chai';
import { simonWith, traced } from '../../../testing/traces.ts';
import { loadProfile } from '../../cli/labs.ts';
import { readRun } from '../../spec/run.ts';
import { evidenceOf } from './evidence.ts';

const SIMON = loadProfile();
const read = (builder, profile = SIMON) => evidenceOf(readRun(builder.trace(), profile));
const booted = (habits) => traced(habits).boot();
const inRound2 = (habits) => booted(habits).wins([0]).show([0, 1]);
const places = ({ rounds }) => rounds.map(({ game, index }) => `${game}.${index}`).join(' ');

describe('the reader of rounds', () => {
  it('numbers games and rounds, and reads their colours', () => {
    const evidence = read(traced().usualGames());
    expect(places(evidence)).to.equal('1.1 1.2 1.3 2.1 2.2 3.1 3.2 4.1');
    expect(evidence.rounds[2].sequence).to.deep.equal([0, 1, 2]);
    expect(evidence.rounds[4].name).to.equal('Round 2 of game 2');
  });

  it('counts rounds itself where the sketch miscounts them, or announces none', () => {
    for (const play of [(n) => `PLAY ${n + 4}`, () => null])
      expect(places(read(inRound2({ play }).lost([2]).wins([1])))).to.equal('1.1 1.2 2.1');
  });

  it('starts a new game at a reset', () => {
    const evidence = read(booted().wins([0, 1]).wait(100).add('seen').wait(1).boot().wins([2]));
    expect(places(evidence)).to.equal('1.1 1.2 2.1');
    expect(evidence.rounds[2].previous).to.equal(undefined);
  });

  it('takes no echo of a press for a flash', () => {
    const { rounds } = read(booted().wins([0]).flash(0, 100).wait(-100).show([0, 1]).won());
    expect(rounds[1].flashes.map(({ colour }) => colour)).to.deep.equal([0, 1]);
  });

  it('sees no gap in an LED that is written anew on each pass', () => {
    const trace = booted().wait(500).line('PLAY 1').flash(0, 200).wait(1).flash(0, 199);
    const [{ flashes }] = read(trace.wait(200).line('YOUR TURN')).rounds;
    expect(flashes.map(({ on, off }) => off.us - on.us)).to.deep.equal([400e3]);
  });

  it('reads a colour twice where two flashes run together', () => {
    const { rounds } = read(
      booted({ on: () => 600, off: 0 })
        .wins([0])
        .show([0, 0])
        .won(),
    );
    expect([rounds[1].flashes.length, rounds[1].sequence]).to.deep.equal([1, [0, 0]]);
  });

  it('leaves out a round in which evidence was lost', () => {
    const trace = inRound2();
    trace.add('loss', { endUs: trace.ms * 1000 + 10, what: 'outputs', reason: 'x' });
    expect(places(read(trace.won().show([0, 1, 2]).won()))).to.equal('1.1 1.3');
  });

  it("reads a game with no lines by the player's marks", () => {
    const profile = simonWith(
      'lines: { ready: null, play: null, turn: null, roundOk: null, gameOver: null }\ntiming: { show: 3 s }',
    );
    const trace = booted({
      profile,
      ready: null,
      play: () => null,
      turn: null,
      roundOk: () => null,
    });
    for (const sequence of [[2], [2, 0], [2, 0, 1]])
      trace.show(sequence).wait(300).add('turn').won().wait(100);
    const { rounds, turns } = read(trace, profile);
    expect(rounds.map(({ sequence }) => sequence.join(''))).to.deep.equal(['2', '20', '201']);
    expect(turns.map(({ outcome }) => outcome)).to.deep.equal(['as-due', 'as-due']);
  });
});

describe('the reader of turns', () => {
  const GLITCH = [2, 'glitch', 17];
  for (const [what, play, topic, outcome] of [
    ['a right answer', (trace) => trace.won(), 'right', 'as-due'],
    ['a mistake', (trace) => trace.lost([0, 2]), 'wrong', 'as-due'],
    ['a mistake that wins', (trace) => trace.won([0, 2]), 'wrong', 'accepted-wrong'],
    ['a right answer that loses', (trace) => trace.lost([0, 1]), 'right', 'rejected'],
    ['half an answer that wins', (trace) => trace.won([0]), 'right', 'won-early'],
    [
      'an answer that gets no line',
      (trace) => trace.presses([0, 1]).wait(2500),
      'right',
      'ignored',
    ],
    ['silence that ends the game', (trace) => trace.timedOut([0]), 'timeout', 'timed-out'],
    ['silence that does not', (trace) => trace.wait(5000), 'timeout', 'never-timed-out'],
    ['a glitch that is passed over', (trace) => trace.won([0, GLITCH, 1]), 'glitch', 'as-due'],
    ['a glitch that counts', (trace) => trace.lost([0, GLITCH], 5), 'glitch', 'counted-glitch'],
    ['a bounce', (trace) => trace.won([[0, 'bounce', 2, 4, 64], 1]), 'bounce', 'as-due'],
  ]) {
    it(`reads ${what} as ${outcome}`, () => {
      expect(read(play(inRound2())).turns[1]).to.include({ topic, outcome });
    });
  }

  it('times a press from the last edge of its bounce', () => {
    const [press] = read(inRound2().won([[0, 'bounce', 2, 4, 64], 1])).turns[1].presses;
    expect([press.down.us - press.start.us, press.low.us]).to.deep.equal([4e3, 60e3]);
  });

  it('leaves out a turn with a press that a right game may or may not count', () => {
    expect(read(inRound2().won([0, [1, 'short', 21]])).turns).to.have.lengthOf(1);
  });

  it('holds a harsh turn against its rule only while plain ones of its length work', () => {
    const harsh = (trace) =>
      trace
        .wins([2])
        .show([2, 1])
        .lost([[2, 'bounce', 2, 4, 64], 1]);
    const controlled = (trace) => read(harsh(trace)).turns.at(-1).hasControl;
    expect(controlled(inRound2().lost([2]))).to.equal(true);
    expect(controlled(inRound2().won().show([0, 1, 2]).lost([0, 1, 2]))).to.equal(true);
    expect(controlled(inRound2().lost([0, 1]).wins([0, 1]).show([0, 1, 2]).lost([2]))).to.equal(
      false,
    );
  });
});
