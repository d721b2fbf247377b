// Slips that the checks alone charge several times, or cannot place, with the marks that are fair.
import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { examplePath, fixturePath, PART_LABS } from '../../scripts/fixtures.ts';
import { runVirtual, sketchWith } from '../../testing/verdicts.ts';
import { loadProfile } from '../cli/labs.ts';
import { packagePath } from '../common/package.ts';

const morse = (...path) => packagePath('fixtures', 'morse', ...path);
const washer = (...path) => packagePath('fixtures', 'washer', ...path);
const SLOW = ['delay(20)', 'delay(500)'];
const KNOB = 'map(analogRead(KNOB_PIN)';

// What is wrong, its edits or its file, the band, and text on the line of each mistake that has one.
const LABS = {
  simon: [
    [
      '= for == in the test of an answer',
      [['(colour != sequence[answered])', '(!(colour = sequence[answered]))']],
      [45, 70],
      ['!(colour ='],
    ],
    [
      'a verdict that waits for the whole answer',
      [
        ['int score = 0;', 'bool lost = false;\nint score = 0;'],
        ['  answered = 0;', '  answered = 0;\n  lost = false;'],
        [
          'sequence[answered]) {\n    endGame(now);\n  } else if',
          'sequence[answered]) lost = true;\n  if',
        ],
        [
          '  } else {\n    score++;',
          '  } else if (lost) {\n    endGame(now);\n  } else {\n    score++;',
        ],
        ['TIMEOUT_MS) endGame(now)', 'TIMEOUT_MS) takePress(NO_COLOUR, now)'],
      ],
      [75, 92],
      [/lost = true|\+\+answered/],
    ],
    [
      'a declaration that hides the place in the answer',
      [
        ['  answered = 0;', '  int answered = 0;'],
        ['answered < length', 'answered != length'],
      ],
      [45, 70],
      ['  int answered'],
    ],
    [
      'a long debounce that hides a wrong timeout',
      [
        ['DEBOUNCE_MS = 20', 'DEBOUNCE_MS = 200'],
        ['TIMEOUT_MS = 3000', 'TIMEOUT_MS = 4000'],
      ],
      [35, 78],
      ['DEBOUNCE_MS', 'TIMEOUT_MS'],
    ],
    [
      'a timer that runs on through the playback',
      [
        [
          '  enter(PLAYERS_TURN, now);\n}\n\nvoid endGame',
          '  phase = PLAYERS_TURN;\n}\n\nvoid endGame',
        ],
      ],
      [45, 70],
      [/PLAYERS_TURN|answered/],
    ],
    [
      'a turn that falls through',
      [['endGame(now);\n      break;', 'endGame(now);']],
      [45, 92],
      ['TIMEOUT_MS'],
    ],
    [
      'a pause that is counted from the last press',
      [
        ['  enter(GAME_OVER, now);', '  phase = GAME_OVER;'],
        ['takePress(press, now)', 'takePress(press, phaseSince = now)'],
      ],
      [75, 92],
      ['phase = GAME_OVER'],
    ],
  ],
  [examplePath('night-light')]: [
    ['a slow loop', [SLOW], [78, 92], ['delay(500)']],
    [
      'a knob that is not scaled',
      [['dark ? brightness', 'dark ? analogRead(KNOB_PIN)']],
      [75, 92],
      ['analogWrite'],
    ],
    [
      'a slow loop, and readings that are too high',
      [SLOW, ['(DAYLIGHT_PIN)', '(DAYLIGHT_PIN) * 9 / 8'], [KNOB, `${KNOB} * 9 / 8`]],
      [35, 78],
      ['delay(500)', 'KNOB_PIN'],
    ],
  ],
  [examplePath('crossing')]: [
    [
      'a stray delay()',
      [['  enter(GREEN, millis());', '  delay(60);\n  enter(GREEN, millis());']],
      [80, 92],
      ['delay(60)'],
    ],
    ['no debounce', [[' || now - changedAt < DEBOUNCE_MS', '']], [65, 85]],
    ['a request that is never cleared', [['    requested = false;\n', '']], [65, 85], [/./]],
    [
      'a second green that is too short',
      [['  phaseSince = now;', '  if (next != GREEN) phaseSince = now;']],
      [75, 92],
      ['GREEN'],
    ],
    [
      'a walk light that stays on',
      [
        [
          'digitalWrite(WALK_PIN, phase == WALK)',
          'if (phase == WALK) digitalWrite(WALK_PIN, HIGH)',
        ],
      ],
      [75, 92],
      ['WALK_PIN'],
    ],
  ],
  [washer('lab.yaml')]: [
    [
      'a valve left open among delays',
      washer('faulty', 'cold-left-on.ino'),
      [75, 92],
      ['hotLed, LOW'],
    ],
  ],
  [PART_LABS['lcd-meter']]: [
    ['a scale of 5 V', fixturePath('five-volts', 'lcd-meter'), [78, 92], ['5000']],
    [
      'the row before the column',
      fixturePath('row-column-swapped', 'lcd-meter'),
      [45, 92],
      ['setCursor'],
    ],
    ['data pins in the wrong order', fixturePath('pins-reversed', 'lcd-meter'), [75, 90]],
  ],
  [morse('lab.yaml')]: [
    ['a unit of 500 ms', morse('faulty', 'unit-500.ino'), [78, 92], ['500']],
    ['a wait in a loop', morse('faulty', 'busy-wait.ino'), [55, 85], ['while']],
  ],
};

describe('with the search', () => {
  for (const [lab, slips] of Object.entries(LABS)) {
    for (const [what, edits, band, places] of slips) {
      it(`${what} gets ${band.join(' to ')}, and each mistake costs once`, async () => {
        const profile = loadProfile(lab);
        const sketch = Array.isArray(edits) ? sketchWith(profile.sketch, ...edits) : edits;
        const { result } = await runVirtual({ profile, sketch, repair: { isShown: true } });
        const { mark, losses } = result.mark;
        expect(mark).to.be.within(...band);
        expect(losses).to.have.lengthOf(places?.length ?? 1);
        const lines = readFileSync(sketch, 'utf8').split('\n');
        const shown = losses.map(({ source }) => lines[source?.[0].line - 1] ?? '');
        for (const place of places ?? [])
          expect(
            shown.filter((line) => (place.test ? place.test(line) : line.includes(place))),
            shown.join(),
          ).to.not.deep.equal([]);
      });
    }
  }
});
