import { counted } from '../common/text.ts';
import { eventsOf, type Trace } from '../trace/trace.ts';

/** The errors of a failed build as a compiler prints them, and a count of those past `most`. */
export function buildErrors({ events }: Trace, most: number): string[] {
  const errors = eventsOf(events, 'build')
    .flatMap(({ diagnostics }) => diagnostics)
    .filter(({ severity }) => severity === 'error')
    .map(({ file, line, message }) => {
      const place = [file, line].filter((part) => part !== undefined).join(':');
      return `${place && `${place}: `}error: ${message}`;
    });
  const rest = errors.splice(most);
  return rest.length > 0 ? [...errors, `and ${counted(rest.length, 'more error')}`] : errors;
}
