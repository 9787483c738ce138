// Every table of a party (clients/core/overview/overview.h). See overview_exports.c.

import { download } from '../base/server.js';
import { listings } from '../core/core.js';
import { sentenceImports } from '../core/sentences.js';
import { Worlds } from '../core/worlds.js';

/** @import {ShapeList, Tone} from '../core/core.js' */
/**
 * @typedef {{x: number, y: number, width: number, height: number}} Tile
 * @typedef {{close: number, closeness: number, seconds: number, banner: string,
 *   tiles: Tile[], hasEnded?: boolean}} View
 * @typedef {ShapeList & {image?: ImageData, tones: Tone[], picture: Tile & {light: number},
 *   meter: {share: number, words: string, remark: string, isUrgent: boolean,
 *   hasEnded: boolean}}} Board
 * @typedef {{name: string, colour: number, score: number, team: number}} Score
 * @typedef {{teams: {team: number, score: number}[], leaders: Score[]}} Race
 */

const decoder = new TextDecoder();
const encoder = new TextEncoder();

export class Tables {
  /** @type {any} */
  #exports;
  /** Its Worlds, from when the program has been instantiated. @type {any} */
  #worlds;
  #inbox = 0;
  #ratio = 1;
  #bytes = new Uint8Array();
  /** What the call that is under way describes. @type {any} */
  #answer;

  /** Rejects if the program did not come. */
  static async create() {
    const { body } = await download('overview.wasm', (response) => response.arrayBuffer());
    if (!body) throw new Error('overview.wasm did not come.');
    const tables = new Tables();
    const { instance } = await WebAssembly.instantiate(body, { page: tables.#imports() });
    tables.#exports = instance.exports;
    const worlds = new Worlds(instance.exports, tables);
    worlds.declare(listings);
    tables.#worlds = worlds;
    tables.#inbox = tables.#exports.create();
    if (!tables.#inbox) throw new RangeError('There is not enough memory.');
    return tables;
  }

  /** @returns {Record<string, (...values: number[]) => unknown>} */
  #imports() {
    return {
      ...sentenceImports(this),
      view: (close, closeness, seconds, banner) =>
        Object.assign(this.#answer, { close, closeness, seconds, banner: this.text(banner) }),
      tile: (...box) => {
        const [x, y, width, height] = box.map((pixels) => pixels / this.#ratio);
        this.#answer.tiles.push({ x, y, width, height });
      },
      shapes: (background, shapeCount, shapes, texts) =>
        Object.assign(this.#answer, { background, shapeCount, shapes, texts }),
      raster: (width, height, address) => {
        const pixels = new Uint8ClampedArray(this.bytes.buffer, address, 4 * width * height);
        if (pixels.length) this.#answer.image = new ImageData(pixels, width);
      },
      tone: (wave, fromHz, toHz, durationMs, volume, delayMs, file) => {
        const sound = this.text(file);
        this.#answer.tones.push({ wave, fromHz, toHz, durationMs, volume, delayMs, sound });
      },
      picture: (x, y, width, height, light) =>
        Object.assign(this.#answer, { picture: { x, y, width, height, light } }),
      meter: (share, ...rest) => {
        const [words, remark] = rest.slice(0, 2).map((address) => this.text(address));
        const [isUrgent, hasEnded] = rest.slice(2).map(Boolean);
        this.#answer.meter = { share, words, remark, isUrgent, hasEnded };
      },
      team: (team, score) => this.#answer.teams.push({ team, score }),
      leader: (name, colour, score, team) =>
        this.#answer.leaders.push({ name: this.text(name), colour, score, team }),
    };
  }

  /** A table whose world is not loaded when it begins stays empty. @param {import('../core/core.js').Scene} scene */
  load(scene) {
    return this.#worlds.install(scene);
  }

  /** The memory grows with each new table, which empties the older view of it. */
  get bytes() {
    if (!this.#bytes.length) this.#bytes = new Uint8Array(this.#exports.memory.buffer);
    return this.#bytes;
  }

  /** @param {number} address */
  text(address) {
    return decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  /** @param {string} name @param {any} answer @param {(number | boolean)[]} values */
  #ask(name, answer, ...values) {
    this.#answer = answer;
    this.#exports[name](...values);
    return answer;
  }

  /** @param {string | ArrayBuffer} message which the core has taken, so it fits @param {number} nowMs */
  receive(message, nowMs) {
    const isText = typeof message === 'string';
    const data = isText ? encoder.encode(message) : new Uint8Array(message);
    this.bytes.set(data, this.#inbox);
    this.#exports.received(data.length, isText, nowMs);
  }

  /** 0 unless the server sends an overview. @returns {number} */
  get count() {
    return this.#exports.count();
  }

  restartTour() {
    this.#exports.restart_tour();
  }

  /**
   * Sizes are in CSS pixels, of which each is `ratio` pixels of a tile's image.
   * @param {{width: number, height: number, ratio: number, featured: number, calm: boolean,
   *   asOne: boolean}} screen
   * @param {number} nowMs @returns {View}
   */
  advance({ width, height, ratio, featured, calm, asOne }, nowMs) {
    this.#ratio = ratio;
    const area = [width * ratio, height * ratio];
    return this.#ask('advance', { tiles: [] }, ...area, featured, calm, asOne, nowMs);
  }

  /** The shapes go over the image. @param {number} heat @returns {ShapeList & {image?: ImageData}} */
  drawTile(heat) {
    return this.#ask('draw_tile', {}, heat);
  }

  /** @param {number} width @param {number} height @returns {ShapeList & {tones: Tone[]}} */
  drawClose(width, height) {
    return this.#ask('draw_close', { tones: [] }, width, height);
  }

  /** It has nothing else if it has no image. @param {number} width @param {number} height @returns {Board} */
  drawPanorama(width, height) {
    return this.#ask('draw_panorama', { tones: [] }, width, height);
  }

  /** @param {number} width @param {number} height @returns {ImageData | undefined} */
  drawPattern(width, height) {
    return this.#ask('draw_pattern', {}, width, height).image;
  }

  /** @param {number} heat or 0 for all of them @returns {Race} */
  race(heat) {
    return this.#ask('race', { teams: [], leaders: [] }, heat);
  }
}
