// Node's modules are asked for, and not imported, so that a page's bundle can hold this file unused.
import { dirname } from 'node:path';
import { diskCache } from './disk-cache.ts';
import { messageOf } from './errors.ts';
import type { Host } from './host.ts';

const startProcess: Host['startThread'] = (script, { v8Flags }, { onMessage, onEnd }) => {
  const child = process
    .getBuiltinModule('node:child_process')
    .fork(script, {
      execArgv: v8Flags,
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
    .on('message', onMessage)
    .on('error', (error) => onEnd(`stopped (${error.message})`))
    .on('exit', (code, signal) => onEnd(`stopped (${signal ?? code})`));
  return {
    post: (message) => child.send(message as object),
    hold: (isHeld) => [child, child.channel].forEach((each) => each?.[isHeld ? 'ref' : 'unref']()),
    end: () => child.kill(),
  };
};

const startWorker: Host['startThread'] = (script, { stackMb, heapMb }, { onMessage, onEnd }) => {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  const resourceLimits = { stackSizeMb: stackMb, maxOldGenerationSizeMb: heapMb };
  const worker = new Worker(script, { execArgv: [], resourceLimits })
    .on('message', onMessage)
    .on('error', (error) => onEnd(`threw: ${messageOf(error)}`))
    .on('exit', () => onEnd('ended the process'));
  return {
    post: (message) => worker.postMessage(message),
    hold: (isHeld) => worker[isHeld ? 'ref' : 'unref'](),
    end: () => void worker.terminate(),
  };
};

function parent(): Host['parent'] {
  const { parentPort } = process.getBuiltinModule('node:worker_threads');
  return {
    post: (message, onSent) =>
      parentPort
        ? parentPort.postMessage(message)
        : process.send?.(message, undefined, undefined, onSent),
    listen: (listener) => (parentPort ?? process).on('message', listener),
  };
}

export function nodeHost(): Host {
  const { resolve } = process.getBuiltinModule('node:module').createRequire(import.meta.url);
  const { createHash } = process.getBuiltinModule('node:crypto');
  const digest: Host['digest'] = (...parts) =>
    parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest();
  return {
    fs: process.getBuiltinModule('node:fs'),
    root: dirname(resolve('simon-rig/package.json')),
    locate: resolve,
    digest,
    gzip: async (text) => process.getBuiltinModule('node:zlib').gzipSync(text, { level: 1 }),
    cached: diskCache(digest),
    startThread: (script, limits, listeners) =>
      (limits.v8Flags ? startProcess : startWorker)(script, limits, listeners),
    parent: parent(),
  };
}
