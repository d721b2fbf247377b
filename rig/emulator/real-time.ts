// The process that socat starts, with the master ends of its two pseudo-terminals. It never turns
// its event loop, because a running sketch blocks.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize } from 'node:v8';
import { messageOf } from '../common/errors.ts';
import { Emulation, type BenchPort } from './emulation.ts';
import { Pty } from './pty.ts';
import { FDS, type EmulatorJob, JOB_FILE, type EmulatorReport, tidyUp } from './real-time-job.ts';
import { USB_FRAME_US } from './usb-pipe.ts';

const LATE_US = 100_000;

const folder = process.argv[2] ?? '';
const { setup, links, parentPid } = deserialize(
  readFileSync(join(folder, JOB_FILE)),
) as EmulatorJob;

/** A sketch may change a pin 50,000 times a second, so reports go out together. */
const reports: EmulatorReport[] = [];
function sendReports(): void {
  if (reports.length === 0) return;
  writeFileSync(FDS.reports, `${JSON.stringify(reports.splice(0))}\n`);
}

const ptys = new Map<BenchPort, Pty>();
for (const port of ['probe', 'console'] as const) {
  const link = links[port];
  if (link) ptys.set(port, new Pty(FDS[port], { link, device: join(folder, port) }));
}

const sleeper = new Int32Array(new SharedArrayBuffer(4));
const opened = new Set<BenchPort>();
let zeroUs = 0;
let late = false;
const wallUs = (): number => performance.now() * 1000 - zeroUs;

/**
 * The emulation never shows anything early, and the host's doings reach it at their time on the wall
 * clock. So an emulation that lags is a true bench behind a slow cable, and no time in it is bent.
 */
function waitForWallClock(): void {
  const aheadUs = emulation.nowUs - wallUs();
  if (aheadUs > 0) Atomics.wait(sleeper, 0, 0, aheadUs / 1000);
  if (-aheadUs > LATE_US && !late && opened.size > 0)
    reports.push({ type: 'late', byUs: -aheadUs });
  late = late ? aheadUs < 0 : -aheadUs > LATE_US;
}

function poll(): void {
  waitForWallClock();
  for (const [port, pty] of ptys) {
    const bytes = pty.read();
    const open = bytes !== undefined;
    if (open !== opened.has(port)) emulation.at(wallUs(), () => emulation.setOpen(port, open));
    opened[open ? 'add' : 'delete'](port);
    if (bytes?.length) emulation.at(wallUs(), () => emulation.write(bytes, port));
  }
  if (process.ppid === parentPid) sendReports();
  else emulation.stop();
  emulation.at(emulation.nowUs + USB_FRAME_US, poll);
}

const emulation = new Emulation(setup, {
  receive: (port, bytes) => {
    waitForWallClock();
    ptys.get(port)?.write(bytes);
  },
  unplugged: (port) => ptys.get(port)?.unplug(),
  setAway: (port, isAway) => {
    waitForWallClock();
    if (isAway) ptys.get(port)?.hide();
    else ptys.get(port)?.plugIn();
    // A pseudo-terminal cannot hang up and come back, so a host that held on to it has it open again.
    if (!isAway) opened.delete(port);
  },
  record: (event) => reports.push({ type: 'truth', event }),
});

emulation.at(emulation.readyUs, () => {
  zeroUs = wallUs() - emulation.nowUs;
  // The probe's link comes last, since that is the one that a script waits for.
  for (const pty of [...ptys.values()].reverse()) pty.plugIn();
  reports.push({ type: 'ready' });
  poll();
});

try {
  emulation.run();
} catch (error) {
  reports.push({ type: 'error', message: messageOf(error) });
  if (process.ppid === parentPid) sendReports();
} finally {
  tidyUp(folder, links);
}
