// Ports for programs that cannot pick their own, such as nginx and Redis.

import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { waitFor } from './wait.js';

/** A loopback port that was free a moment ago. Carom itself takes `--port 0`, which has no race. */
export async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

function accepts(port) {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1');
    socket.on('error', () => resolve(false));
    socket.on('connect', () => {
      socket.destroy();
      resolve(true);
    });
  });
}

export function waitForPort(port) {
  return waitFor(() => accepts(port), `a listener on port ${port}`);
}
