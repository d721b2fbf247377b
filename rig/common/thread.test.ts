import { rejects } from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'chai';
import { scratch } from '../../testing/scratch.ts';
import { Thread } from './thread.ts';

const SCRIPT = `
  import { InputError } from '${import.meta.resolve('./errors.js')}';
  import { exchange, report, serve } from '${import.meta.resolve('./thread.js')}';
  let onRemark;
  serve((question) => {
    if (question === 'refuse') throw new InputError('No.');
    if (question === 'exit') process.exit(0);
    if (question === 'block') return exchange('blocked');
    if (question !== 'talk') return question;
    report('news');
    return new Promise((resolve) => (onRemark = resolve));
  }, { onRemark: (remark) => onRemark(remark) });`;

for (const [kind, limits] of Object.entries({ worker: {}, process: { v8Flags: [] } })) {
  describe(`a thread that is a ${kind}`, () => {
    let thread;
    beforeEach(() => {
      const script = join(scratch({ 'script.mjs': SCRIPT }), 'script.mjs');
      thread = new Thread('It', pathToFileURL(script), limits);
    });
    afterEach(() => thread.end());

    it('answers in turn, past a refusal, and talks on the way', async () => {
      const asked = [
        thread.ask('talk', (news) => thread.tell(`${news}!`)),
        thread.ask('refuse'),
        thread.ask(3),
      ];
      await rejects(asked[1], { name: 'InputError', message: 'No.' });
      expect([await asked[0], await asked[2]]).to.eql(['news!', 3]);
    });

    it('rejects every question once it has ended', async () => {
      const asked = [thread.ask('exit'), thread.ask(1)];
      await Promise.all(
        asked.map((answer) => rejects(answer, { name: 'RigError', message: /^It / })),
      );
      expect(thread.isLost).to.equal(true);
    });

    if (kind === 'worker') {
      it('takes a question while it is blocked, and the next by its event loop again', async () => {
        const asked = ['block', { untilUs: Infinity }, 'block', 1, 2].map((each) =>
          thread.ask(each),
        );
        expect(await Promise.all(asked)).to.eql([
          'blocked',
          { untilUs: Infinity },
          'blocked',
          1,
          2,
        ]);
      });
    }
  });
}
