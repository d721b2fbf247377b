import { expect } from 'chai';
import { listed, printable } from '../../common/text.ts';
import { atLeastOne, conclude, stop } from '../../spec/api.ts';
import { eventsOf } from '../../trace/trace.ts';
import { halted, inSource } from '../phrases.ts';
import { judgedRun, needsSource } from '../reading.ts';

describe('build', () => {
  it('compiles: the sketch builds for its board', () => {
    const {
      reading: { events },
      profile,
    } = judgedRun();
    const builds = eventsOf(events, 'build');
    if (builds.length === 0) needsSource('whether its sketch builds');

    for (const { status, diagnostics, missing = [], hint } of atLeastOne(builds, 'build')) {
      const help = hint && printable(hint);
      if (status === 'unsupported') {
        const lacking = printable(listed(missing));
        stop(
          'unsupported',
          `The sketch needs ${lacking}, which the rig does not have. ${help ?? 'A person must test it on a board.'}`,
        );
      }
      const error = diagnostics.find(({ severity }) => severity === 'error');
      const reason = `${inSource(error ?? {})}: ${error?.message.replace(/[.?]$/, '') ?? 'no reason was given'}`;
      expect(status, `The build failed${reason}.${help ? ` ${help}` : ''}`).to.equal('built');
    }
    const gap = eventsOf(events, 'halt').find(({ reason }) => reason === 'unsupported');
    if (gap) stop('unsupported', printable(`${halted(gap)} A person must test it on a board.`));
    conclude(`It builds for the ${profile.board.name}.`);
  });
});
