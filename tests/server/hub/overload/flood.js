// A process of simulated clients that keep coming, and read what they are sent without parsing it.
// It is started with the port and the kind, says "begun" once a client of each kind is in, and
// answers the message "report" with its counts.

import { connect } from 'node:net';

const [port, kind] = process.argv.slice(2);
const arcade = (/** @type {object} */ options) => ({
  world: 'breakout',
  options: { mode: 'arcade', ...options },
});

/** @typedef {{ perSecond: number, room?: string, json?: boolean, join: any }} Arrivals */
/** @type {Record<string, Arrivals>} */
const KINDS = {
  rooms: { perSecond: 80, join: arcade({ bots: 3 }) },
  bots: { perSecond: 40, join: { role: 'spectator', ...arcade({ bots: 16, skill: 'hard' }) } },
  spectators: { perSecond: 200, room: 'first', json: true, join: { role: 'spectator', rate: 60 } },
};

const chosen = kind === 'mix' ? Object.values(KINDS) : [KINDS[kind]];
const awaited = new Set(chosen);
const counts = { admitted: 0, refused: 0, dropped: 0, failed: 0 };
/** @type {Set<import('node:net').Socket>[]} */
const [players, watchers] = [new Set(), new Set()];
const buffer = Buffer.alloc(256 * 1024);
let arrived = 0;

/** A text frame of under 126 bytes, masked with zeroes. @param {object} message */
function frame(message) {
  const text = Buffer.from(JSON.stringify(message));
  return Buffer.concat([Buffer.from([0x81, 0x80 | text.length, 0, 0, 0, 0]), text]);
}

/** @param {Arrivals} arrivals */
function arrive(arrivals) {
  const { room = `room-${arrived++}`, json, join } = arrivals;
  const group = join.role === 'spectator' ? watchers : players;
  let phase = 'opening';
  const callback = (/** @type {number} */ size) => {
    if (phase === 'opening') {
      phase = 'joining';
      socket.write(frame({ type: 'join', ...join }));
    } else if (phase === 'joining') {
      phase = buffer.subarray(0, size).includes('"server_full"') ? 'refused' : 'admitted';
      counts[phase === 'refused' ? 'refused' : 'admitted']++;
      if (phase === 'refused') socket.destroy();
      else group.add(socket);
      if (phase === 'admitted' && awaited.delete(arrivals) && !awaited.size)
        process.send?.('begun');
    }
    return true;
  };
  const socket = connect({ port: Number(port), noDelay: true, onread: { buffer, callback } });
  socket.write(
    `GET /ws/${room} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n` +
      'Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n' +
      `Sec-WebSocket-Protocol: carom.v1.${json ? 'json' : 'bin'}\r\n\r\n`,
  );
  socket.on('error', () => {});
  socket.on('close', () => {
    if (group.delete(socket)) counts.dropped += Number(group === players);
    else if (phase !== 'refused') counts.failed++;
  });
}

/**
 * Sends to each of a group once in every `periodMs`, a twentieth of them at a time.
 * @param {Set<import('node:net').Socket>} group @param {number} periodMs @param {(turn: number) => object} message
 */
function keepSending(group, periodMs, message) {
  let turn = 0;
  setInterval(() => {
    const bytes = frame(message(++turn));
    let index = 0;
    for (const socket of group) if ((index++ + turn) % 20 === 0) socket.write(bytes);
  }, periodMs / 20);
}

keepSending(players, 200, (turn) => ({ type: 'input', target: turn % 13, launch: turn % 3 === 0 }));
keepSending(watchers, 4000, () => ({ type: 'ping' }));

for (const arrivals of chosen) {
  const startMs = performance.now();
  let sent = 0;
  setInterval(() => {
    for (; sent < ((performance.now() - startMs) * arrivals.perSecond) / 1000; sent++)
      arrive(arrivals);
  }, 20);
}

process.on('message', () => {
  for (const socket of players) socket.end(frame({ type: 'leave' }));
  process.send?.(counts, () => setTimeout(() => process.exit(), 500));
});
process.on('disconnect', () => process.exit());
