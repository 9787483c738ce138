// The operator's page: rooms and their guests, bans, results and the backup.

import { button, byId, fill, make, setText, show } from '../base/elements.js';
import { toRoomName } from '../base/rooms.js';
import { matcherOf } from '../host/search.js';
import { ask, findStored, forgetToken, hasToken, isOutage, keepToken } from './api.js';

/**
 * @typedef {{guest?: number, name?: string, address?: string, host: boolean}} Visitor
 * @typedef {{room: string, title: string, world: string, mode: string, hosted: boolean,
 *   listed: boolean, opened_by: string, bots: number, spectators: number, guests: Visitor[]}} Room
 * @typedef {{address?: string, room?: string, until: number}} Ban
 * @typedef {{replay: string | null, id: string, room: string, title?: string, world: string,
 *   mode: string, score: number, finished: string, listed: boolean, players: {name: string}[]}} StoredGame
 * @typedef {{id: string, title: string, stored: number, names: string[]}} StoredParty
 */

const REFRESH_MS = 5000;
const MOST_RESULTS = 50;
const NAMES_IN_A_QUESTION = 5;

/** Counts the searches of the store, so that a slow one gives way to the next. */
let searches = 0;
/** The first page of each stored list, when they were last searched by the clock. */
let newestStored = '';
/** What was said of a failure that is over once a refresh succeeds. */
let passingFailure = '';
let isRefreshing = false;
let pointerMovedMs = -Infinity;

/** @param {string | number} time */
const when = (time) =>
  new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
/** @param {{world: string, mode: string}} game */
const gameName = ({ world, mode }) => `${world} ${mode}`.trim();

/** @param {string} name @param {unknown[]} details @param {(Node | string)[]} buttons */
function row(name, details, ...buttons) {
  const small = make('small', {}, details.filter(Boolean).join(' · '));
  const what = make('div', { className: 'what' }, make('bdi', {}, name), small);
  return make('div', { className: 'row' }, what, ...buttons);
}

/** Says how it went, and shows the page as it then is. @param {() => Promise<string | void>} work */
async function attempt(work) {
  try {
    const words = await work();
    if (words !== undefined) setText('said', words);
  } catch (error) {
    const failure = /** @type {Error} */ (error);
    setText('said', failure.message);
    if (isOutage(failure) || work === refreshUnasked) passingFailure = failure.message;
  }
  const signedIn = hasToken();
  show('sign-in', !signedIn);
  for (const id of ['desk', 'backup', 'sign-out']) show(id, signedIn);
}

/**
 * The server refuses at first to ban an address that everybody may have.
 * @param {Error} error @param {string} route @param {Record<string, string>} query
 */
function insistOnBan(error, route, query) {
  if (route !== 'ban' || error.cause !== 409) throw error;
  const [reason] = error.message.split('. ');
  if (!confirm(`${reason}. Ban it all the same?`)) throw new Error('Nobody was banned.');
  return ask('POST', route, { ...query, everyone: '1' });
}

/** @param {string} question @param {string} route @param {Record<string, string>} query @param {string} done */
function order(question, route, query, done) {
  if (question && !confirm(question)) return;
  return attempt(async () => {
    await ask('POST', route, query)
      .catch((error) => insistOnBan(error, route, query))
      .finally(() => hasToken() && refreshAll());
    return done;
  });
}

/** @param {string} address */
function ban(address) {
  const { value: minutes, selectedOptions } = /** @type {any} */ (byId('minutes'));
  const words = `${address} for ${selectedOptions[0].text}`;
  return order(`Ban everyone at ${words}?`, 'ban', { address, minutes }, `Banned ${words}.`);
}

/** @param {string[]} names */
function someOf(names) {
  const others = names.length - NAMES_IN_A_QUESTION;
  return names.slice(0, NAMES_IN_A_QUESTION).join(', ') + (others > 0 ? ` and ${others} more` : '');
}

/** @param {StoredGame} game */
const namesIn = ({ players }) => players.map(({ name }) => name);

/** @param {StoredGame} game */
const gameWords = (game) =>
  `the result of ${game.title || game.room} (${game.score} points, by ${someOf(namesIn(game))})`;

