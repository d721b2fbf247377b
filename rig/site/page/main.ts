import './no-eval.ts';
import { messageOf } from '../../common/errors.ts';
import { byId } from '../../report/page/dom.ts';
import { MANIFEST } from '../platform/manifest.ts';
import { takeDrops } from './files.ts';
import { download, isolate } from './prepare.ts';
import { showProblem, showStatus } from './verdict.ts';
import { Workbench } from './workbench.ts';

const progress = byId('progress');

function showProgress(bytes: number, ofBytes: number): void {
  // The status is read aloud whenever it changes, so only the bar counts.
  if (progress.hidden)
    showStatus(
      `Getting the ${MANIFEST.lab.takesBinary ? 'rig' : 'compiler'} (${Math.round(ofBytes / 1e6)} MB), once only…`,
    );
  Object.assign(progress, { hidden: false, max: ofBytes, value: bytes });
}

async function start(): Promise<Workbench> {
  showStatus('Getting ready…');
  await isolate();
  if (!(await download(showProgress)))
    showProblem(
      'This browser has no room to keep the compiler, so the page will not work offline.',
    );
  const workbench = new Workbench();
  await workbench.start();
  return workbench;
}

const started = start().catch((error: unknown) => {
  showStatus('The page could not start.');
  showProblem(messageOf(error));
});
// A file that is dropped meanwhile waits, or the browser would leave the page to show it.
takeDrops(window, async (given) => (await started)?.take(given));
await started;
progress.hidden = true;
