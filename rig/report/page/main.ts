import { printable } from '../../common/text.ts';
import type { Check } from '../../judge/result.ts';
import { decisive, figures, SYMBOLS } from '../figures.ts';
import type { PageData } from '../page-data.ts';
import { addControls } from './controls.ts';
import { byId, element } from './dom.ts';
import type { ShownCheck } from './draw-evidence.ts';
import { marginPlots } from './margins.ts';
import { Timeline } from './timeline.ts';

/** With nothing to point at, the timeline opens on enough of a run to hold a few rounds. */
const OPENING_US = 8e6;

async function unpack(base64: string): Promise<PageData> {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(json).json();
}

const data = await unpack(byId('run').getAttribute('value') ?? '');
const timeline = new Timeline(data);
const { checks } = timeline.data;

const choiceOf = (check: Check): ShownCheck => ({ check, measurement: decisive(check) });
const buttonOf = ({ id }: Check): HTMLElement | null | undefined =>
  document.getElementById(id)?.querySelector('button');

function show(choice: ShownCheck): void {
  const { check, measurement } = choice;
  const { status } = measurement ?? check;
  for (const each of checks) buttonOf(each)?.setAttribute('aria-pressed', String(each === check));
  byId('shown').replaceChildren(
    element('b', { class: status }, `${SYMBOLS[status]} `),
    printable(measurement ? `${measurement.label} ${figures(measurement)}` : check.message),
  );
  const { measurements } = check;
  byId('stepper').hidden = measurements.length < (measurement ? 2 : 1);
  const position = measurement ? measurements.indexOf(measurement) + 1 : 0;
  byId('position').textContent = `${position} of ${measurements.length}`;
  byId('back').hidden = false;
  timeline.choose(choice);
}

function reveal(choice: ShownCheck): void {
  show(choice);
  byId('timeline').scrollIntoView({ block: 'nearest' });
  byId('lanes').focus({ preventScroll: true });
}

function backToCheck(): void {
  const button = timeline.choice && buttonOf(timeline.choice.check);
  button?.closest('details')?.setAttribute('open', '');
  button?.focus();
}

function step(by: 1 | -1): void {
  if (!timeline.choice) return;
  const { check, measurement } = timeline.choice;
  const index = check.measurements.findIndex((each) => each === measurement);
  show({ check, measurement: check.measurements.at((index + by) % check.measurements.length) });
}

function showOpening(): void {
  const linked = checks.find(({ id }) => `#${encodeURIComponent(id)}` === location.hash);
  const first = linked ?? checks.find(({ id }) => id === data.opening);
  if (first) return show(choiceOf(first));
  const spanUs = Math.min(OPENING_US, data.toUs - data.fromUs);
  const fromUs = data.cutShort ? data.toUs - spanUs : data.fromUs;
  timeline.view.show(fromUs, fromUs + spanUs, data.cutShort ? 0.12 : 0.01);
  timeline.draw();
}

for (const check of checks) {
  buttonOf(check)
    ?.closest('li')
    ?.addEventListener('click', () => reveal(choiceOf(check)));
}
byId('back').addEventListener('click', backToCheck);
byId('previous').addEventListener('click', () => step(-1));
byId('next').addEventListener('click', () => step(1));
addEventListener('hashchange', showOpening);
addControls(timeline);
document.getElementById('margins')?.append(...marginPlots(data, reveal));
showOpening();
