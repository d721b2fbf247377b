import { expect } from 'chai';
import { parsers } from 'prettier/plugins/markdown';
import { stepSummary } from './step-summary.ts';
import { HOSTILE_TEXTS, resultOf, runSaying } from './testing/sample.ts';

/** The kinds of node that a Markdown parser finds, and the raw HTML, without the text. */
async function structureOf(markdown) {
  const outline = ({ type, value, children = [] }) => [
    type === 'html' ? value : type,
    ...children.filter((child) => child.type !== 'text').map(outline),
  ];
  return outline(await parsers.markdown.parse(markdown, {}));
}

describe('stepSummary', () => {
  it('leads with the verdict, the skipped checks and the cause, and folds the rest away', () => {
    expect(stepSummary(resultOf())).to.match(
      /^## ✗ Failed: sample\.ino.*Skipped:\*\* timeout\.later.*Likeliest cause.*\| playback\.on \|.*452\.0 ± 0\.1 ms.*<details>.*build\.compiles.*<\/details>.*simon-rig --seed 7/s,
    );
  });

  it("has the same structure whatever a sketch's text holds", async () => {
    const expected = await structureOf(stepSummary(runSaying('plain').result));
    for (const text of [...HOSTILE_TEXTS, '- item', '1. one', '---', '===', '    code', '> a']) {
      expect(await structureOf(stepSummary(runSaying(text).result)), text).to.deep.equal(expected);
    }
  });

  it("stays under GitHub's limit however long that text is", () => {
    const { result } = runSaying('\0'.repeat(1e6));
    const { length } = Buffer.from(stepSummary({ ...result, command: 'simon-rig' }));
    expect(length).to.be.below(2 ** 20);
  });
});
