// node:assert, for a lab's specs. It is Node's own, but that each call counts as evidence.
import assert from 'node:assert';
import { countAssertion } from './suites.ts';

function counted<Target extends object>(target: Target): Target {
  return new Proxy(target, {
    apply(original, self, args) {
      countAssertion();
      return Reflect.apply(original as () => unknown, self, args);
    },
    get(original, name) {
      const member: unknown = Reflect.get(original, name);
      return typeof member === 'function' && /^[a-z]/.test(String(name)) ? counted(member) : member;
    },
  });
}

export const loose = counted(assert);
export const strict = counted(assert.strict);

/** A module that stands for `node:assert` or `node:assert/strict`. */
export function moduleFor(name: 'loose' | 'strict'): string {
  const source = [
    `import { ${name} as counted } from ${JSON.stringify(import.meta.url)};`,
    'export default counted;',
    `export const { ${Object.keys(assert).join(', ')} } = counted;`,
  ];
  return `data:text/javascript,${encodeURIComponent(source.join('\n'))}`;
}
