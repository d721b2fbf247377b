import { expect } from 'chai';
import { inMs } from '../rig/common/text.ts';
import { needsSource } from '../rig/judge/expectations.ts';
import { halted, inSource } from '../rig/judge/phrases.ts';
import { at, conclude, dependsOn, evidence, onlyIf, record, seen } from '../rig/judge/spec-api.ts';
import { eventsOf } from '../rig/trace/trace.ts';

/** That something never happened is shown only by a whole run in which the game was played. */
function needsWholeGame(): void {
  const { end, turns } = evidence();
  seen(end && !end.error ? turns.filter(({ ending }) => ending) : [], 'whole game');
}

describe('nonblocking', () => {
  it('no-delay: delay() is never executed', () => {
    const { profile, events } = evidence();
    onlyIf(profile.nonblocking);
    needsSource('whether delay() is called');
    const [call] = eventsOf(events, 'delay');
    if (call) at(call.us, call.us + call.ms * 1000, 'incidents');
    expect(
      call,
      `The sketch calls delay(${call?.ms})${inSource(call ?? {})}; compare millis() with a stored time instead.`,
    ).to.equal(undefined);
    needsWholeGame();
    conclude('It was not called.');
  });

  it('keeps-running: the sketch never hangs, crashes or exits', () => {
    const { profile, events, startups } = evidence();
    onlyIf(profile.nonblocking);
    needsSource('why it stops');
    const hasStarted =
      eventsOf(events, 'setup-done').length > 0 || startups.some(({ line }) => line);
    const halt = eventsOf(events, 'halt').find(
      ({ reason }) => reason !== 'unsupported' && hasStarted,
    );
    if (halt) at(halt.us, halt.us, 'incidents');
    expect(halt, halt && halted(halt)).to.equal(undefined);
    needsWholeGame();
    conclude('It ran to the end of the plan.');
  });

  it('in-bounds: the sketch never writes past the end of an array', () => {
    const { profile, events } = evidence();
    onlyIf(profile.nonblocking);
    needsSource('where it writes');
    // Where the overrun has already broken the game, it is the cause of that, and no second fault.
    dependsOn(
      'startup',
      'rounds',
      'playback',
      'answers',
      'debounce',
      'timeout',
      'restart',
      'nonblocking.keeps-running',
    );
    const overrun = eventsOf(events, 'overrun').find(({ write }) => write !== false);
    if (overrun) at(overrun.us, overrun.us, 'incidents');
    const sentence = `The sketch went past an array${inSource(overrun ?? {})} (${overrun?.detail}). On the board that overwrites other variables.`;
    expect(overrun, sentence).to.equal(undefined);
    needsWholeGame();
    conclude('It stayed within its arrays.');
  });

  it('short-passes: no pass of loop() takes long', () => {
    const { profile, events } = evidence();
    const maxUs = profile.nonblocking?.longestPassUs;
    onlyIf(maxUs);
    needsSource('how long loop() takes');
    dependsOn('nonblocking.no-delay', 'nonblocking.keeps-running');
    for (const { us, durationUs } of eventsOf(events, 'long-pass')) {
      record(
        'One pass of loop() took',
        { us: durationUs, errorUs: 0 },
        { maxUs },
        { fromUs: us, toUs: us + durationUs },
      );
    }
    needsWholeGame();
    expect(
      eventsOf(events, 'setup-done'),
      'setup() never returned, so loop() never ran.',
    ).to.have.length.above(0);
    conclude(`Every pass took ${inMs(maxUs, 0)} or less.`);
  });
});
