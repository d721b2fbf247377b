import { join } from 'node:path';
import { loadProfile } from '../rig/cli/labs.ts';
import { scratch } from './scratch.ts';

/** A lab with no game. `sketch` and `spec` are the texts of its reference sketch and its one spec file. */
export function labOf(
  signals: object,
  { sketch, spec, ...fields }: { sketch?: string; spec?: string; [field: string]: unknown } = {},
) {
  const files = { ...(sketch && { 'lab.ino': sketch }), ...(spec && { 'lab.spec.js': spec }) };
  const profile = {
    ...{ format: 2, title: 'A lab', board: 'nano33ble', signals, ...fields },
    ...(sketch && { sketch: 'lab.ino' }),
    ...(spec && { specs: ['lab.spec.js'] }),
  };
  return loadProfile(join(scratch({ ...files, 'lab.yaml': JSON.stringify(profile) }), 'lab.yaml'));
}
