// The worlds' code, which is fetched when it is used. Each module runs in the memory and the
// function table of the program that installs it. See worlds/slots.c.

import { RELOAD, showProblem, tell } from '../base/dialogs.js';
import { byId } from '../base/elements.js';
import { t } from '../base/language.js';
import { checkServer, download, retryUntilAnswered } from '../base/server.js';
import { sentenceImports } from './sentences.js';

/**
 * What worlds.json says of a scene.
 * @typedef {{world: string, mode: string, module: string, title: string, blurb: string,
 *   minPlayers: number, maxPlayers: number, seconds: number, scored: number,
 *   crowd: number, demo: number, hasPicture?: boolean, still?: string}} Listing
 */

const MAX_DECLARED_TEXT = 1024;
/** A wait that is shorter than this goes unremarked. */
const REMARK_MS = 400;
const encoder = new TextEncoder();

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();
/** The modules whose last attempt failed. @type {Set<string>} */
const failing = new Set();

/** @param {string} name */
async function attemptModule(name) {
  const { body, isMissing } = await download(`worlds/${name}.wasm`, async (response) =>
    WebAssembly.compile(await response.arrayBuffer()),
  );
  if (body) failing.delete(name);
  else failing.add(name);
  // A server that has been upgraded may no longer have it.
  if (isMissing) checkServer();
  return body;
}

/** Fetches it once, and keeps trying until it has come. @param {Listing} scene */
function fetchModule({ module: name }) {
  const module = modules.get(name) ?? retryUntilAnswered(() => attemptModule(name));
  modules.set(name, module);
  return module;
}

/** What to tell someone who waits for a world's code. @param {Listing} scene */
export const fetchingWords = ({ module, title }) =>
  failing.has(module)
    ? t('{title} could not be fetched. Trying again…', { title })
    : t('Fetching {title}…', { title });

/**
 * Loads a world that the user has asked for, and says meanwhile how that is going.
 * @param {import('./core.js').Core} core @param {import('./core.js').Scene} scene
 */
export async function waitForWorld(core, scene) {
  let takeBack = () => {};
  const timer = setInterval(() => {
    if (!byId('game').hidden) {
      tell(fetchingWords(scene));
      takeBack = () => tell('');
    } else if (failing.has(scene.module)) {
      // Only a game's screen has a place for notices.
      showProblem(fetchingWords(scene), RELOAD);
      takeBack = () => byId('problem').close();
      clearInterval(timer);
    }
  }, REMARK_MS);
  await core.load(scene);
  clearInterval(timer);
  takeBack();
}

/**
 * The bytes of memory and the places in the table that a module needs. They are the first and
 * third numbers of the first part of its `dylink.0` section, after that part's kind and length.
 * @param {WebAssembly.Module} module
 */
function needsOf(module) {
  const numbers = [0];
  let shift = 0;
  for (const byte of new Uint8Array(WebAssembly.Module.customSections(module, 'dylink.0')[0])) {
    numbers[numbers.length - 1] += (byte & 127) << shift;
    shift = byte & 128 ? shift + 7 : 0;
    if (!shift) numbers.push(0);
  }
  return { bytes: numbers[2], places: numbers[4] };
}

/** The worlds of one instance of a program. */
export class Worlds {
  #exports;
  #program;
  /** @type {Map<string, Promise<void>>} */
  #installed = new Map();

  /** @param {any} exports @param {Parameters<typeof sentenceImports>[0]} program */
  constructor(exports, program) {
    this.#program = program;
    this.#exports = exports;
  }

  /** Zeroed memory that is never given back. @param {number} size @returns {number} */
  reserve(size) {
    const address = this.#exports.reserve(size);
    if (!address) throw new RangeError('There is not enough memory.');
    return address;
  }

  /** Returns each scene's address, which is the same in every instance. @param {Listing[]} scenes */
  declare(scenes) {
    const start = this.reserve(3 * MAX_DECLARED_TEXT);
    const bytes = new Uint8Array(this.#exports.memory.buffer);
    return scenes.map(({ world, mode, title }) => {
      const texts = [world, mode, title].map((text, at) => {
        const address = start + at * MAX_DECLARED_TEXT;
        const room = bytes.subarray(address, address + MAX_DECLARED_TEXT - 1);
        bytes[address + encoder.encodeInto(text, room).written] = 0;
        return address;
      });
      return this.#exports.declare(...texts);
    });
  }

  /** Resolves once the program can run it. @param {Listing} scene */
  install(scene) {
    const installed = this.#installed.get(scene.module) ?? this.#link(scene);
    this.#installed.set(scene.module, installed);
    return installed;
  }

  /** @param {Listing} scene */
  async #link(scene) {
    const module = await fetchModule(scene);
    const { bytes, places } = needsOf(module);
    const start = this.reserve(bytes);
    const table = this.#exports.__indirect_function_table;
    const env = { ...this.#exports, __memory_base: start, __table_base: table.grow(places) };
    // Each module keeps its translations in a store of its own.
    const page = sentenceImports(this.#program);
    /** @type {any} */
    const { exports } = await WebAssembly.instantiate(module, { env, page });
    // Older linkers have the module fix its pointers as it starts, and export no such function.
    exports.__wasm_apply_data_relocs?.();
    this.#exports.install(start + exports.SCENES.value);
  }
}
