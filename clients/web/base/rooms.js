// The names and addresses of rooms, and what the browser remembers of those it was in.

import { randomSeed } from '../core/core.js';
import { ask } from './server.js';
import { preferences, tabMemory } from './settings.js';

/**
 * What a tab remembers of a room: how to open it, and its place there.
 * @typedef {{world?: string, options?: Record<string, any>, fresh?: boolean, token?: string,
 *   claim?: number, seenMs?: number}} Visit
 * What every tab does: how to get in, and what the room was. `token` is that of a party's guest,
 * and `hostedMs` is when its host last saw the party.
 * @typedef {{hostToken?: string, password?: string, isParty?: boolean, results?: string,
 *   world?: string, options?: Record<string, any>, token?: string, title?: string,
 *   hostedMs?: number}} Keys
 * @typedef {(room: string, watch: boolean, visit: Visit) => void} Enter
 */

const ADJECTIVES = 'amber bold brisk calm jolly keen lucky merry neon quick sunny zesty'.split(' ');
const ANIMALS = 'crab crane fox gecko heron koala lynx moth newt otter panda wren'.split(' ');
// With no vowels they spell no word, and none looks like another.
const CODE_SIGNS = [...'bcdfghjkmnpqrtvwxz234679'];
/** Letters that are no plain letter with a mark. @type {Record<string, string>} */
const SPELLINGS = { ł: 'l', ø: 'o', đ: 'd', ð: 'd', ı: 'i', ß: 'ss', æ: 'ae', œ: 'oe', þ: 'th' };
const MAX_NAME = 32;
const NAMES_OFFERED = 32;
const CHECK_MS = 3000;
const ROOMS_REMEMBERED = 20;
const PLACE_KEPT_MS = 10 * 60_000;
/** A party lasts for as long as any guest stays, so its end cannot be known here. */
const PARTY_OFFERED_MS = 3 * 3_600_000;

/** @param {string[]} words */
const pick = (words) => words[randomSeed() % words.length];

/** One that holds none of the server's blocked words. @param {() => string} invent */
async function allowedName(invent) {
  const names = Array.from({ length: NAMES_OFFERED }, invent);
  const answer = await ask(`allowed-room?among=${names}`, CHECK_MS);
  return names.find((name) => name === answer?.room) ?? names[0];
}

/** The name of an unlisted room is all that keeps strangers out, so it is harder to guess. */
export function inventRoomName(listed = true) {
  const secret = () => randomSeed().toString(36);
  const ending = () => (listed ? randomSeed() % 1000 : secret() + secret());
  return allowedName(() => `${pick(ADJECTIVES)}-${pick(ANIMALS)}-${ending()}`);
}

/** One of 190 million, and short enough to type from the back of a hall. */
export const inventPartyCode = () =>
  allowedName(() => Array.from({ length: 6 }, () => pick(CODE_SIGNS)).join(''));

/**
 * Makes "Café night" into "cafe-night". Letters of other scripts cannot be in an address, so a
 * hash of the whole text stands for them: one title always gives one name, and another another.
 * @param {string} text
 */
export function toRoomName(text) {
  const folded = text.trim().normalize('NFKD').toLowerCase();
  const plain = folded.replace(/\p{M}/gu, '').replace(/./gu, (sign) => SPELLINGS[sign] ?? sign);
  const name = (plain.match(/[a-z0-9-]+/g) ?? []).join('-');
  if (!/[^\P{L}a-z]/u.test(plain) && (name || !/\p{So}/u.test(plain)))
    return name.slice(0, MAX_NAME);

  let hash = 0;
  for (const sign of folded) hash = Math.imul(hash ^ Number(sign.codePointAt(0)), 16777619) >>> 0;
  const start = (name.match(/[a-z0-9]+/g) ?? ['room']).join('-').slice(0, MAX_NAME - 8);
  return `${start}-${hash.toString(36)}`;
}

/** @param {string} room */
export const roomLink = (room, watch = false) =>
  `?room=${encodeURIComponent(room)}${watch ? '&watch' : ''}`;

/** @param {string} replay */
export const replayLink = (replay) => `?replay=${encodeURIComponent(replay)}`;

/** @param {string} results */
export const resultsLink = (results) => `?results=${encodeURIComponent(results)}`;

/** @param {string} results */
export const csvLink = (results) => `api/parties/${encodeURIComponent(results)}.csv`;

/** @param {string} room @returns {Visit} */
export const recallVisit = (room) => tabMemory.get(location.pathname + room) ?? {};

/** @param {string} room @param {Visit} visit */
export function rememberVisit(room, visit) {
  tabMemory.set(location.pathname + room, { ...visit, seenMs: Date.now() });
  if (visit.token) tabMemory.set(`seated${location.pathname}`, room);
}

/** The room that this tab left without giving up its place, as by the browser's Back. */
export function unfinishedVisit() {
  const room = `${tabMemory.get(`seated${location.pathname}`)}`;
  const visit = recallVisit(room);
  if (visit.token && Date.now() - Number(visit.seenMs) < PLACE_KEPT_MS) return { room, ...visit };
}

/** @returns {[room: string, keys: Keys][]} newest first */
function allKeys() {
  const all = preferences.get(`rooms${location.pathname}`);
  return Array.isArray(all) ? all.filter((entry) => entry?.length === 2) : [];
}

/** The party that this browser has hosted lately. */
export const hostedParty = () =>
  allKeys().find(([, keys]) => Date.now() - Number(keys?.hostedMs) < PARTY_OFFERED_MS);

/** @param {string} room @returns {Keys} */
export const recallKeys = (room) => allKeys().find(([name]) => name === room)?.[1] ?? {};

/** @param {string} room @param {Keys} changes */
export function rememberKeys(room, changes) {
  const others = allKeys().filter(([name]) => name !== room);
  const all = [[room, { ...recallKeys(room), ...changes }], ...others];
  preferences.set(`rooms${location.pathname}`, all.slice(0, ROOMS_REMEMBERED));
}
