import { join } from 'node:path';
import { expect } from 'chai';
import { stringify } from 'yaml';
import { loadProfile } from '../rig/cli/labs.ts';
import {
  fixturePath,
  fixturesOf,
  gamePath,
  OTHER_GAMES,
  surprisesIn,
} from '../scripts/fixtures.ts';
import { runEmulated } from '../testing/emulated-run.ts';
import { scratch } from '../testing/scratch.ts';
import { checkOf, idsWith, rejudgeFile, runVirtual, sketchWith } from '../testing/verdicts.ts';

const game = (name, fields = {}) =>
  loadProfile(
    join(scratch({ 'game.yaml': stringify({ extends: gamePath(name), ...fields }) }), 'game.yaml'),
  );

async function judged(profile, ...changes) {
  const { result } = await runVirtual({ profile, sketch: sketchWith(profile.sketch, ...changes) });
  const causes = result.causes.map(({ id, kind }) => (kind ? `${id}/${kind}` : id));
  return { result, causes, verdict: result.verdict };
}

for (const name of OTHER_GAMES) {
  describe(`the ${name} game`, () => {
    // Sketches that cannot be lost, or that redraw, are tried under a learnt profile.
    const fixtures = fixturesOf(name).filter(
      (each) => !['cannot-lose', 'redraws', 'beginner'].includes(each.name),
    );
    for (const fixture of fixtures) {
      it(`${fixture.name} ${fixture.fault ? `fails by ${fixture.fault.cause}` : 'passes'}`, async () => {
        const { result } = await runVirtual({ profile: game(name), sketch: fixture.path });
        expect(surprisesIn(result, fixture)).to.deep.equal([]);
      });
    }
  });
}

describe('a game with no lines', () => {
  it('is judged on growth, playback, answers and restart, and its saved trace gives the same result', async () => {
    const outDir = scratch();
    const { result } = await runVirtual({ profile: game('quiet'), outDir });
    expect(idsWith(result, 'pass')).to.include.members([
      ...['rounds.grows', 'rounds.keeps-colours', 'playback.on-time', 'playback.off-time'],
      ...['answers.right', 'answers.wrong', 'restart.new-game', 'restart.afresh'],
    ]);
    expect(result.verdict).to.equal('pass');
    expect((await rejudgeFile(join(outDir, 'trace.jsonl'))).result).to.deep.equal(result);
  });

  it('passes the quick plan', async () => {
    for (const name of OTHER_GAMES) {
      const { result } = await runVirtual({ profile: game(name), plan: 'quick' });
      expect(result.verdict, `${name}: ${result.summary}`).to.equal('pass');
    }
  });

  it('may have a debounce', async () => {
    const lightsAlone = {
      extends: 'simon',
      console: null,
      lines: null,
      timing: { roundGap: '500 ms', restart: '2500 ms', show: '4 s' },
    };
    const profile = game('quiet', lightsAlone);
    expect((await judged(profile)).verdict).to.equal('pass');
    const { result } = await runVirtual({
      profile,
      sketch: sketchWith(profile.sketch, ['DEBOUNCE_MS = 20', 'DEBOUNCE_MS = 2']),
    });
    expect(checkOf(result, 'debounce.glitch').status).to.equal('fail');
  });
});

