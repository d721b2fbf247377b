// Writes the reference of commands again, after a change to a command or its options.
import { writeFileSync } from 'node:fs';
import { packagePath } from '../rig/common/package.ts';
import { commandReference, REFERENCE_PAGE } from './command-reference.ts';

writeFileSync(packagePath(REFERENCE_PAGE), await commandReference());
