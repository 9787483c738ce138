// A JSON client that comes back with its token whenever its connection ends or falls silent.

import WebSocket from 'ws';
import { waitFor } from '../../support/wait.js';

const RETRY_MS = 150;

export class Visitor {
  /** One for each welcome: `{ welcome, snapshots, closeCode }`. A snapshot has `at`, in ms. */
  stays = [];
  errors = [];
  roster = undefined;
  #socket;
  #silence;
  #stopped = false;

  /** `url` may be changed later. With `patienceMs`, it gives a silent connection up. */
  constructor(cluster, url, fields, { patienceMs, onSnapshot } = {}) {
    Object.assign(this, { url, fields, patienceMs, onSnapshot });
    cluster.visitors.push(this);
    this.#connect();
  }

  get stay() {
    return this.stays.at(-1);
  }

  get snapshots() {
    return this.stays.flatMap((stay) => stay.snapshots);
  }

  get newest() {
    return this.stay?.snapshots.at(-1);
  }

  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Resolves to a snapshot that is yet to come, and passes `test`. */
  next(test = () => true) {
    const old = this.newest;
    return waitFor(
      () => this.newest !== old && this.newest && test(this.newest) && this.newest,
      () => `${this.url} to give a snapshot that passes ${test}; errors: ${this.errors}`,
    );
  }

  stop() {
    this.#stopped = true;
    this.#socket.terminate();
  }

  #connect() {
    if (this.#stopped) return;
    const socket = new WebSocket(this.url);
    let stay;
    this.#socket = socket;
    this.#watch();
    socket.on('open', () => {
      const known = this.stays[0]?.welcome;
      // Without `world`, it cannot reopen a room that was lost and so hide the loss.
      const again = known && { world: undefined, token: known.token };
      this.send({ type: 'join', ...this.fields, ...again });
    });
    socket.on('message', (data) => {
      this.#watch();
      const message = JSON.parse(data);
      if (message.type === 'welcome') {
        stay = { welcome: message, snapshots: [] };
        this.stays.push(stay);
      } else if (message.type === 'snapshot') {
        stay.snapshots.push({ ...message, at: performance.now() });
        this.onSnapshot?.(message, this);
      } else if (message.type === 'roster') {
        this.roster = message;
      } else if (message.type === 'error' && stay === undefined) {
        this.errors.push(message.code);
        socket.close();
      }
    });
    socket.on('error', () => {});
    socket.on('close', (code) => {
      clearTimeout(this.#silence);
      if (stay) stay.closeCode = code;
      setTimeout(() => this.#connect(), RETRY_MS).unref();
    });
  }

  #watch() {
    clearTimeout(this.#silence);
    if (this.patienceMs)
      this.#silence = setTimeout(() => this.#socket.terminate(), this.patienceMs);
  }
}

/** An `onSnapshot` that keeps a Breakout paddle under its ball. */
export function followBall({ state }, visitor) {
  const { player } = visitor.stay.welcome;
  const ball = state.balls.find(({ id }) => id === player);
  if (ball) visitor.send({ type: 'input', target: ball.x, launch: true });
}
