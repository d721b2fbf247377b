import { packagePath } from '../common/package.ts';

export const PROBE_IMAGE = packagePath('rig', 'probe', 'firmware', 'probe.hex');

/** How the image announces itself. A new major version is a change of protocol. */
export const FIRMWARE = { name: 'simon-rig-probe', major: 1, minor: 0 };
