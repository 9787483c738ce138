// Clients that keep coming, playing or watching, stalling, and going in every way that there is.

import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';

const WORLDS = ['breakout', 'circles', 'fishbowl'];
const CLIENTS_PER_ROOM = 10;

/** A linear congruential generator: each client has its own, so a seed repeats its choices. */
function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  return { next, below: (bound) => Math.floor(next() * bound) };
}

/** How a visit ends. `linger` waits long enough for the server to give up on a client. */
const ENDINGS = {
  leave(socket) {
    socket.send('{"type":"leave"}');
    socket.close(1000);
  },
  close: (socket) => socket.close(1000),
  drop: (socket) => socket.terminate(),
  oversize: (socket) => socket.send('x'.repeat(5000)),
  async stall(socket, linger) {
    socket.pause();
    await linger();
  },
  async stallAndRecover(socket, linger) {
    socket.pause();
    await linger(0.3);
    socket.resume();
    await linger(0.1);
    socket.close(1000);
  },
};

class Visitor {
  /** The seat of the last visit, which the next may take back. */
  seat;

  constructor(churn, seed) {
    this.churn = churn;
    this.random = seeded(seed);
  }

  /** Rooms are given up and new ones opened all the time, as the names move on. */
  chooseJoin() {
    const { random, churn, seat } = this;
    this.seat = undefined;
    if (seat && random.next() < 0.5) return seat;
    const number = Math.floor(churn.counts.visits / 40) + random.below(churn.roomCount);
    const world = WORLDS[number % WORLDS.length];
    const mode = world === 'breakout' && number % 2 === 0 ? 'arcade' : undefined;
    const role = random.next() < 0.25 ? 'player' : 'spectator';
    return { room: `soak-${number}`, role, world, options: { mode, seats: 4, bots: number % 4 } };
  }

  open({ room, ...fields }) {
    const { counts, server } = this.churn;
    const socket = new WebSocket(
      server.wsUrl(room),
      this.random.next() < 0.9 ? 'carom.v1.bin' : [],
    );
    const silent = this.random.next() < 0.03;
    socket.on('open', () => silent || socket.send(JSON.stringify({ type: 'join', ...fields })));
    socket.on('error', () => {});
    socket.on('message', (data, binary) => {
      const message = binary ? { type: 'snapshot' } : JSON.parse(data);
      counts[message.type] = (counts[message.type] ?? 0) + 1;
      if (message.token) this.seat = { room, token: message.token };
    });
    return socket;
  }

  steer(socket) {
    const [x, y] = [this.random.below(10), this.random.below(10)];
    socket.send(JSON.stringify({ type: 'input', target: x, touch: { x, y }, launch: true }));
  }

  async visit() {
    const { counts, visitMs, silenceMs } = this.churn;
    counts.visits++;
    const socket = this.open(this.chooseJoin());
    const isOpen = () => socket.readyState === WebSocket.OPEN;
    for (let left = this.random.next() * 2 * visitMs; left > 0 && this.churn.running; left -= 250) {
      await sleep(250);
      if (this.seat && isOpen()) this.steer(socket);
    }
    const names = Object.keys(ENDINGS);
    const ending = names[this.random.below(names.length)];
    if (isOpen()) {
      counts[ending] = (counts[ending] ?? 0) + 1;
      await ENDINGS[ending](socket, (share = 1.3) => sleep(share * silenceMs));
      await sleep(100);
    }
    socket.terminate();
  }
}

/**
 * Keeps `clients` visitors at it for `seconds`. Resolves to counts of the visits, of each ending,
 * and of each type of message received.
 */
export async function churn(server, { clients, seconds, visitMs, silenceMs }) {
  const roomCount = Math.ceil(clients / CLIENTS_PER_ROOM);
  const shared = { server, roomCount, visitMs, silenceMs, running: true, counts: { visits: 0 } };
  const visitors = Array.from({ length: clients }, async (_, seed) => {
    const visitor = new Visitor(shared, seed);
    await sleep(visitor.random.next() * visitMs);
    while (shared.running) await visitor.visit();
  });
  await sleep(1000 * seconds);
  shared.running = false;
  await Promise.all(visitors);
  return shared.counts;
}

export const ENDING_NAMES = Object.keys(ENDINGS);
