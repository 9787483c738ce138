// The names and addresses of rooms, and the way into one.

import { randomSeed } from '../core/core.js';
import { tabMemory } from './settings.js';

/**
 * What a tab remembers of a room: how to open it, and the token of its seat.
 * @typedef {{world?: string, options?: object, fresh?: boolean, token?: string}} Visit
 */

const ADJECTIVES = 'amber bold brisk calm jolly keen lucky merry neon quick sunny zesty'.split(' ');
const ANIMALS = 'crab crane fox gecko heron koala lynx moth newt otter panda wren'.split(' ');

/** @param {string[]} words */
const pick = (words) => words[randomSeed() % words.length];

/** The name of an unlisted room is all that keeps strangers out, so it is harder to guess. */
export function inventRoomName(listed = true) {
  const secret = () => randomSeed().toString(36);
  const ending = listed ? randomSeed() % 1000 : secret() + secret();
  return `${pick(ADJECTIVES)}-${pick(ANIMALS)}-${ending}`;
}

/** Makes "Café night" into "cafe-night". @param {string} text */
export function toRoomName(text) {
  const plain = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return (plain.match(/[a-z0-9-]+/g) ?? []).join('-').slice(0, 32);
}

/** @param {string} room */
export const roomLink = (room, watch = false) =>
  `?room=${encodeURIComponent(room)}${watch ? '&watch' : ''}`;

/** @param {string} room @returns {Visit} */
export const recallVisit = (room) => tabMemory.get(location.pathname + room) ?? {};

/** @param {string} room @param {Visit} visit */
export const rememberVisit = (room, visit) => tabMemory.set(location.pathname + room, visit);
