// A server that answers as a test tells it to.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';

/**
 * `onJoin(socket, message)` gets each connection's first message, and `onRequest(request, response)`
 * any request; without them the answer is `status`. `paths` lists what was asked for.
 */
export async function startMock(t, { onJoin, onRequest, status = 404, headers = {} }) {
  const paths = [];
  const server = createServer((request, response) => {
    paths.push(request.url);
    if (onRequest) onRequest(request, response);
    else response.writeHead(status, headers).end();
  });
  const sockets = onJoin && new WebSocketServer({ server });
  sockets?.on('connection', (socket, request) => {
    paths.push(request.url);
    socket.on('error', () => {});
    socket.once('message', (message) => onJoin(socket, String(message)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    for (const socket of sockets?.clients ?? []) socket.terminate();
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, paths };
}
