import type { Core } from '../cores.ts';
import type { Diagnostic } from './diagnostics.ts';

const MISSING_HEADER = /^'(.+)' file not found/;
const MISSING_NAME =
  /^(?:use of undeclared identifier|unknown type name|no template named|no member named|undefined symbol:) '?(\w+)/;
const MACHINE_CODE = /\basm\b|inline assembly|invalid instruction|invalid operand for instruction/;

/**
 * What a failed build needed that the board may well have and the simulator lacks. Any header
 * counts, since a library that the student has installed looks just like a file that is missing.
 */
export function missingFor(errors: readonly Diagnostic[], core: Core): string[] {
  const missing = errors.flatMap(({ message }) => {
    const name = MISSING_NAME.exec(message)?.[1];
    if (name !== undefined) return core.unsimulatedNames.test(name) ? [name] : [];
    if (MACHINE_CODE.test(message)) return ['inline assembly'];
    return MISSING_HEADER.exec(message)?.[1] ?? [];
  });
  return [...new Set(missing)];
}
