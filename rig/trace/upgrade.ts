// Format 1 told its signals by number. Their names are those of its results' lanes.
import { ABILITIES } from './abilities.ts';
import { TRACE_FORMAT } from './trace.ts';

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' ? { ...value } : {});

/** Format 2 lacks only some events. */
export function upgradeHeader(header: Fields): Fields {
  if (header.format !== 1)
    return header.format === 2 ? { ...header, format: TRACE_FORMAT } : header;
  const bench = fieldsOf(header.bench);
  const can = bench.kind === 'virtual' ? ABILITIES : [];
  return { ...header, format: TRACE_FORMAT, bench: { ...bench, can } };
}

export function upgradeEvent(record: unknown): unknown {
  const { colour, ...event } = fieldsOf(record);
  const isOutput = [event.type, event.wire].includes('led') || event.what === 'leds';
  if (colour !== undefined) event.signal = `${isOutput ? 'led' : 'button'}${colour as number}`;
  switch (event.type) {
    case 'led':
      return { ...event, type: 'output' };
    case 'loss':
      return isOutput ? { ...event, what: 'outputs' } : event;
    case 'wire-ok':
      return isOutput ? { ...event, wire: 'output' } : event;
    case 'scenario':
      return { ...event, type: 'caption' };
    case 'chatter':
      return { ...event, knownLines: event.gameLines };
    case 'source-run':
      return Array.isArray(event.events)
        ? { ...event, events: event.events.map(upgradeEvent) }
        : event;
    default:
      return event;
  }
}
