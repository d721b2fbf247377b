// Writes the published JSON Schema again, after a change to rig/profile/schema.ts.
import { writeFileSync } from 'node:fs';
import { packagePath } from '../rig/common/package.ts';
import { jsonSchema } from '../rig/cli/labs.ts';
import { SCHEMA_FILE } from '../rig/profile/starter.ts';

writeFileSync(
  packagePath('rig', 'profile', SCHEMA_FILE),
  `${JSON.stringify(jsonSchema(), null, 2)}\n`,
);
