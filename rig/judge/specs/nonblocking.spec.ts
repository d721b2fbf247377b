import { expect } from 'chai';
import { inMs } from '../../common/text.ts';
import { at, conclude, dependsOn, onlyIf, record, stop } from '../../spec/api.ts';
import { eventsOf } from '../../trace/trace.ts';
import { delayCall, halted, inSource } from '../phrases.ts';
import { judgedRun, needsSource } from '../reading.ts';

/** That something never happened is shown only by a whole run in which the sketch did its work. */
function needsWholeRun(): void {
  const { end, reading } = judgedRun();
  if (!end || end.error || !reading.hasWorked)
    stop('unseen', 'The run did not show the sketch at its work.');
}

function onlyIfFaultsCount(): void {
  const { nonblocking, lab } = judgedRun().profile;
  onlyIf(nonblocking ?? lab.alwaysChecksHealth);
}

describe('nonblocking', () => {
  it('no-delay: delay() is never executed', () => {
    const {
      profile,
      reading: { events },
    } = judgedRun();
    onlyIf(profile.nonblocking);
    needsSource('whether delay() is called');
    const call = eventsOf(events, 'delay').find(({ library }) => library === undefined);
    if (call) at(call.us, call.us + call.ms * 1000, 'incidents');
    expect(
      call,
      `The sketch calls ${call && delayCall(call)}; compare millis() with a stored time instead.`,
    ).to.equal(undefined);
    needsWholeRun();
    conclude('It was not called.');
  });

  it('keeps-running: the sketch never hangs, crashes or exits', () => {
    const { events, hasStarted } = judgedRun().reading;
    onlyIfFaultsCount();
    needsSource('why it stops');
    const halt = eventsOf(events, 'halt').find(
      ({ reason }) => reason !== 'unsupported' && hasStarted,
    );
    if (halt) at(halt.us, halt.us, 'incidents');
    expect(halt, halt && halted(halt)).to.equal(undefined);
    needsWholeRun();
    conclude('It ran to the end of the plan.');
  });

  it('in-bounds: the sketch never writes past an array, nor reads what it never set', () => {
    const { events } = judgedRun().reading;
    onlyIfFaultsCount();
    onlyIf(judgedRun().profile.board.checksBounds);
    needsSource('where it writes');
    const overrun = eventsOf(events, 'overrun').find(({ write }) => write !== false);
    if (overrun) at(overrun.us, overrun.us, 'incidents');
    const sentence = `The sketch went past an array${inSource(overrun ?? {})} (${overrun?.detail}). On the board that overwrites other variables.`;
    expect(overrun, sentence).to.equal(undefined);
    const [unset] = eventsOf(events, 'unset-read');
    if (unset) at(unset.us, unset.us, 'incidents');
    const junk = `The sketch read memory that it never set${inSource(unset ?? {})}. On the board that holds junk.`;
    expect(unset, junk).to.equal(undefined);
    needsWholeRun();
    conclude('It stayed within its arrays.');
  });

  it('short-passes: no pass of loop() takes long', () => {
    const {
      profile,
      reading: { events },
    } = judgedRun();
    const maxUs = profile.nonblocking?.longestPassUs;
    onlyIf(maxUs);
    dependsOn('nonblocking.no-delay', 'nonblocking.keeps-running');
    needsSource('how long loop() takes');
    if (eventsOf(events, 'setup-done').some(({ hasOwnMain }) => hasOwnMain))
      stop(
        'undecided',
        'The sketch has a main() of its own, so it has no passes of loop() to time.',
      );
    for (const { us, durationUs } of eventsOf(events, 'long-pass')) {
      record(
        'One pass of loop() took',
        { us: durationUs, errorUs: 0 },
        { maxUs },
        { fromUs: us, toUs: us + durationUs },
      );
    }
    needsWholeRun();
    expect(
      eventsOf(events, 'setup-done'),
      'setup() never returned, so loop() never ran.',
    ).to.have.length.above(0);
    conclude(`Every pass took ${inMs(maxUs, 0)} or less.`);
  });
});
