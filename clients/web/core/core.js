// The client core (clients/core/client.h), which runs as WebAssembly. See exports.c.

import { t, translateError } from '../base/language.js';
import { download } from '../base/server.js';
import { sentenceImports } from './sentences.js';
import { Worlds } from './worlds.js';

/**
 * What follows a scene's address is empty until a core has loaded it.
 * @typedef {import('./worlds.js').Listing & {address: number, keysHint: string, touchHint: string,
 *   lesson: string, howTo: {text: string}[], assets: {text: string}[],
 *   buttons: {label: string, key: string, pad: number}[]}} Scene
 * @typedef {{kind: number, name: string, tag: string, colour: number, place: number, score: number,
 *   gain: number, seat: number, team: number, fans: number}} Row any of the last five is none if below 0
 * @typedef {{wave: number, fromHz: number, toHz: number, durationMs: number, volume: number,
 *   delayMs: number, sound: string}} Tone
 * @typedef {{progress: string, headline: string, detail: string, status: string, action: string,
 *   seatAction: string, notice: string, resultTitle: string, guestCount: string,
 *   ownPlace: string}} Captions
 * @typedef {Captions & {address: number, heading: string, lives: number, results: number,
 *   canPause: number, paused: number, link: number, roundTripMs: number, problemCode: string,
 *   problem: string, token: string, replay: string, me: number, spectators: number,
 *   freeSeats: number, queuePlace: number, positionMs: number, durationMs: number,
 *   secondsLeft: number, scene: number, tick: number, stage: number, resultHeld: number,
 *   resultShown: number, unstarted: number, awaited: number, cheersAt: number, vote: number,
 *   choices: {round: number, title: string, votes: number}[], teams: Row[], standings: Row[],
 *   team: number, finalists: Pick<Row, 'seat' | 'name' | 'colour' | 'fans'>[], resultTeams: Row[], resultRows: Row[]}} Frame
 * @typedef {{background: number, shapeCount: number, shapes: number, texts: number}} ShapeList
 * @typedef {ShapeList & {middle: number, area: number, tones: Tone[]}} Picture
 */

export const Link = { IDLE: 0, CONNECTING: 1, LIVE: 2, STALLED: 3, RECONNECTING: 4, FAILED: 5 };
export const NameOffer = { AT_ONCE: 0, ON_REQUEST: 1, UNCHOSEN: 2 };
export const Claim = { SEAT: 0, QUEUE: 1, PARTY: 2 };
/** By a frame's `stage`, and by a row's `kind`. */
export const STAGES = ['', 'waiting', 'intro', 'play', 'results', 'finished'];
export const ROW_KINDS = ['', 'you', 'bot', 'away', 'left', 'rest'];

const MAX_TEXT = 8192;
const decoder = new TextDecoder();
const encoder = new TextEncoder();
/** @type {WebAssembly.Module} */
let program;

/**
 * What the build holds, known once a core has been created.
 * @type {{scenes: Scene[], teams: {name: string, colour: number}[], seats: {colour: number}[]}}
 */
export const build = { scenes: [], teams: [], seats: [] };

/** In English, as worlds.json has them. @type {import('./worlds.js').Listing[]} */
export const listings = [];

const undescribed = () => ({
  keysHint: '',
  touchHint: '',
  lesson: '',
  howTo: [],
  assets: [],
  buttons: [],
});

/** @param {import('./worlds.js').Listing} listing @param {number} address @returns {Scene} */
function sceneOfListing(listing, address) {
  return {
    ...listing,
    ...undescribed(),
    title: t(listing.title),
    blurb: t(listing.blurb),
    address,
  };
}

/** @param {Scene} scene */
function translateDescription(scene) {
  scene.keysHint = t(scene.keysHint);
  scene.touchHint = t(scene.touchHint);
  scene.lesson = t(scene.lesson);
  for (const line of scene.howTo) line.text = t(line.text);
  for (const button of scene.buttons) button.label = t(button.label);
}

/** Resolves to whether it came. No core can be created until it has. */
export async function fetchProgram() {
  const [{ body: bytes }, { body: scenes }] = await Promise.all([
    download('core.wasm', (response) => response.arrayBuffer()),
    download('worlds.json', (response) => response.json()),
  ]);
  if (!bytes || !scenes) return false;
  program = await WebAssembly.compile(bytes);
  listings.push(...scenes);
  return true;
}