/** @param {StoredParty} party */
const partyWords = ({ title, names }) =>
  `the results of ${title || 'the party'} (${someOf(names) || 'no guests'}), with its replays`;

/** @param {string} id @param {string} what */
const deleteResult = (id, what) =>
  order(`Delete ${what}, for good?`, 'delete', { id }, `Deleted ${what}.`);

/** @param {string | undefined} address */
const banButton = (address) => (address ? button('Ban', () => ban(address), `Ban ${address}`) : '');

/** @param {string} room @param {Visitor} visitor */
function visitorItem(room, { guest, name = '', address, host }) {
  const remove = () =>
    order(`Remove ${name}?`, 'remove', { room, guest: String(guest), name }, `Removed ${name}.`);
  const removal = guest === undefined ? '' : button('Remove', remove, `Remove ${name}`);
  const details = [host && name && 'host', address ?? 'away'];
  return make('li', {}, row(name || 'A host’s screen', details, removal, banButton(address)));
}

/** @param {Room} shown */
function roomItem(shown) {
  const { room, title, bots, spectators } = shown;
  const details = [
    title && room,
    shown.hosted ? 'party' : gameName(shown),
    !shown.listed && 'unlisted',
    bots && `bots: ${bots}`,
    spectators && `watching: ${spectators}`,
    shown.opened_by && `opened by ${shown.opened_by}`,
  ];
  const question = `Close ${room} for everyone${shown.hosted ? ', and delete its results' : ''}?`;
  const close = () => order(question, 'close', { room }, `Closed ${room}.`);
  const guests = make('ul', {}, ...shown.guests.map((visitor) => visitorItem(room, visitor)));
  return make(
    'li',
    {},
    row(title || room, details, button('Close', close, `Close ${room}`)),
    guests,
  );
}

/** @param {Ban} ban */
function banItem({ address, room = '', until }) {
  const subject = address ?? `the room ${room}`;
  const lift = () => order('', 'unban', address ? { address } : { room }, `Let ${subject} back.`);
  const lifting = button('Lift', lift, `Lift the ban on ${subject}`);
  return make('li', {}, row(subject, [`until ${when(1000 * until)}`], lifting));
}

/** @param {StoredGame} game */
function resultItem(game) {
  const what = gameWords(game);
  const details = [
    `${game.score} points`,
    gameName(game),
    game.title,
    game.room,
    !game.listed && 'unlisted',
    when(game.finished),
  ];
  const removal = button(
    'Delete',
    () => deleteResult(game.replay ?? game.id, what),
    `Delete ${what}`,
  );
  return make('li', {}, row(namesIn(game).join(', '), details, removal));
}

/** @param {StoredParty} party */
function partyItem(party) {
  const { id, title, stored, names } = party;
  const what = partyWords(party);
  const page = make(
    'a',
    { className: 'button', href: `./?results=${id}`, target: '_blank' },
    'Open',
  );
  const removal = button('Delete', () => deleteResult(id, what), `Delete ${what}`);
  const details = [names.join(', '), stored && when(1000 * stored)];
  return make('li', {}, row(title || 'A party', details, page, removal));
}

/** @param {number} shown @param {number} total */
function countWords(shown, total) {
  if (total === 0) return byId('find').value ? 'None is found.' : 'There are none.';
  return shown < total ? `The newest ${shown} of ${total}. Search for the others.` : '';
}

/**
 * @template Item
 * @param {'results' | 'parties'} list
 * @param {(item: Item) => boolean} test
 * @param {(item: Item) => HTMLElement} draw
 */
async function refreshList(list, test, draw) {
  const search = searches;
  const isWanted = () => search === searches;
  const found = await findStored(list, { enough: MOST_RESULTS + 1, test, isWanted });
  if (!found) return;
  fill(list, found.slice(0, MOST_RESULTS), draw);
  const count = Math.min(found.length, MOST_RESULTS);
  const note =
    found.length > count ? `The newest ${count}. Search for the others.` : countWords(count, count);
  setText(`${list}-note`, note);
}

