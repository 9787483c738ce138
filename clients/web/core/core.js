// The client core (clients/core/client.h), which runs as WebAssembly. See exports.c.

/**
 * @typedef {{address: number, world: string, mode: string, takesLevels: number, title: string,
 *   blurb: string, keysHint: string, touchHint: string}} Scene
 * @typedef {{player: number, colour: number, score: number, bot: number, connected: number,
 *   name: string}} Standing
 * @typedef {{wave: number, fromHz: number, toHz: number, durationMs: number, volume: number,
 *   delayMs: number}} Tone
 * @typedef {{heading: string, banner: string, detail: string, action: string, lives: number,
 *   scored: number, results: number, canPause: number, link: number, roundTripMs: number,
 *   problemCode: string, problem: string, token: string, replay: string, me: number,
 *   spectators: number, freeSeats: number, positionMs: number, durationMs: number, scene: number,
 *   background: number, shapeCount: number, shapes: number, texts: number, middle: number,
 *   tick: number, standings: Standing[], tones: Tone[]}} Frame
 */

export const Link = { IDLE: 0, CONNECTING: 1, LIVE: 2, STALLED: 3, RECONNECTING: 4, FAILED: 5 };

const decoder = new TextDecoder();
const encoder = new TextEncoder();
const program = fetch('core.wasm')
  .then((response) => response.arrayBuffer())
  .then(WebAssembly.compile);

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** One client. Each has an instance, and so a memory, of its own. */
export class Core {
  /** @type {(kind: number, message: Uint8Array<ArrayBuffer>) => void} */
  onCommand = () => {};
  /** @type {Scene[]} */
  scenes = [];
  maxMessage = 0;
  bytes = new Uint8Array();
  /** @type {any} */
  #exports;
  #client = 0;
  #inbox = 0;
  #timeMs = 0;
  /** What the core is describing, and the part of that which takes the next value. @type {any} */
  #record;
  /** @type {any} */
  #item;
  /** @type {Record<number, string>} */
  #keys = {};

  static async create() {
    const core = new Core();
    await core.#start();
    return core;
  }

  async #start() {
    /** @param {number} address of a constant */
    const key = (address) => (this.#keys[address] ??= this.text(address));
    /** @type {Record<string, (...values: number[]) => unknown>} */
    const page = {
      number: (name, value) => (this.#item[key(name)] = value),
      text: (name, value) => (this.#item[key(name)] = this.text(value)),
      item: (list) => {
        this.#item = {};
        this.#record[key(list)].push(this.#item);
      },
      command: (kind, data, size) => this.onCommand(kind, this.bytes.slice(data, data + size)),
    };
    this.#exports = (await WebAssembly.instantiate(await program, { page })).exports;
    this.bytes = new Uint8Array(this.#exports.memory.buffer);

    const build = this.#read('describe', { scenes: [] });
    this.scenes = build.scenes;
    this.maxMessage = build.maxMessage;
    this.#inbox = this.#reserve(build.maxMessage);
    this.#client = this.#reserve(build.clientSize);
    this.call('create');
  }

  /** @param {number} size */
  #reserve(size) {
    const address = this.#exports.reserve(size);
    if (!address) throw new RangeError('There is not enough memory.');
    this.bytes = new Uint8Array(this.#exports.memory.buffer);
    return address;
  }

  /** @param {string} name @param {any} record @param {number[]} values */
  #read(name, record, ...values) {
    this.#record = this.#item = record;
    this.call(name, ...values);
    return record;
  }

  /** The string that begins at an address. @param {number} address */
  text(address) {
    if (!this.bytes[address]) return '';
    return decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  /** A frame's time may lie before that of an event handled earlier, but the core's never falls. */
  now(timeMs = performance.now()) {
    this.#timeMs = Math.max(this.#timeMs, timeMs);
    return this.#timeMs;
  }

  /**
   * Calls a function of the client, then carries out its commands. An empty string is NULL.
   * @param {string} name
   * @param {(number | boolean | string)[]} values
   */
  call(name, ...values) {
    let free = this.#inbox;
    const numbers = values.map((value) => {
      if (!value || typeof value !== 'string') return Number(value);
      const text = encoder.encode(`${value.slice(0, 4096)}\0`);
      this.bytes.set(text, free);
      free += text.length;
      return free - text.length;
    });
    this.#exports[name](this.#client, ...numbers);
    if (this.#client) this.#exports.run_commands(this.#client);
  }

  /** False if the message is too long to take. @param {string | ArrayBuffer} message */
  receive(message) {
    const isText = typeof message === 'string';
    const data = isText ? encoder.encode(message) : new Uint8Array(message);
    if (data.length > this.maxMessage) return false;
    this.bytes.set(data, this.#inbox);
    this.call('received', this.#inbox, data.length, isText, this.now());
    return true;
  }

  /** @param {ArrayBuffer} file */
  playReplay(file) {
    const address = this.#reserve(file.byteLength);
    this.bytes.set(new Uint8Array(file), address);
    this.call('play_replay', address, file.byteLength, this.now());
  }

  /** @param {number} [timeMs] @returns {Frame} */
  frame(timeMs) {
    return this.#read('frame', { standings: [], tones: [] }, this.now(timeMs));
  }
}
