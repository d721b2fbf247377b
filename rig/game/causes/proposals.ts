// The workarounds that are worth trying for a game that failed.
import { consoleProposals, pinProposals, wiredSignals } from '../../judge/causes/proposals.ts';
import type { Workaround } from '../../judge/causes/workarounds.ts';
import { eventsOf } from '../../trace/trace.ts';
import { findOrders } from '../evidence/models.ts';
import { activeOf, buttonName, ledName } from '../profile/profile.ts';
import { type Case, failed } from './case.ts';
import { heardNoRound, LINE_CHECKS, lostGameLines } from './console.ts';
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
  // Without its lines, a game on the wrong pins shows no round at all.
  const isUnseen = rounds.length === 0 && !!failed(facts, 'startup.begins');
  const firstLine = LINE_CHECKS.find((id) => failed(facts, id));
  const lineCheck = profile.byLines ? 'startup.first-line' : (firstLine ?? 'startup.begins');
  const opposite = (name: string): 'high' | 'low' =>
    activeOf(profile, name) === 'high' ? 'low' : 'high';
  const proposals = [
    ...(heardNoRound(facts) ? consoleProposals(facts, lostGameLines(facts), lineCheck) : []),
    // A sketch that shows no round has nothing behind its pins to be marked.
    ...(rounds.length > 0 || isUnseen
      ? pinProposals(facts, { output: 'playback.flashes', button: 'startup.pull-ups' })
      : []),
  ];
  if (
    invertedLeds(facts) ||
    isUnseen ||
    (!profile.byLines && failed(facts, 'playback.one-led', 'playback.flashes', 'answers.right'))
  ) {
    const check = profile.lines.ready ? 'startup.leds-off' : 'playback.one-led';
    proposals.push(
      made(
        'inverted-logic',
        check,
        colours.map((colour) => ({ name: ledName(colour), active: opposite(ledName(colour)) })),
      ),
    );
  }
  if (
    isUnseen ||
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
    if (!profile.byLines || turns.some(({ outcome }) => outcome === 'unprompted')) {
      const inverted = colours.map((colour) => ({
        name: buttonName(colour),
        active: opposite(buttonName(colour)),
        pull: 'external' as const,
      }));
      proposals.push(made('inverted-logic', 'answers.right', inverted));
    }
  }
  return proposals;
}
