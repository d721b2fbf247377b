import { Random } from '../../common/random.ts';
import { ProbeConsole } from '../../bench/probe-console.ts';
import { byteUsAt } from '../../simulator/wires.ts';
import type { EventOf } from '../../trace/events.ts';
import { FIRST_SENSE_CHANNEL as A0 } from '../channels.ts';
import { BareProbe } from './bare-probe.ts';

const CONSOLE = A0 + 5;
const LEDS = [A0, A0 + 1, A0 + 2];
const UNUSED = [A0 + 3, A0 + 4, 5, 6, 8, 12];
const BAUD = 115_200;
const LINES_AT_A_TIME = 20;

export interface StressOptions {
  lines: number;
  /** How much longer than it should be the board's bit is, as a fraction. */
  bitError: number;
  seed: number;
}

function someLine(random: Random): string {
  const number = random.between(1, 99);
  const noise = Array.from({ length: random.between(1, 12) }, () => random.between(0x20, 0x7e));
  const texts = [
    `PLAY ${number}`,
    'YOUR TURN',
    `ROUND ${number} OK`,
    String.fromCharCode(...noise),
  ];
  return `${texts[random.between(0, texts.length - 1)]}\r\n`;
}

/**
 * Sends the probe lines, half of them back to back, while bounce plays, the host sends, unused pins
 * chatter, and an LED changes during each line's last byte and again just before the next line.
 */
export async function stressConsole({ lines, bitError, seed }: StressOptions) {
  const random = new Random(seed);
  const bare = new BareProbe();
  const baud = BAUD / (1 + bitError);
  bare.setLevel(CONSOLE, true, 0);
  const { probe, eventsOf } = await bare.connect();
  const heard: EventOf<'line'>[] = [];
  new ProbeConsole(probe, BAUD, (event) => event.type === 'line' && heard.push(event));
  await probe.listen(CONSOLE, BAUD);
  await probe.watch(LEDS);

  const sent: { text: string; us: number }[] = [];
  const edgesUs: number[] = [];
  const lit = new Set<number>();
  const toggle = (pin: number, us: number) => {
    if (!lit.delete(pin)) lit.add(pin);
    bare.setLevel(pin, lit.has(pin), us);
    edgesUs.push(us);
  };
  let [us, bounceUs] = [bare.nowUs() + 20_000, 0];
  while (sent.length < lines) {
    const startUs = us;
    for (let count = 0; count < LINES_AT_A_TIME && sent.length < lines; count++) {
      const text = someLine(random);
      sent.push({ text, us });
      bare.print(CONSOLE, Buffer.from(text), us, baud);
      us += text.length * byteUsAt(baud);
      toggle(LEDS[count % 2] ?? A0, us - random.next() * byteUsAt(baud));
      if (random.next() < 0.5) continue;
      us += 100 + random.next() * 400;
      toggle(A0 + 2, us - random.next() * 5);
    }
    for (let at = startUs; at < us; at += random.between(2, 40)) {
      bare.setLevel(UNUSED[random.between(0, UNUSED.length - 1)] ?? 0, random.next() < 0.5, at);
    }
    bounceUs = Math.max(bounceUs, probe.earliestUs());
    while (bounceUs < bare.probeUs(us)) {
      const waveformUs = Array.from({ length: 24 }, () => (bounceUs += random.between(50, 900)));
      probe.play(random.between(2, 4), waveformUs);
      bounceUs += 15_000;
    }
    await bare.sleep(us - bare.nowUs() - 20_000);
  }
  await probe.until(Math.max(bare.probeUs(us), bounceUs) + 1000);
  await probe.close();

  const errorsOf = (stamps: { us: number; errorUs?: number }[], trueUs: number[]) =>
    stamps.map(({ us, errorUs = 0 }, index) => {
      const offUs = Math.abs(us - bare.probeUs(trueUs[index] ?? Infinity));
      return { offUs, outside: offUs > errorUs };
    });
  const unheard = new Map<string, number>();
  for (const { text } of sent) unheard.set(text, (unheard.get(text) ?? 0) + 1);
  for (const { text } of heard) unheard.set(text, (unheard.get(text) ?? 0) - 1);
  const errors = [
    ...errorsOf(eventsOf('edge'), edgesUs),
    ...errorsOf(
      heard,
      sent.map(({ us }) => us),
    ),
  ];
  return {
    wrongLines: [...unheard.values()].reduce((sum, count) => sum + Math.max(0, count), 0),
    missedEdges: edgesUs.length - eventsOf('edge').length,
    losses: eventsOf('lost').length + eventsOf('unplayed').length,
    outsideBounds: errors.filter(({ outside }) => outside).length,
    bounceEdges: eventsOf('played').length,
    worstStampUs: errors.reduce((worst, { offUs }) => Math.max(worst, offUs), 0),
  };
}
