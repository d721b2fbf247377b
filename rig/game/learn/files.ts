// What has been learnt, as the files that an instructor goes on from.
import { stringify } from 'yaml';
import { printable } from '../../common/text.ts';
import { commentedProfile, type StarterFiles } from '../../lab/learning.ts';
import type { LearntGame } from './learn.ts';
import { BETWEEN_US, type FoundSignals } from './signals.ts';

export { learn } from './learn.ts';

/** `head` holds the fields that are not learnt, such as the sketch's path. */
export function gameFiles(
  { fields, habits, halt, open }: LearntGame,
  head: object,
  jsonSchema: object,
): StarterFiles {
  const { extends: base, ...learnt } = fields;
  const text = commentedProfile({ extends: base, ...head, ...learnt }, jsonSchema, [
    'Learnt by playing the sketch. Hold it against your assignment before you mark by it.',
    ...(halt ? [printable(halt)] : []),
    ...open.map((sentence) => `Not settled: ${sentence}`),
  ]);
  const offered = [
    '',
    '# The sketch also kept to these in every game, but a correct one written otherwise need not.',
    '# If your assignment asks for one, take its # away. One under timing: belongs with those above.',
    stringify(habits).trimEnd().replace(/^/gm, '# '),
    '',
  ];
  return { '': text + (Object.keys(habits).length > 0 ? offered.join('\n') : '') };
}

export function labFiles(
  { signals, console, lit, volts }: FoundSignals,
  head: object,
  name: string,
  jsonSchema: object,
): StarterFiles {
  const specFile = `${name.replace(/[^\w-]+/g, '-')}.spec.js`;
  const list = (names: string[]): string => `[${names.map((each) => `'${each}'`).join(', ')}]`;
  const ofKind = (kind: string): string =>
    list(Object.keys(signals).filter((each) => signals[each]?.kind === kind));
  const wait = `await board.wait('${BETWEEN_US / 1e6} s');`;
  const spec = `import { expect } from 'chai';
import { scenario } from 'simon-rig';

// This is only what the sketch was seen to do. Put your assignment's rules in its place.
describe('outputs', () => {
  const tried = scenario('each input is tried once', async (board) => {
    ${wait}
    for (const button of ${ofKind('button')}) {
      await board.press(button);
      ${wait}
    }
    for (const input of ${ofKind('analog')}) {
      await board.set(input, ${volts});
      ${wait}
      await board.set(input, 0);
    }
  });

  for (const output of ${list(lit)}) {
    it(\`\${output}: it comes on\`, () => {
      expect(tried.pulses(output), \`\${output} never came on.\`).to.not.have.lengthOf(0);
    });
  }
});
`;
  const fields = { ...head, signals, console, specs: [specFile] };
  const note =
    'These signals were found by running the sketch. Give them names, here and in the spec.';
  return { '': commentedProfile(fields, jsonSchema, [note]), [specFile]: spec };
}
