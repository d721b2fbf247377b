// Follows every page of the manual, or those named, with the steps that are too long for `npm test`.
import { follow } from '../docs/testing/follow.ts';
import { PAGES } from '../docs/testing/pages.ts';
import { stepsOn } from '../docs/testing/steps.ts';
import { messageOf } from '../rig/common/errors.ts';
import { ensureSystemPackages } from './system-packages.ts';

ensureSystemPackages();
const named = process.argv.slice(2);
for (const page of named.length > 0 ? named : PAGES) {
  const steps = stepsOn(page);
  if (steps.length === 0) continue;
  try {
    await follow(steps);
    console.log(`ok    ${page}`);
  } catch (error) {
    console.log(`FAIL  ${page}\n${messageOf(error)}`);
    process.exitCode = 1;
  }
}