async function refreshStored() {
  searches++;
  const matches = matcherOf(byId('find').value);
  // An older result has no title, but its room's name was made from that.
  const name = toRoomName(byId('find').value);
  /** @param {StoredGame} game */
  const isFound = (game) =>
    game.room === name || [game.room, game.title ?? '', ...namesIn(game)].some(matches);
  await Promise.all([
    refreshList('parties', ({ title, names }) => [title, ...names].some(matches), partyItem),
    refreshList('results', isFound, resultItem),
  ]);
}

async function refreshRooms() {
  const find = byId('find').value.trim();
  const { rooms, total, whole } = await (await ask('GET', 'rooms', { find })).json();
  if (find !== byId('find').value.trim()) return;
  fill('rooms', rooms, roomItem);
  const warning = whole ? '' : 'A process of the cluster did not answer, so some may be missing. ';
  setText('rooms-note', warning + countWords(rooms.length, total));
}

async function refreshLive() {
  await refreshRooms();
  fill('bans', (await (await ask('GET', 'bans')).json()).bans, banItem);
}

async function refreshAll() {
  await refreshLive();
  await refreshStored();
}

/** A search may read the whole store, so it is done again only if there is something new. */
async function refreshUnasked() {
  await refreshLive();
  const pages = ['results', 'parties'].map(async (list) => (await ask('GET', list)).text());
  const newest = (await Promise.all(pages)).join();
  if (newest !== newestStored || passingFailure) await refreshStored();
  newestStored = newest;
  if (byId('said').textContent === passingFailure) setText('said', '');
  passingFailure = '';
}

/** A list must not shift under a pointer that is about to press one of its buttons. */
const isAimedAt = () =>
  matchMedia('(hover: hover)').matches &&
  document.querySelector('li:hover') &&
  performance.now() - pointerMovedMs < REFRESH_MS;

async function refreshWhenDue() {
  if (!hasToken() || document.hidden || isRefreshing || isAimedAt()) return;
  isRefreshing = true;
  await attempt(refreshUnasked);
  isRefreshing = false;
}

async function downloadBackup() {
  setText('said', 'Making a backup…');
  const href = URL.createObjectURL(await (await ask('GET', 'backup')).blob());
  make('a', { href, download: `carom-${new Date().toISOString().slice(0, 10)}.db` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return 'The backup is in your downloads.';
}

async function signIn() {
  const token = byId('token').value.trim();
  if (!/^[!-~]+$/.test(token)) return 'A token has only ASCII letters, digits and signs.';
  keepToken(token);
  byId('token').value = '';
  await ask('GET', 'bans').catch((error) => {
    forgetToken();
    throw error;
  });
  await refreshAll();
  return '';
}

/** @param {string} id */
async function wordsForStored(id) {
  /** @param {StoredGame & StoredParty} item */
  const test = (item) => (item.replay ?? item.id) === id;
  const [party] = (await findStored('parties', { enough: 1, test })) ?? [];
  if (party) return partyWords(party);
  const [game] = (await findStored('results', { enough: 1, test })) ?? [];
  return game ? gameWords(game) : `the result ${id}`;
}

async function deleteLinked() {
  const [id] = byId('link').value.match(/[0-9a-f]{32}/) ?? [];
  if (!id) return 'That link names no replay and no results.';
  await deleteResult(id, await wordsForStored(id));
}

/** @param {string} id @param {() => unknown} act */
function onSubmit(id, act) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    act();
  };
}

onSubmit('sign-in', () => attempt(signIn));
onSubmit('ban', () => ban(byId('address').value.trim()));
onSubmit('delete', () => attempt(deleteLinked));
byId('backup').onclick = () => attempt(downloadBackup);
byId('sign-out').onclick = () => {
  forgetToken();
  location.reload();
};
byId('find').oninput = () => {
  for (const list of ['parties', 'results']) setText(`${list}-note`, 'Searching…');
  attempt(refreshStored);
  attempt(refreshRooms);
};
document.onpointermove = () => {
  pointerMovedMs = performance.now();
};
setInterval(refreshWhenDue, REFRESH_MS);
document.onvisibilitychange = refreshWhenDue;
if (hasToken()) attempt(refreshUnasked);
