import { expect } from 'chai';
import { listed, printable } from '../rig/common/text.ts';
import { needsSource } from '../rig/judge/expectations.ts';
import { halted, inSource } from '../rig/judge/phrases.ts';
import { conclude, evidence, seen, stop } from '../rig/judge/spec-api.ts';
import { eventsOf } from '../rig/trace/trace.ts';

describe('build', () => {
  it('compiles: the sketch builds for its board', () => {
    const { events, profile } = evidence();
    const builds = eventsOf(events, 'build');
    if (builds.length === 0) needsSource('whether its sketch builds');

    for (const { status, diagnostics, missing = [] } of seen(builds, 'build')) {
      if (status === 'unsupported') {
        const lacking = printable(listed(missing));
        stop(
          'undecided',
          `The sketch needs ${lacking}, which the rig does not have. A person must test it on a board.`,
        );
      }
      const error = diagnostics.find(({ severity }) => severity === 'error');
      const reason = `${inSource(error ?? {})}: ${error?.message.replace(/[.?]$/, '') ?? 'no reason was given'}`;
      expect(status, `The build failed${reason}.`).to.equal('built');
    }
    const gap = eventsOf(events, 'halt').find(({ reason }) => reason === 'unsupported');
    if (gap) stop('undecided', printable(`${halted(gap)} A person must test it on a board.`));
    conclude(`It builds for the ${profile.board.name}.`);
  });
});
