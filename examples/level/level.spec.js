import { expect } from 'chai';
import { dependsOn, scenario } from 'simon-rig';

/** A scenario that tilts the board to each [ax, ay] in turn. What it returns gives each, with its mark. */
function tilting(title, tiltsOf) {
  const recording = scenario(title, async (board) => {
    await board.ready();
    for (const [position, [ax, ay]] of tiltsOf(board).entries()) {
      await board.set('motion', { ax, ay });
      await board.wait('200 ms');
      await board.mark(`tilt ${position}`);
    }
  });
  return () =>
    recording
      .values('motion')
      .map(({ value }, at) => ({ ...value, recording, mark: `tilt ${at}` }));
}

function litIn({ width, height, pixel }) {
  const all = Array.from({ length: width * height }, (_, at) => [
    at % width,
    Math.floor(at / width),
  ]);
  return all.filter(([x, y]) => pixel(x, y));
}

function expectBubble({ ax, ay, recording, mark }) {
  const lit = litIn(recording.value('bubble', mark));
  const [[left, top] = [], [right, bottom] = []] = [lit[0], lit.at(-1)];
  const isSquare = lit.length === 25 && right - left === 4 && bottom - top === 4;
  expect(isSquare, 'The display must show one square of 5 by 5 pixels.').to.equal(true);
  const [x, y] = [64 + 60 * Math.max(-1, Math.min(ax, 1)), 32 + 28 * Math.max(-1, Math.min(ay, 1))];
  const isThere = Math.abs(left + 2 - x) <= 1 && Math.abs(top + 2 - y) <= 1;
  const due = `At ${ax} g and ${ay} g, its middle must be at x ${Math.round(x)}, y ${Math.round(y)}.`;
  expect(isThere, due).to.equal(true);
}

/** The four corners of a square of tilts. */
const corners = (g) => [0, 1, 2, 3].map((at) => [at & 1 ? g : -g, at & 2 ? g : -g]);

describe('bubble', () => {
  const flat = tilting('flat', () => [[0, 0]]);
  const tilted = tilting('tilted by chance', (board) =>
    [...corners(1), ...corners(1)].map((tilt) => tilt.map((g) => (g * board.random(10, 99)) / 100)),
  );
  const shaken = tilting('past 1 g', () => corners(1.6));

  it('middle: on a flat board it is in the middle', () => flat().forEach(expectBubble));

  it('follows: it follows the tilt', () => {
    dependsOn('bubble.middle');
    tilted().forEach(expectBubble);
  });

  it('edge: it stops at 1 g', () => {
    dependsOn('bubble.follows');
    shaken().forEach(expectBubble);
  });
});

describe('lamp', () => {
  const near = tilting('nearly flat', () => corners(0.045));
  const off = tilting('just off flat', () =>
    [0, 0.055, -0.055].flatMap((ax) => [0, 0.055, -0.055].map((ay) => [ax, ay])),
  );
  const expectLamp = ({ ax, ay, recording, mark }) => {
    const isFlat = Math.max(Math.abs(ax), Math.abs(ay)) < 0.05;
    const due = `At ${ax} g and ${ay} g, the LED must be ${isFlat ? 'on' : 'off'}.`;
    expect(recording.value('green', mark), due).to.equal(Number(isFlat));
  };

  it('on: the LED is on within 0.05 g of flat', () => near().forEach(expectLamp));
  it('off: it is off beyond that, on either axis', () => off().forEach(expectLamp));
});
