// The worker that checks sketches on the page that `site` writes.
import { serveChecks } from '../site/workers/checker.ts';
import { profileIn } from './labs.ts';

serveChecks(profileIn);