describe('each rule that a profile states', () => {
  const twins = [
    ['quiet', 'does-nothing', ['void loop() {', 'void loop() {\n  return;']],
    ['quiet', 'hang', ['  playBack();\n', '']],
    ['quiet', 'no-game', ['LEDS[sequence[i]], LOW', 'LEDS[sequence[i]], HIGH']],
    ['quiet', 'wrong-duration/flash-gap', ['GAP_MS = 250', 'GAP_MS = 600']],
    ['quiet', 'wrong-pins', ['{2, 3, 4, 5}', '{4, 5, 6, 7}']],
    ['arcade', 'inverted-logic', ['on ? LOW : HIGH', 'on ? HIGH : LOW']],
    [
      'arcade',
      'inverted-logic',
      ['[c]) == HIGH) return', '[c]) == LOW) return'],
      ['[c]) == HIGH) delay', '[c]) == LOW) delay'],
    ],
    ['arcade', 'start-ignored', ['digitalRead(START) == LOW', 'true']],
    ['arcade', 'starts-unasked', ['  idleUntilStart();', '']],
    ['arcade', 'wrong-show/idle', ['c == lit', 'false']],
    ['arcade', 'wrong-show/loss', ['blinkAll(3);', '']],
    ['arcade', 'wrong-speed-up', ['600 - 40 *', '600 - 20 *']],
    ['arcade', 'wrong-win', ['ROUNDS = 8', 'ROUNDS = 6']],
    ['arcade', 'wrong-win', ['ROUNDS = 8', 'ROUNDS = 9']],
    ['release', 'missing-line/roundOk', ['Serial.println("Correct");', '']],
    ['release', 'misspelt-line/play', ['"Watch"', '"watch!"']],
    ['long-start', 'no-pull-ups', ['INPUT_PULLDOWN', 'INPUT']],
  ];
  for (const [name, cause, ...changes] of twins) {
    it(`has its cause: ${cause} in the ${name} game, for ${changes[0][1] || `no ${changes[0][0].trim()}`}`, async () => {
      expect((await judged(game(name), ...changes)).causes).to.deep.equal([cause]);
    });
  }

  it('follows lines that have no number', async () => {
    const profile = game('levels', { lines: { play: 'Level ', gameOver: 'Score:' } });
    const { result } = await judged(
      profile,
      ['println(level)', 'println()'],
      ['println(score)', 'println()'],
    );
    expect(result.verdict, result.summary).to.equal('pass');
    expect(checkOf(result, 'playback.schedule').status).to.equal('pass');
  });

  it("does not count an idle show's blinks into the show before it", async () => {
    for (const periodMs of [500, 800]) {
      const { result } = await judged(game('arcade'), ['c == lit', `millis() % ${periodMs} < 250`]);
      expect(result.verdict, result.causes[0]?.evidence).to.equal('pass');
    }
  });

  it('holds a game to its one game', async () => {
    const profile = game('quiet', { oneGame: true });
    const { result } = await runVirtual({ profile, sketch: fixturePath('no-restart', 'quiet') });
    expect(result.verdict).to.equal('pass');
    expect((await judged(profile)).causes).to.deep.equal(['starts-unasked']);
  });

  it('lets a game lose only at the end of the answer', async () => {
    const atEnd = [
      ['bool playerRepeats() {', 'bool playerRepeats() {\n  bool right = true;'],
      ['return false;', 'right = false;'],
      ['return true;', 'return right;'],
    ];
    expect((await judged(game('quiet', { losesAtEnd: true }), ...atEnd)).verdict).to.equal('pass');
    expect((await judged(game('quiet'), ...atEnd)).causes).to.deep.equal([
      'wrong-answer-accepted/sometimes',
    ]);
  });

  it('times the pauses of a game with no lines from its presses', async () => {
    const profile = game('quiet', { timing: { roundGap: '1 s', restart: '2500 ms' } });
    expect((await judged(profile)).verdict).to.equal('pass');
    const { causes } = await judged(profile, ['delay(1500)', 'delay(500)']);
    expect(causes).to.deep.equal(['wrong-duration/restart']);
  });

  it('finds a playback that follows a show at once, and before a cue that stays lit', async () => {
    const all = (level) => `for (int c = 0; c < COLOURS; c++) digitalWrite(LEDS[c], ${level});`;
    const changes = [
      [
        '  playBack();',
        `${all('HIGH')} delay(700); ${all('LOW')} playBack(); delay(900); ${all('HIGH')}`,
      ],
      ['    if (c != sequence[i])', `${all('LOW')} if (c != sequence[i])`],
    ];
    const { result } = await judged(game('quiet'), ...changes);
    expect(result.verdict, result.summary).to.equal('pass');
  });

  it('reads a playback with no gaps, and a speed-up that is a list', async () => {
    const fields = { timing: { flashOff: '0 ms' }, speedUp: { flashOn: ['500 ms', '300 ms'] } };
    const changes = [
      ['delay(GAP_MS)', '{}'],
      ['delay(FLASH_MS)', 'delay(length < 3 ? 500 : 300)'],
    ];
    expect((await judged(game('quiet', fields), ...changes)).verdict).to.equal('pass');
  });
});

describe('on a board', () => {
  for (const name of ['quiet', 'levels']) {
    it(`the ${name} game passes through the probe`, async () => {
      const profile = game(name, { quickPlan: '70 s', timing: { show: '3 s' } });
      const { result } = await runEmulated({ profile, probe: 'nano33ble' });
      expect(result.verdict, result.summary).to.equal('pass');
      expect(idsWith(result, 'pass')).to.include.members([
        'answers.right',
        'answers.wrong',
        'restart.new-game',
      ]);
    });
  }

  it('a game with buttons to the supply is not played, and not failed', async () => {
    const { result, truth } = await runEmulated({ profile: game('arcade'), probe: 'nano33ble' });
    expect(result.verdict).to.equal('inconclusive');
    expect(checkOf(result, 'answers.right').message).to.contain('cannot press a button to HIGH');
    expect(truth.filter(({ type, low }) => type === 'line' && low)).to.deep.equal([]);
  });
});

describe('a profile that cannot be played', () => {
  const refusals = [
    [{ lines: { gameOver: 'Lost' } }, /lines: needs console/],
    [{ timing: { show: null, restart: '2 s' } }, /timing: needs show/],
    [{ shows: { idle: {} } }, /shows.idle: needs start/],
    [{ shows: { win: {} } }, /shows.win: needs winLength/],
    [{ speedUp: { flashOn: { by: '50 ms' } } }, /speedUp.flashOn: leaves a flash under 10 ms/],
    [{ speedUp: { flashOn: 'fast' } }, /speedUp.flashOn: must be like/],
    [{ start: { button: 'D2' } }, /start.button: D2 is already the red LED/],
  ];
  for (const [fields, message] of refusals) {
    it(`is refused: ${JSON.stringify(fields)}`, () => {
      expect(() => game('quiet', fields)).to.throw(message);
    });
  }
});
