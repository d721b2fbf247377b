// A student who does things at random, beside a model of what the page must then hold.
import { expect } from 'chai';
import fc from 'fast-check';
import { answer, drop, goBack, outcome, sees, versions, visit, withControl } from './visit.ts';

const DEEDS = ['edit', 'edit', 'check', 'drop a tab', 'drop a sketch', 'reload', 'other tab'];

/** `files` are those that the page has now, as `downloaded` gives them. */
export async function wander({ page, newTab, url, downloaded, steps, files }) {
  const tabs = [page];
  const checked = [];
  const settle = async () => {
    await outcome(page);
    checked.push(files);
  };
  const pathOf = (ending) => Object.keys(files).find((path) => path.endsWith(ending));
  const deeds = {
    async edit(mark) {
      await page.click('#tabs button');
      await page.focus('.cm-content');
      await withControl(page, 'Home');
      await page.keyboard.sendCharacter(mark);
      files = { ...files, [pathOf('.ino')]: mark + files[pathOf('.ino')] };
    },
    check: () => page.click('#check').then(settle),
    async 'drop a tab'(mark) {
      await drop(page, { 'pins.h': mark });
      await sees(page, '.cm-content', mark);
      files = { ...files, [pathOf('pins.h')]: mark };
      await settle();
    },
    async 'drop a sketch'(mark, name) {
      const text = `${mark}\nvoid setup() {}\nvoid loop() {}`;
      await drop(page, { [`${name}.ino`]: text, 'pins.h': '//', 'notes.md': mark });
      await answer(page, 'Replace');
      await sees(page, '#tabs', `${name}.ino`);
      files = {
        [`${name}/${name}.ino`]: text,
        [`${name}/pins.h`]: '//',
        [`${name}/notes.md`]: mark,
      };
      await settle();
    },
    reload: () => visit(page, url),
    async 'other tab'() {
      if (tabs.length < 2) await visit((tabs[1] = await newTab()), url);
      page = tabs[1 - tabs.indexOf(page)];
      await page.bringToFront();
    },
  };
  const done = [];
  for (let step = 0; step < steps; step++) {
    // Each deed comes once in every few steps, so that a short walk has them all.
    if (step % DEEDS.length === 0)
      done.push(
        ...fc.sample(fc.shuffledSubarray(DEEDS, { minLength: DEEDS.length }), {
          seed: steps + step,
          numRuns: 1,
        })[0],
      );
    await deeds[done[step]](`/*${step}*/`, `sketch${step}`);
    expect(await downloaded(page), done.slice(0, step + 1).join()).to.eql(files);
  }

  const back = [];
  const { length } = await versions(page);
  await page.keyboard.press('Escape');
  // From the oldest up, since going back may put one more on top.
  for (let fromEnd = 1; fromEnd <= length; fromEnd++) {
    const rows = await versions(page);
    const row = rows.at(-fromEnd);
    if (row.includes('in the editor')) await page.keyboard.press('Escape');
    else await goBack(page, rows.length - fromEnd);
    if (/PASS|FAIL/.test(row)) back.push(await downloaded(page));
  }
  expect(checked).to.have.length.above(steps / 4);
  expect(back).to.deep.include.members(checked);
  await tabs[1]?.close();
}
