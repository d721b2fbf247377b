import { expect } from 'chai';
import { simonWith, traced } from '../../../testing/traces.ts';
import { idsWith } from '../../../testing/verdicts.ts';
import { loadProfile } from '../../cli/labs.ts';
import { idsOfBuiltIn } from '../../spec/built-in.ts';
import { EVERY_CHECK } from '../../judge/mistake.ts';
import { MISTAKES } from './index.ts';

const usual = (habits) => traced(habits).usualGames();
const booted = (habits) => traced(habits).boot();
const inRound = (sequence, habits) => booted(habits).wins(sequence.slice(0, -1)).show(sequence);
const silent = {
  ready: null,
  play: () => null,
  turn: null,
  roundOk: () => null,
  gameOver: () => null,
};
const built = (fields) => traced().add('build', { by: 'simulator', diagnostics: [], ...fields });
const workedRound = (cause, check, fields) =>
  usual().add('workaround', { cause, check, ...fields });
const unheard = (port) => booted({ ready: null }).add('unheard', { port, text: 'READY' });
const halt = (reason) => usual().add('halt', { reason, detail: 'x' });
const HOLD = (colour) => [colour, 'hold', 1000];
const BOUNCE = (colour) => [colour, 'bounce', 2, 4, 64];

const game = (yaml) => ({ profile: simonWith(yaml) });
const STARTED = 'timing: { show: 3 s }\nstart: { button: any }';
const SPEED_UP = game('speedUp: { flashOn: { by: 50 ms, downTo: 200 ms } }');
const TO_WIN = game('winLength: 3\nlines: { win: WIN }');

/** Rounds of one game, whose colours follow `colourAt`. */
const longGame = (length, colourAt) =>
  booted().wins(Array.from({ length }, (_, at) => colourAt(at)));

