import { host } from '../common/host.ts';
import { counted } from '../common/text.ts';
import type { Check, Result } from '../judge/result.ts';
import type { TraceEvent } from '../trace/events.ts';
import { byTime } from '../trace/moment.ts';
import { eventsOf, type Trace } from '../trace/trace.ts';
import { hasEvidence, problemsOf } from './figures.ts';
import { type Lane, type Signals } from './signals.ts';

/** Untrusted text that belongs to a stretch of the run. */
export interface Caption {
  us: number;
  endUs: number;
  text: string;
}

/** What the page's script draws. Each list is in the order of time. */
export interface PageData {
  fromUs: number;
  toUs: number;
  lanes: Lane[];
  lines: Caption[];
  scenarios: Caption[];
  /** What explains a gap or a silence on the wires. */
  incidents: Caption[];
  checks: Check[];
  /** The id of the check to show first: one that the likeliest cause explains, if it can be. */
  opening?: string;
  /** Whether the rig failed, which makes the end of the run its most telling part. */
  cutShort: boolean;
}

function incidentOf(event: TraceEvent, toUs: number): Caption | [] {
  if (!('us' in event)) return [];
  const caption = (text: string, endUs = event.us): Caption => ({ us: event.us, endUs, text });
  switch (event.type) {
    case 'reset':
      return event.how === 'joined' ? [] : caption('reset');
    case 'loss':
      return caption(`${event.what} lost: ${event.reason}`, event.endUs ?? toUs);
    case 'chatter':
      return caption(`${counted(event.lines, 'line')} not stored`, event.endUs);
    case 'typed':
      return caption(`typed ${event.text}`, event.endUs);
    case 'mark':
      return caption(event.name ?? 'the sketch starts');
    case 'framing':
      return caption(counted(event.count, 'unreadable byte'));
    case 'unheard':
      return caption(`unheard on ${event.port}: ${event.text.trimEnd()}`);
    case 'delay':
      return caption(
        `delay(${event.ms})${event.library ? ` in ${event.library}` : ''}`,
        event.us + event.ms * 1000,
      );
    case 'halt':
      return caption(`sketch stopped: ${event.detail}`, toUs);
    case 'end':
      return event.error === undefined ? [] : caption('rig error');
    default:
      return [];
  }
}

/** Gzip in base64, which keeps a long run small and gives a sketch's text no way into the markup. */
export async function packPageData(
  result: Result,
  { events }: Trace,
  signals: Signals,
): Promise<string> {
  const { fromUs, toUs, lanes, lines } = signals;
  const problems = problemsOf(result).filter(hasEvidence);
  const explained = problems.find(({ id }) => result.causes[0]?.checks.includes(id));
  const data: PageData = {
    fromUs,
    toUs,
    lanes,
    lines: lines.map(({ us, endUs, text }) => ({ us, endUs, text: text.replace(/\r?\n$/, '') })),
    scenarios: eventsOf(events, 'caption')
      .sort(byTime)
      .map(({ us, title }, index, all) => ({ us, endUs: all[index + 1]?.us ?? toUs, text: title })),
    incidents: events.flatMap((event) => incidentOf(event, toUs)).sort(byTime),
    checks: result.checks,
    opening: (explained ?? problems[0])?.id,
    cutShort: result.verdict === 'error',
  };
  return (await host.gzip(JSON.stringify(data))).toString('base64');
}
