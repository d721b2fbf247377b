// The workarounds that are worth trying for a game that failed.
import { consoleProposals, pinProposals, wiredSignals } from '../../judge/causes/proposals.ts';
import type { Workaround } from '../../judge/causes/workarounds.ts';
import { eventsOf } from '../../trace/trace.ts';
import { findOrders } from '../evidence/models.ts';
import { buttonName, ledName } from '../profile/profile.ts';
import { type Case, failed } from './case.ts';
import { lostGameLines } from './console.ts';
import { invertedLeds } from './pins.ts';

const MOST_ORDERS = 3;

export function proposalsFor(facts: Case): Workaround[] {
  const { profile, turns, rounds, source } = facts;
  const colours = [...profile.colours.keys()];
  const made = (
    cause: Workaround['cause'],
    check: string,
    signals: Workaround['signals'],
  ): Workaround => ({ type: 'workaround', cause, check, signals });
  const isHeard = rounds.some(({ play }) => play?.likeness === 'exact');
  const proposals = [
    ...(isHeard ? [] : consoleProposals(facts, lostGameLines(facts), 'startup.first-line')),
    // A sketch that shows no round has nothing behind its pins to be marked.
    ...(rounds.length > 0
      ? pinProposals(facts, { output: 'playback.flashes', button: 'startup.pull-ups' })
      : []),
  ];
  if (invertedLeds(facts)) {
    const check = profile.lines.ready ? 'startup.leds-off' : 'playback.one-led';
    proposals.push(
      made(
        'inverted-logic',
        check,
        colours.map((colour) => ({ name: ledName(colour), active: 'low' })),
      ),
    );
  }
  if (
    failed(facts, 'answers.right', 'answers.wrong') ||
    turns.some(({ outcome }) => outcome === 'unprompted')
  ) {
    const signals = wiredSignals(profile.signals, eventsOf(source, 'workaround'));
    const pinOf = (colour: number): number | undefined =>
      signals.find(({ name }) => name === buttonName(colour))?.pinNumber;
    for (const order of findOrders(turns, colours).slice(0, MOST_ORDERS)) {
      const moves = order.flatMap((taken, colour) =>
        taken === colour ? [] : { name: buttonName(taken), pinNumber: pinOf(colour) },
      );
      proposals.push(made('swapped-pins', 'answers.right', moves));
    }
    if (turns.some(({ outcome }) => outcome === 'unprompted')) {
      const high = colours.map((colour) => ({
        name: buttonName(colour),
        active: 'high' as const,
        pull: 'external' as const,
      }));
      proposals.push(made('inverted-logic', 'answers.right', high));
    }
  }
  return proposals;
}