/** For each mistake, traces in which it is the only one. */
const CASES = {
  'compile-error': () => built({ status: 'failed' }),
  'missing-file': () => built({ status: 'failed', missingOwn: ['pins.h'] }),
  'unsupported-library': () => built({ status: 'unsupported', missing: ['Servo.h'] }),
  'missing-device': () => booted({ ready: null }).add('lacking', { what: 'a DHT22' }).wait(9000),
  'other-game': () => booted({ ready: 'Start Game!' }).line('Game Round 1').wait(9000),
  'waits-for-serial': () => booted({ ready: null }).add('port-wait', { port: 'Serial' }).wait(9000),
  'no-serial-begin': () => unheard('Serial1').wait(9000),
  'wrong-serial-pins': () =>
    unheard('Serial1')
      .add('serial-begin', { port: 'Serial1', baud: 115200, onOtherPins: true })
      .wait(9000),
  'wrong-baud': [
    () => unheard('Serial1').add('serial-begin', { port: 'Serial1', baud: 9600 }).wait(9000),
    () =>
      booted({ ready: null, onBoard: true })
        .add('framing', { count: 9 })
        .add('framing', { count: 9 })
        .wait(9000),
  ],
  'wrong-serial-port': () => unheard('Serial').wait(9000),
  'silent-console': () => booted({ ...silent, onBoard: true }).wait(9000),
  'loose-wire': () =>
    booted({ onBoard: true })
      .wins([0])
      .wait(500)
      .line('PLAY 2')
      .flash(0, 400)
      .wait(800)
      .line('YOUR TURN')
      .wait(2000),
  'unset-memory': () => usual().add('unset-read', { detail: 'x' }),
  'buffer-overrun': [
    () => usual().add('overrun', { detail: 'x' }),
    () => booted().wins([0, 1, 2, 2, 1, 0]).show([1, 1, 2, 2, 1, 0, 0]).won(),
  ],
  'hang/sometimes': () => halt('hang'),
  'crash/sometimes': () => halt('trap'),
  'does-nothing': () => booted(silent).wait(9000),
  'no-game': () => booted().wait(9000),

  'wrong-pins': () =>
    workedRound('wrong-pins', 'playback.flashes', { signals: [{ name: 'led0', pinNumber: 5 }] }),
  'leds-not-outputs': () =>
    workedRound('leds-not-outputs', 'playback.flashes', {
      signals: [{ name: 'led0', isDriven: true }],
    }),
  'no-pull-ups': () => usual({ pullUps: 'absent' }),
  'swapped-pins': () =>
    booted({ onBoard: true })
      .show([0])
      .lost([0])
      .show([1])
      .lost([1])
      .wins([2, 2])
      .show([2, 2, 0])
      .lost([2, 2, 0]),
  'inverted-logic': () => booted({ onBoard: true }).show([0]).lost([], 20).wins([0, 1, 2]),

  'starts-unasked': () => usual(game(STARTED)),
  'start-ignored': () => booted(game(STARTED)).wait(3000).press([0, 'start', 150]).wait(9000),
  'acts-on-press': () =>
    inRound([0, 1], game('onRelease: true'))
      .won([0, 1], 80)
      .show([0, 1, 2])
      .won([0, 1, HOLD(2)], 80)
      .wait(900),
  'wrong-win': () => inRound([0, 1], TO_WIN).won().line('WIN'),
  'timestamp-16-bit': () =>
    inRound([0, 1])
      .timedOut()
      .wins([0, 1, 2, 0, 0, 1, 2, 2, 1, 0, 2, 1])
      .show([0, 1, 2, 0, 0, 1, 2, 2, 1, 0, 2, 1, 1])
      .timedOut([], 1500),

  'timeout-underflow/always': () =>
    inRound([0, 1]).timedOut([], 1).wins([2]).show([2, 1]).timedOut([], 1),
  'button-ignored/always': () =>
    booted().wins([0, 1, 1, 0]).show([0, 1, 1, 0, 2]).timedOut([0, 1, 1, 0, 2], 2900),
  'wrong-answer-accepted/always': () => inRound([0, 1]).won([0, 2]).show([0, 1, 2]).won([2, 1, 2]),
  'wrong-answer-accepted/sometimes': () =>
    inRound([0, 1]).lost([1]).wins([0]).show([0, 1]).won([0, 2]),
  'answer-miscounted/sometimes': () => inRound([0, 1]).won([0]).show([0, 1, 2]).won([0, 1]),
  'wrong-colour-compared/always': () =>
    inRound([0, 0, 1]).lost([0, 0, 1]).wins([2]).show([2, 1]).won([2, 2]),
  'index-not-reset/always': () =>
    inRound([0, 0]).won([0]).show([0, 0, 1]).lost([0]).wins([2]).show([2, 1]).lost([2]),
  'last-button-kept/sometimes': () => inRound([0, 1]).lost([0, 1]).show([1]).timedOut([1]),
  'no-button-read': () => inRound([0]).timedOut([0], 2940).show([1]).timedOut([2], 2940),
  'right-answer-refused/sometimes': () =>
    booted().wins([0, 1, 2, 0]).show([0, 1, 2, 0, 1]).lost([0, 1, 2, 0, 1]),

  'missing-line/turn': () => usual({ turn: null }),
  'misspelt-line/gameOver': () => usual({ gameOver: (score) => `Game Over: ${score}` }),
  'extra-line/ready': () => usual().line('READY'),
  'wrong-round-number': [
    () => usual({ play: (n) => `PLAY ${n - 1}` }),
    () => usual({ roundOk: (n) => `ROUND ${n + 1} OK` }),
  ],
  'delay-call/stray': () => usual().add('delay', { ms: 5 }),
  'delay-call/throughout': () =>
    usual().add('delay', { ms: 400 }).add('delayed', { totalUs: 6e6, sinceUs: 10e6 }),
  'busy-wait': () =>
    usual(game('nonblocking: { longestPass: 50 ms }')).add('long-pass', {
      durationUs: 400e3,
      by: 'spin',
    }),

  'no-debounce': () => inRound([0, 1], { debounce: 0.1 }).lost([0, [2, 'glitch', 17.7]]),
  'lock-out-debounce': [
    () =>
      inRound([0, 1], { debounce: 0.1 })
        .won([BOUNCE(0), BOUNCE(1)], 4.1)
        .show([0, 1, 2])
        .lost([0, [2, 'glitch', 17.7]]),
    () =>
      inRound([0, 1])
        .won()
        .show([0, 1, 2])
        .timedOut([
          [0, 'rapid'],
          [1, 'rapid'],
          [2, 'rapid'],
        ]),
  ],
  'acts-on-release': () =>
    inRound([0, 1])
      .won([0, 1], 45)
      .show([0, 1, 1])
      .won([0, 1, [1, 'hold', 300]], 320),
  'held-button-repeats': () => inRound([0, 1]).lost([HOLD(0)], 300),
  'debounce-threshold': () =>
    inRound([0, 1], { debounce: 10 })
      .won()
      .show([0, 1, 2])
      .lost([0, [2, 'glitch', 17.7]]),
  'debounce-not-steady': () =>
    inRound([0, 1])
      .won()
      .show([0, 1, 2])
      .lost([0, [2, 'rattle', 8, 16, 24]]),
  'flawed-debounce': () => inRound([0, 1]).lost([BOUNCE(0)], 80),

  'sequence-redrawn': () => booted().wins([0]).show([1, 2]).won(),
  'not-random': () => longGame(19, (at) => at % 3),
  'colour-missing': () =>
    [0x35a6, 0x52db, 0x1c4d, 0x6e32].reduce(
      (trace, bits) =>
        trace
          .wins(Array.from({ length: 13 }, (_, at) => (bits >> at) & 1))
          .show([...Array(14).keys()].map((at) => (bits >> at) & 1))
          .timedOut(),
      booted(),
    ),
  'wrong-length': () => booted().wins([0]).from(1).show([0]).won(),
  'sequence-not-reset': () => inRound([0, 1]).lost([2]).from(3).show([0, 1, 2]).won(),
  'no-timeout': () => inRound([0, 1]).wait(9000),
  'timeout-not-restarted/sometimes': () =>
    inRound([0, 1]).timedOut().wins([0]).show([0, 1]).timedOut([0], 2400),
  'release-restarts-timeout': () =>
    usual()
      .show([0, 1])
      .timedOut([HOLD(0)], 4000),
  'score-not-reset': () => {
    let sum = 0;
    return usual({ gameOver: (score) => `GAME OVER ${(sum += score)}` });
  },
  'score-off-by-one': () => usual({ gameOver: (score) => `GAME OVER ${score + 1}` }),
  'wrong-score': () => usual({ gameOver: (score) => `GAME OVER ${score * 10}` }),
  'no-new-game': () => inRound([0, 1]).lost([2]).wait(9000),
  'no-next-round': () => booted().wins([0]).wait(9000),
  'led-left-on/in-playback': () => booted().wins([0]).led(2, true).show([0, 1]).won(),
  'led-left-on/at-start': () =>
    traced({ ready: null })
      .boot()
      .led(1, true)
      .wait(50)
      .line('READY')
      .wait(100)
      .led(1, false)
      .wait(-100)
      .wins([0, 1]),
  'wrong-flashes/always': () => booted().wins([0, 1]).show([2]).wait(4000),
  'no-echo': () => booted(game('echo: true')).wins([0, 1, 2]),
  'wrong-show/idle': () =>
    booted(game(`${STARTED}\nshows: { idle: {} }`))
      .wait(3000)
      .press([0, 'start', 150])
      .wait(200)
      .wins([0, 1]),
  'wrong-show/loss': () => usual(game('shows: { loss: {} }')),
  'wrong-show/win': () =>
    inRound([0, 1], game('winLength: 2\nlines: { win: WIN }\nshows: { win: {} }'))
      .presses([0, 1])
      .wait(20)
      .line('WIN')
      .wait(2000)
      .from(1)
      .wins([1]),
  'no-speed-up': () => usual(SPEED_UP),
  'wrong-speed-up': () => usual({ ...SPEED_UP, on: (round) => 400 - 20 * (round - 1) }),

  drift: () => booted({ on: () => 403, off: 203 }).wins([0, 1, 2, 0]),
  'wrong-duration/boot': () => usual({ boot: 7000 }),
  'wrong-duration/flash': () => usual({ on: () => 410 }),
  'wrong-duration/flash-gap': () => usual({ off: 250 }),
  'wrong-duration/lead-in': () => usual({ leadIn: 100 }),
  'wrong-duration/turn': () => usual({ lastOff: 0 }),
  'wrong-duration/round-gap': () => usual({ gap: 800 }),
  'wrong-duration/timeout': () => usual({ timeout: 2500 }),
  'wrong-duration/restart': () => usual({ restart: 1000 }),
  'wrong-duration/answer': () => usual({ debounce: 200 }),
  'wrong-duration/show': () =>
    inRound([0, 1], game('lines: { start: GO }\ntiming: { restart: null, show: 2 s }'))
      .lost([2])
      .wait(500)
      .line('GO')
      .wins([0]),
};

