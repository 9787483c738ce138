// A TCP proxy on loopback that delays what it carries, and can be cut, fall silent or block WebSockets.

import { once } from 'node:events';
import { connect, createServer } from 'node:net';

export async function startSlowLink(port, roundTripMs) {
  const connections = new Set();
  let refusing = false;
  let blockSocket;

  // Timers of one length fire in the order in which they were set, so the bytes keep theirs.
  function carry(from, to, connection) {
    const later = (act) => setTimeout(() => connection.silent || act(), roundTripMs / 2);
    from.setNoDelay(true);
    from.on('data', (data) => later(() => to.write(data)));
    from.on('close', () => later(() => to.end()));
    from.on('error', () => {});
  }

  const listener = createServer((near) => {
    if (refusing) return near.destroy();
    const far = connect(port, '127.0.0.1');
    const connection = { near, far, silent: false };
    connections.add(connection);
    near.on('data', (data) => /^upgrade: websocket/im.test(data) && blockSocket?.(connection));
    carry(near, far, connection);
    carry(far, near, connection);
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');

  const link = {
    url: `http://127.0.0.1:${listener.address().port}`,
    /** Breaks every connection, and refuses new ones until `mend`. */
    cut() {
      refusing = true;
      for (const { near, far } of connections) for (const end of [near, far]) end.destroy();
      connections.clear();
    },
    mend() {
      refusing = false;
      blockSocket = undefined;
    },
    /** Until `mend` it carries only HTTP. A new WebSocket hangs, or with `closes` is hung up on. */
    blockSockets({ closes = false } = {}) {
      blockSocket = (connection) => {
        connection.silent = true;
        if (closes) connection.near.destroy();
      };
    },
    /** The connections that there are stay open, and carry nothing more. New ones work. */
    silence() {
      for (const connection of connections) connection.silent = true;
    },
    async stop() {
      link.cut();
      await once(listener.close(), 'close');
    },
  };
  return link;
}
