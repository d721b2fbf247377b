// What may be amiss in a scenario's evidence, through no fault of the sketch.
import { counted } from '../common/text.ts';
import { partOf } from '../parts/parts.ts';
import { contactsOf, type Signal } from '../profile/signal.ts';
import { BOOTLOADER_SLACK_US } from '../trace/moment.ts';
import { eventsOf } from '../trace/trace.ts';
import { current } from './api.ts';
import type { Flaw } from './finding.ts';
import type { Run } from './run.ts';
import { restartsIn, type Stretch, type Take } from './take.ts';

/** TX falls as a reset begins, and a reset's time is its end. */
const RESET_US = 100_000;

const lost = (reason: string): Flaw => ({
  doubt: 'gap',
  message: `The rig lost evidence: ${reason.replace(/\.$/, '')}.`,
  spoilsPass: true,
});

/** On a bench whose wires may be loose, one that showed no life in the whole run. */
function deadWires({ trace, profile }: Run, { events }: Take, wire: Signal | 'console'): Flaw[] {
  const dead = (sign: string, fault: string): Flaw => ({
    doubt: 'dead-wire',
    message: `${sign}: either ${fault}, or its wire is loose.`,
  });
  const isProven = (kind: string, name?: string): boolean =>
    eventsOf(trace.events, 'wire-ok').some((ok) => ok.wire === kind && ok.signal === name);
  const pressed = new Set(eventsOf(events, 'button').map(({ signal }) => signal));
  const flaws = profile.signals
    .flatMap((signal) => [signal, ...contactsOf(signal)])
    .filter(({ name }) => pressed.has(name) && !isProven('button', name))
    .filter(({ name }) =>
      eventsOf(trace.events, 'pull-up').every(
        (test) => test.signal !== name || test.found === 'absent',
      ),
    )
    .map(({ label }) => dead(`The ${label} was never seen to rest high`, 'it has no pull-up'));
  if (wire === 'console') {
    const isHeard = eventsOf(trace.events, 'line').some(({ text }) => /\w\w/.test(text));
    if (!isHeard && !isProven('console'))
      flaws.push(dead('The console was silent', 'nothing is printed'));
  } else if (partOf(wire).isSensed && !isProven('output', wire.name)) {
    // An open wire reads low, so only a HIGH shows life.
    const wasHigh = eventsOf(trace.events, 'output').some(
      ({ signal, on }) => signal === wire.name && on === (wire.active === 'high'),
    );
    if (!wasHigh)
      flaws.push(dead(`The ${wire.label} never changed`, 'the sketch does not drive it'));
  }
  return flaws;
}

function gapsIn(run: Run, { take, fromUs, toUs }: Stretch, wire: Signal | 'console'): Flaw[] {
  const [name, what] = wire === 'console' ? [undefined, wire] : [wire.name, 'outputs'];
  const overlaps = ({ us, endUs = Infinity }: { us: number; endUs?: number }): boolean =>
    us <= toUs && endUs >= Math.max(fromUs, eventsOf(take.events, 'reset')[0]?.us ?? 0);
  const isOwn = ({ signal = name }: { signal?: string }): boolean => signal === name;
  // A press that was not played spoils all that follows it.
  const losses = eventsOf(run.trace.events, 'loss').filter((loss) =>
    loss.what === 'buttons'
      ? loss.us <= toUs && take.events.includes(loss)
      : loss.what === what && isOwn(loss) && overlaps(loss),
  );
  const flaws = [...losses, ...eventsOf(take.events, 'capped').filter(isOwn).filter(overlaps)].map(
    (gap): Flaw => ({
      ...lost(gap.reason),
      spoilsPass: !('atStart' in gap || 'onlyBursts' in gap),
    }),
  );
  if (wire === 'console') {
    const dropped = eventsOf(take.events, 'chatter').filter(overlaps);
    const count = counted(
      dropped.reduce((sum, { lines }) => sum + lines, 0),
      'line',
    );
    if (dropped.length > 0)
      flaws.push({ ...lost(`${count} of a flood went unstored`), spoilsPass: false });
    const heardUs =
      eventsOf(take.events, 'line').find(({ text }) => /\w\w/.test(text))?.us ?? Infinity;
    const bootUs = run.profile.board.bootloaderMs * 1000 + BOOTLOADER_SLACK_US;
    const isByRestart = (us: number): boolean =>
      restartsIn(take).some((restartUs) => us > restartUs - RESET_US && us < restartUs + bootUs);
    const garbled = eventsOf(take.events, 'framing').find(
      ({ us }) => us > heardUs && us <= toUs && !isByRestart(us),
    );
    if (garbled && !run.can('sound-wires')) flaws.push(lost('a byte was garbled'));
  } else if (
    eventsOf(take.events, 'flicker').some(
      (each) => isOwn(each) && overlaps(each) && each.offUs === undefined,
    )
  ) {
    const message = `The ${wire.label} changed faster than this bench can follow. Give the source with --sketch.`;
    flaws.push({ doubt: 'unplayable', message, spoilsPass: true });
  }
  return flaws;
}

/** A board's EEPROM holds whatever ran before, and a scenario starts with a blank one. */
function staleEeprom({ trace: { events }, profile }: Run): Flaw[] {
  const [source] = eventsOf(events, 'source-run');
  const isLikely = source
    ? eventsOf(source.events, 'eeprom').length > 0
    : profile.board.core !== 'mbed' && eventsOf(events, 'reset').some(({ isRestart }) => isRestart);
  const message = "This bench cannot blank the board's EEPROM. Give the source with --sketch.";
  return isLikely ? [{ doubt: 'unplayable', message, spoilsPass: source !== undefined }] : [];
}

/** Tells the running check of what may mislead it, as it reads this wire. */
export function noteFlaws(stretch: Stretch, wire: Signal | 'console'): void {
  const [run, { flaws }] = [current('run'), current('finding')];
  if (flaws.some(({ spoilsPass }) => spoilsPass)) return;
  flaws.push(...gapsIn(run, stretch, wire));
  if (!run.can('see-source')) flaws.push(...staleEeprom(run));
  if (!run.can('sound-wires')) flaws.push(...deadWires(run, stretch.take, wire));
}