const nameOf = ({ id, kind }) => (kind ? `${id}/${kind}` : id);
const mistakesIn = ({ causes }) => causes.filter(({ isAlternative }) => !isAlternative).map(nameOf);

describe("the game's mistakes", () => {
  const all = [...MISTAKES.basic, ...MISTAKES.others];

  it('are none where the sketch is right', async () => {
    const result = await usual().judged();
    expect([result.verdict, result.causes]).to.deep.equal(['pass', []]);
  });

  for (const [name, cases] of Object.entries(CASES)) {
    it(`include ${name}`, async () => {
      for (const trace of [cases].flat()) {
        const result = await trace().judged();
        const failures = result.checks.filter(({ status }) => status === 'fail');
        expect(
          mistakesIn(result),
          failures.map(({ id, message }) => `${id}: ${message}`).join('\n'),
        ).to.deep.equal([name]);
        expect(result.causes[0].checks).to.include.members(idsWith(result, 'fail'));
        expect(JSON.stringify(result.causes)).to.not.match(/undefined|NaN/);
      }
    });
  }

  it('each have a case here', () => {
    const covered = Object.keys(CASES).flatMap((name) => [name, name.split('/')[0]]);
    expect(all.map(({ id }) => id).filter((id) => !covered.includes(id))).to.deep.equal([]);
  });

  it('name only checks and groups that there are', async () => {
    const profile = loadProfile();
    const ids = await idsOfBuiltIn(profile.lab.specs, profile);
    const known = [EVERY_CHECK, ...ids, ...ids.map((id) => id.split('.')[0])];
    const named = all.flatMap(({ explains, hides, leavesToChance = [] }) => [
      ...explains,
      ...leavesToChance,
      ...(Array.isArray(hides) ? hides : []),
    ]);
    expect(
      named.filter((id) => !known.includes(id) && !/^(build|nonblocking)\b/.test(id)),
    ).to.deep.equal([]);
  });
});
