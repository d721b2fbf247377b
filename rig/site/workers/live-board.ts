// Runs a built sketch in real time, for a person to play.
import type { Reply, Request, Stimulus } from '../../bench/virtual-board.ts';
import { VirtualThread } from '../../bench/virtual-thread.ts';
import { hex } from '../../parts/fields.ts';
import type { Profile } from '../../profile/profile.ts';
import type { Program } from '../../simulator/program.ts';
import type { EventOf, TraceEvent } from '../../trace/events.ts';
import { changeIn, settingOf } from '../../trace/values.ts';
import type { LiveFrame, Touch } from '../messages.ts';

const FRAME_MS = 16;
/** A sketch that is slow to simulate, or a tab that slept, falls behind and does not race. */
const LONGEST_STEP_US = 100_000;
/** A key or a screen reader's click may be briefer than any finger, and than a debounce time. */
const SHORTEST_LEVEL_US = 60_000;
const MOST_LINES = 50;

/** Why the console cannot hear a port that the sketch opens. */
function remarkOnPort(
  begin: EventOf<'serial-begin'>,
  { console, board }: Profile,
): string | undefined {
  const { port, tx } = board.uart;
  if (begin.port !== port || console?.port !== port) return undefined;
  if (begin.onOtherPins) return `The sketch opens ${port} on another pin than ${tx}.`;
  if (begin.baud === console.baud) return undefined;
  return `The sketch opens ${port} at ${begin.baud} baud, and the console runs at ${console.baud}.`;
}

function remarkOn(event: TraceEvent): string | undefined {
  const place = 'line' in event && event.line ? ` (${event.file}:${event.line})` : '';
  if (event.type === 'halt') return `The sketch stopped: ${event.detail}${place}.`;
  if (event.type === 'port-wait') return `The sketch is waiting for ${event.port}${place}.`;
  if (event.type === 'unheard') return `The console cannot hear what is printed on ${event.port}.`;
  if (event.type === 'lacking') return `The sketch asks for ${event.what}, which this board lacks.`;
  if (event.type === 'i2c' && !event.signal)
    return `No device answers at ${hex(event.address)} on I2C${place}.`;
  return event.type === 'capped'
    ? `${event.signal} is no longer shown: ${event.reason}.`
    : undefined;
}

/** `port` lasts from frame to frame, since a line is missed long after the port was opened. */
function frameOf({ events, nowUs }: Reply, profile: Profile, port: { fault?: string }): LiveFrame {
  const frame: LiveFrame = { us: nowUs, outputs: {}, lines: [] };
  for (const event of JSON.parse(events) as TraceEvent[]) {
    if (event.type === 'output' || event.type === 'value')
      frame.outputs[event.signal] = changeIn(event)?.value;
    if (event.type === 'line') frame.lines.push(event.text.trimEnd());
    if (event.type === 'serial-begin') port.fault = remarkOnPort(event, profile) ?? port.fault;
    const isOfPort = event.type === 'serial-begin' || event.type === 'unheard';
    frame.remark = (isOfPort ? port.fault : undefined) ?? remarkOn(event) ?? frame.remark;
  }
  return { ...frame, lines: frame.lines.slice(-MOST_LINES) };
}

export class LiveBoard {
  readonly #touches: Touch[] = [];
  readonly #lastEdgeUs = new Map<string, number>();
  #isEnded = false;

  touch(touch: Touch): void {
    this.#touches.push(touch);
  }

  end(): void {
    this.#isEnded = true;
  }

  /** Resolves once it has been ended. */
  async run(program: Program, profile: Profile, show: (frame: LiveFrame) => void): Promise<void> {
    const thread = VirtualThread.take();
    const port = {};
    const ask = async (request: Request): Promise<number> => {
      const frame = frameOf(await thread.ask(request), profile, port);
      show(frame);
      return frame.us;
    };
    const seed = Math.floor(Math.random() * 2 ** 31);
    await thread.ask({ program, seed, signals: profile.signals, console: profile.console });
    let nowUs = await ask({ do: 'reset' });
    for (let lastMs = performance.now(); !this.#isEnded;) {
      await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
      const stepUs = Math.round((performance.now() - lastMs) * 1000);
      lastMs += stepUs / 1000;
      const untilUs = nowUs + Math.min(stepUs, LONGEST_STEP_US);
      nowUs = await ask({
        do: 'advance',
        untilUs,
        heed: 'nothing',
        stimuli: this.#due(nowUs, profile),
      });
    }
    await thread.ask({ do: 'close' });
    thread.putBack();
  }

  #due(us: number, { signals }: Profile): Stimulus[] {
    const stimuli: Stimulus[] = [];
    for (let touch: Touch | undefined; (touch = this.#touches[0]); this.#touches.shift()) {
      if ('text' in touch) {
        stimuli.push({ type: 'typed', us, endUs: us, text: touch.text });
        continue;
      }
      const { signal: name, value } = touch;
      const signal = signals.find((each) => each.name === name);
      if (signal?.kind === 'button') {
        if (us - (this.#lastEdgeUs.get(name) ?? -Infinity) < SHORTEST_LEVEL_US) break;
        this.#lastEdgeUs.set(name, us);
        stimuli.push({ type: 'button', us, signal: name, pressed: value === true });
      } else if (signal) stimuli.push(settingOf(signal, us, value));
    }
    return stimuli;
  }
}
