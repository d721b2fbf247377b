import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { InputError, messageOf } from '../common/errors.ts';

/** A plain file server, for this computer alone. Port 0 takes any that is free. */
export async function serveFolder(dir: string, port = 0): Promise<{ server: Server; url: string }> {
  const server = createServer(sirv(dir, { dev: true }));
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (cause) {
    throw new InputError(`--listen: cannot use port ${port}: ${messageOf(cause)}`, { cause });
  }
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
