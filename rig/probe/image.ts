import { packagePath } from '../common/package.ts';

/** The Uno's firmware, and the sketch that every other probe runs. */
export const PROBE_IMAGE = packagePath('rig', 'probe', 'firmware', 'probe.hex');
export const PROBE_SKETCH = packagePath('rig', 'probe', 'portable');

/**
 * How the image announces itself. The sketch adds a hyphen and its model's id to the name. A new
 * major version is a change of protocol.
 */
export const FIRMWARE = { name: 'simon-rig-probe', major: 1, minor: 1 };
