// Rooms as topics of Bun's own publish and subscribe, with a packed binary snapshot.
// The argument is how many ticks go in each of a spectator's messages.

import { BRICKS, newBall, newMotion, newPaddle, SEATS, step } from './game.js';

const BUNDLE = Number(process.argv[2] ?? 1);
const SNAPSHOT_SIZE = 2 + SEATS * 12;
const TICK_MS = 1000 / 60;
const rooms = new Map();

function openRoom(name) {
  const bundle = new Uint8Array(BUNDLE * SNAPSHOT_SIZE);
  const room = {
    name,
    audience: BUNDLE > 1 ? `${name}?watch` : name,
    seated: 0,
    motions: newMotion(),
    state: {
      tick: 0,
      paddles: Array.from({ length: SEATS }, (_, seat) => newPaddle(seat)),
      balls: Array.from({ length: SEATS }, (_, seat) => newBall(seat)),
      bricks: new Uint8Array(BRICKS).fill(1),
    },
    bundle,
    snapshots: Array.from(
      { length: BUNDLE },
      (_, index) => new DataView(bundle.buffer, index * SNAPSHOT_SIZE, SNAPSHOT_SIZE),
    ),
  };
  rooms.set(name, room);
  return room;
}

function pack({ tick, paddles, balls }, snapshot) {
  snapshot.setUint16(0, tick);
  for (let seat = 0; seat < SEATS; seat++) {
    snapshot.setFloat32(2 + seat * 12, paddles[seat].x);
    snapshot.setFloat32(6 + seat * 12, balls[seat].x);
    snapshot.setFloat32(10 + seat * 12, balls[seat].y);
  }
}

const server = Bun.serve({
  hostname: '127.0.0.1',
  port: 0,
  fetch(request) {
    const { pathname, search } = new URL(request.url);
    const room = rooms.get(pathname) ?? openRoom(pathname);
    const motion = search ? undefined : room.motions[room.seated++ % SEATS];
    server.upgrade(request, { data: { room, motion } });
  },
  websocket: {
    open(socket) {
      const { room, motion } = socket.data;
      socket.subscribe(motion ? room.name : room.audience);
    },
    message(socket, input) {
      const { motion, room } = socket.data;
      if (typeof input !== 'string') motion.target = input.readFloatLE(0);
      else socket.send(`{"type":"pong","id":${JSON.parse(input).id},"now":${room.state.tick}}`);
    },
  },
});

let deadline = performance.now();

function tick() {
  for (const room of rooms.values()) {
    step(room.state, room.motions);
    const slot = room.state.tick % BUNDLE;
    pack(room.state, room.snapshots[slot]);
    server.publish(room.name, room.snapshots[slot]);
    if (BUNDLE > 1 && slot === BUNDLE - 1) server.publish(room.audience, room.bundle);
  }
  // A repeating timer counts in whole milliseconds, which would not give 60 Hz.
  deadline = Math.max(deadline + TICK_MS, performance.now() - TICK_MS);
  setTimeout(tick, Math.max(0, deadline - performance.now()));
}

tick();
console.log(`listening on http://127.0.0.1:${server.port}`);