/** @param {number} address */
export const sceneAt = (address) => build.scenes.find((scene) => scene.address === address);

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** One client. Each has an instance, and so a memory, of its own. */
export class Core {
  /** @type {(kind: number, message: Uint8Array<ArrayBuffer>) => void} */
  onCommand = () => {};
  /** Is given each message after the core. @type {((message: string | ArrayBuffer) => void) | undefined} */
  onReceived;
  maxMessage = 0;
  #bytes = new Uint8Array();
  /** Its Worlds, from when the program has been instantiated. @type {any} */
  #worlds;
  /** @type {Set<Scene>} */
  #loaded = new Set();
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
      ...sentenceImports(this),
      number: (name, value) => (this.#item[key(name)] = value),
      text: (name, value) => (this.#item[key(name)] = this.text(value)),
      item: (list) => {
        this.#item = {};
        this.#record[key(list)].push(this.#item);
      },
      command: (kind, data, size) => this.onCommand(kind, this.bytes.slice(data, data + size)),
    };
    this.#exports = (await WebAssembly.instantiate(program, { page })).exports;
    this.#worlds = new Worlds(this.#exports, this);
    const addresses = this.#worlds.declare(listings);
    if (!build.scenes.length) {
      build.scenes = listings.map((listing, at) => sceneOfListing(listing, addresses[at]));
    }

    const { maxMessage, clientSize, ...lists } = this.#read('describe', { teams: [], seats: [] });
    Object.assign(build, lists);
    this.maxMessage = maxMessage;
    this.#inbox = this.#worlds.reserve(maxMessage);
    this.#client = this.#worlds.reserve(clientSize);
    this.call('create');
  }

  /** The memory grows with each world, which empties the older view of it. */
  get bytes() {
    if (!this.#bytes.length) this.#bytes = new Uint8Array(this.#exports.memory.buffer);
    return this.#bytes;
  }

  /** Resolves once this core can run it, however many attempts that takes. @param {Scene} scene */
  async load(scene) {
    await this.#worlds.install(scene);
    // A module may hold several scenes.
    for (const each of build.scenes) {
      if (each.module !== scene.module || this.has(each)) continue;
      Object.assign(each, this.#read('describe_scene', undescribed(), each.address));
      translateDescription(each);
      this.#loaded.add(each);
    }
  }

  get loadedCount() {
    return this.#loaded.size;
  }

  /** @param {Scene} scene */
  has(scene) {
    return this.#loaded.has(scene);
  }

  /** @param {string} name @param {any} record @param {(number | string)[]} values */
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
      const text = encoder.encode(`${value.slice(0, MAX_TEXT)}\0`);
      this.bytes.set(text, free);
      free += text.length;
      return free - text.length;
    });
    this.#exports[name](this.#client, ...numbers);
    if (this.#client) this.#exports.run_commands(this.#client);
  }

  /** False if the message is too long to take. @param {string | ArrayBuffer} message */
  receive(message, entry = 'received') {
    const isText = typeof message === 'string';
    const data = isText ? encoder.encode(message) : new Uint8Array(message);
    if (data.length > this.maxMessage) return false;
    this.bytes.set(data, this.#inbox);
    this.call(entry, this.#inbox, data.length, isText, this.now());
    return true;
  }

  /** @param {object} results an answer of /api/parties/ID, which is too long to take whole */
  readStandings(results) {
    const keys =
      'finished tiebreak team_points team_names guests guest name place points team'.split(' ');
    return this.receive(JSON.stringify(results, keys), 'read_standings');
  }

  /** @param {ArrayBuffer} file @param {(scene: Scene) => Promise<void>} load fetches its world */
  async playReplay(file, load) {
    const address = this.#worlds.reserve(file.byteLength);
    this.bytes.set(new Uint8Array(file), address);
    const play = () => this.call('play_replay', address, file.byteLength, this.now());
    play();
    const awaited = sceneAt(this.advance().awaited);
    if (awaited) await load(awaited).then(play);
  }

  /** False if it could not be sent, as while the link is down. @param {object} message */
  send(message) {
    return Boolean(this.#read('send', {}, JSON.stringify(message)).sent);
  }

  /** Runs the game up to a moment, and sends the player's input. @param {number} [timeMs] @returns {Frame} */
  advance(timeMs) {
    const lists = {
      choices: [],
      finalists: [],
      teams: [],
      standings: [],
      resultTeams: [],
      resultRows: [],
    };
    const frame = this.#read('advance', lists, this.now(timeMs));
    frame.problem = translateError(frame.problem);
    return frame;
  }

  /** @param {Frame} frame @returns {{teams: Row[], rows: Row[]}} */
  partyStandings(frame) {
    return this.#read('party_standings', { teams: [], rows: [] }, frame.address);
  }

  /** @param {number} points @returns {string} */
  pointsCaption(points) {
    return this.#read('points_caption', {}, points).text;
  }

  /** The shapes and tones of the moment that it has advanced to. @returns {Picture} */
  draw() {
    return this.#read('draw', { tones: [] });
  }

  /** @param {Scene} scene @returns {ShapeList} */
  legend(scene) {
    return this.#read('legend', {}, scene.address);
  }

  /** One of a frame's arrays. @param {number} address @param {number} length */
  counts(address, length) {
    return [...new Uint32Array(this.bytes.buffer, address, length)];
  }
}
