// Compares each snapshot with its prediction (clients/core/desync.h). See desync_exports.c.

import { download } from '../base/server.js';
import { listings } from '../core/core.js';
import { sentenceImports } from '../core/sentences.js';
import { Worlds } from '../core/worlds.js';

/**
 * @typedef {{game: string, tick: number, seed: number, field: string, predicted: number,
 *   actual: number}} Difference
 */

export class DesyncCheck {
  /** In ticks, and a DesyncObstacle. */
  progress = { checked: 0, differed: 0, obstacle: 0 };
  /** @type {(difference: Difference) => void} */
  onDifference = () => {};
  /** @type {any} */
  #exports;
  /** @type {Worlds | undefined} */
  #worlds;

  /** Rejects if the program did not come. */
  static async create() {
    const { body } = await download('desync.wasm', (response) => response.arrayBuffer());
    if (!body) throw new Error('desync.wasm did not come.');
    const check = new DesyncCheck();
    const { instance } = await WebAssembly.instantiate(body, { page: check.#imports() });
    check.#exports = instance.exports;
    check.#worlds = new Worlds(instance.exports, check);
    check.#worlds.declare(listings);
    return check;
  }

  /** @returns {Record<string, (...values: number[]) => unknown>} */
  #imports() {
    return {
      ...sentenceImports(this),
      progress: (checked, differed, obstacle) => (this.progress = { checked, differed, obstacle }),
      differed: (world, mode, tick, seed, field, predicted, actual) => {
        const game = [this.text(world), this.text(mode)].filter(Boolean).join('/');
        this.onDifference({ game, tick, seed, field: this.text(field), predicted, actual });
      },
    };
  }

  get bytes() {
    return new Uint8Array(this.#exports.memory.buffer);
  }

  /** @param {number} address */
  text(address) {
    const { bytes } = this;
    return new TextDecoder().decode(bytes.subarray(address, bytes.indexOf(0, address)));
  }

  /** @param {string | ArrayBuffer} message */
  receive(message) {
    const isText = typeof message === 'string';
    if (isText) this.#installWorldOf(JSON.parse(message));
    const data = isText ? new TextEncoder().encode(message) : new Uint8Array(message);
    this.bytes.set(data, this.#exports.inbox());
    this.#exports.received(data.length, isText);
  }

  /** Snapshots that come before the code are not checked. @param {any} message */
  #installWorldOf({ type, world }) {
    for (const scene of listings) {
      if (type === 'welcome' && scene.world === world) this.#worlds?.install(scene);
    }
  }
}
