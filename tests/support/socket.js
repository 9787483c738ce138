// A JSON client that knows only docs/protocol.md, and uses none of Carom's code:
//
//     const ada = await join(server.wsUrl('lunch'), { world: 'breakout', name: 'Ada' });
//     ada.send({ type: 'input', move: 1 });
//     const { state } = await ada.next('snapshot', ({ tick }) => tick > ada.welcome.tick + 10);

import assert from 'node:assert/strict';
import { once } from 'node:events';
import WebSocket from 'ws';
import { waitFor } from './wait.js';

class Client {
  /** Everything received, in order. A binary message is `{ type: 'binary', data }`. */
  messages = [];
  /** `{ code, reason }`, once the connection has closed. */
  closed = undefined;
  /** For each type, the index in `messages` at which `next` goes on looking. */
  #cursors = new Map();

  constructor(socket) {
    this.socket = socket;
    socket.on('message', (data, binary) => {
      this.messages.push(binary ? { type: 'binary', data } : JSON.parse(data));
    });
    socket.on('close', (code, reason) => {
      this.closed = { code, reason: String(reason) };
    });
    // A broken link also ends in 'close', with code 1006, which is what tests look at.
    socket.on('error', () => {});
  }

  /** An object goes as JSON. A string or a Buffer goes as it is. */
  send(message) {
    const raw = typeof message === 'string' || message instanceof Uint8Array;
    this.socket.send(raw ? message : JSON.stringify(message));
  }

  /** Every message of a type so far. */
  all(type) {
    return this.messages.filter((message) => message.type === type);
  }

  /** The newest message of a type, if there has been one. */
  latest(type) {
    return this.messages.findLast((message) => message.type === type);
  }

  /** The first message of a type that passes `test`, after the one that this last gave. */
  next(type, test = () => true) {
    return waitFor(
      () => {
        const message = this.#take(type, test);
        assert.ok(message || !this.closed, `Closed before a ${type}. ${this.#summary()}`);
        return message;
      },
      () => `a ${type} that passes ${test}. ${this.#summary()}`,
    );
  }

  /** Resolves to `{ code, reason }`. */
  waitForClose() {
    return waitFor(
      () => this.closed,
      () => `the connection to close. ${this.#summary()}`,
    );
  }

  /** Closes with the handshake. `socket.terminate()` drops the link instead. */
  close() {
    this.socket.close(1000);
    return this.waitForClose();
  }

  #take(type, test) {
    const start = this.#cursors.get(type) ?? 0;
    for (let index = start; index < this.messages.length; index++) {
      const message = this.messages[index];
      this.#cursors.set(type, index + 1);
      if (message.type === type && test(message)) return message;
    }
    return undefined;
  }

  #summary() {
    const seen = { closed: this.closed, error: this.latest('error'), last: this.messages.at(-1) };
    return JSON.stringify(seen).slice(0, 2000);
  }
}

/** `options` are those of `ws`. A refusal rejects with "Unexpected server response: STATUS". */
export async function connect(url, { protocol, ...options } = {}) {
  const client = new Client(new WebSocket(url, protocol, options));
  await once(client.socket, 'open');
  return client;
}

/** Connects and joins with the given fields. The server's answer is the client's `welcome`. */
export async function join(url, fields = {}, options = {}) {
  const client = await connect(url, options);
  client.send({ type: 'join', ...fields });
  await waitFor(
    () => client.latest('welcome') || client.latest('error') || client.closed,
    'an answer to the join',
  );
  assert.equal(client.latest('error'), undefined, 'The join was refused');
  client.welcome = await client.next('welcome');
  return client;
}
