// This file, and those that call it, are written so that Node 12 can read them.
import { createRequire } from 'module';

const RIG_ERROR = 3;

/** Whether a version is in a range such as `^20.19 || >=22.12`. */
export function isWithin(version, range) {
  const [major, minor] = version.split('.').map(Number);
  return range.split('||').some((part) => {
    const [least, leastMinor] = part.match(/\d+/g).map(Number);
    return major === least ? minor >= leastMinor : part.includes('>=') && major > least;
  });
}

/** Calls `load`, which imports a program that an old Node could not even parse. */
export function onNewNode(load) {
  const { engines } = createRequire(import.meta.url)('simon-rig/package.json');
  const { node } = process.versions;
  if (!isWithin(node, engines.node)) {
    const [older, newer] = engines.node.match(/[\d.]+/g);
    console.error(
      `simon-rig: Node ${node} is too old: install ${older}, or ${newer} or later, from https://nodejs.org.`,
    );
    process.exit(RIG_ERROR);
  }
  // A program that is left waiting for nothing must not end as if it had passed.
  const unfinished = () => (process.exitCode = RIG_ERROR);
  process.once('beforeExit', unfinished);
  load().then(() => process.off('beforeExit', unfinished));
}
