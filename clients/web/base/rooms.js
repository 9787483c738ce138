// The addresses of rooms, and what the browser remembers of those it was in.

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

/** Letters that are no plain letter with a mark. @type {Record<string, string>} */
const SPELLINGS = { ł: 'l', ø: 'o', đ: 'd', ð: 'd', ı: 'i', ß: 'ss', æ: 'ae', œ: 'oe', þ: 'th' };
const MAX_NAME = 32;
const ROOMS_REMEMBERED = 20;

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

/**
 * A room's address for typing, as its folder and the rest. A browser may take an address with no
 * scheme for http, so only that one is left out.
 * @param {string} page its address @param {string} room
 * @param {Partial<import('./server.js').Facts>} [facts]
 */
export const shortLink = (page, room, facts) => [
  page.replace(/^http:..|index\.html$/g, ''),
  facts?.route_names?.includes?.(room) ? `room=${room}` : room,
];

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

/** @returns {[room: string, keys: Keys][]} newest first */
export function allKeys() {
  const all = preferences.get(`rooms${location.pathname}`);
  return Array.isArray(all) ? all.filter((entry) => entry?.length === 2) : [];
}

/** @param {string} room @returns {Keys} */
export const recallKeys = (room) => allKeys().find(([name]) => name === room)?.[1] ?? {};

/** @param {string} room @param {Keys} changes */
export function rememberKeys(room, changes) {
  const others = allKeys().filter(([name]) => name !== room);
  const all = [[room, { ...recallKeys(room), ...changes }], ...others];
  preferences.set(`rooms${location.pathname}`, all.slice(0, ROOMS_REMEMBERED));
}
