// `node scripts/launch.js FILE.ts ARGS`: sets the checkout up, then runs one of its programs.
import { onNewNode } from '../rig/common/new-node.js';

onNewNode(() => import('./set-up.js'));
