import type { Host } from '../../common/host.ts';

export const startThread: Host['startThread'] = (script, _limits, { onMessage, onEnd }) => {
  const worker = new Worker(script, { type: 'module' });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = (event) => {
    // As in Node, an error ends the thread. It would otherwise also be its parent's error.
    event.preventDefault();
    onEnd(`threw: ${event.message ?? 'its script did not load'}`);
  };
  return {
    post: (message) => worker.postMessage(message),
    // A page lives on, whatever its workers do.
    hold: () => undefined,
    end: () => worker.terminate(),
  };
};

export const parent: Host['parent'] = {
  post: (message) => postMessage(message),
  listen(listener) {
    addEventListener('message', ({ data }) => listener(data));
    addEventListener('unhandledrejection', ({ reason }) => reportError(reason));
  },
};
