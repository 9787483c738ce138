// The server's routes for its operator. The token lasts as long as the tab, and only ever travels in
// a header, which no other site can have a browser send.

const KEY = 'carom:admin-token';
// By this the server tells a tab that has signed in from a guesser at the same address.
const SESSION = 'carom:admin-session';

export const hasToken = () => sessionStorage.getItem(KEY) !== null;
/** @param {string} token */
export function keepToken(token) {
  sessionStorage.setItem(KEY, token);
  sessionStorage.setItem(SESSION, crypto.getRandomValues(new Uint32Array(4)).join('-'));
}
export const forgetToken = () => sessionStorage.removeItem(KEY);

/**
 * Rejects with the server's sentence, and its status as the cause. A token that it does not know is forgotten.
 * @param {'GET' | 'POST'} method
 * @param {string} route
 * @param {Record<string, string>} query
 */
export async function ask(method, route, query = {}) {
  const headers = {
    authorization: `Bearer ${sessionStorage.getItem(KEY)}`,
    'carom-session': sessionStorage.getItem(SESSION) ?? '',
  };
  const response = await fetch(`api/admin/${route}?${new URLSearchParams(query)}`, {
    method,
    headers,
  }).catch(() => Promise.reject(new Error('The server cannot be reached.')));
  if (response.ok) return response;
  if (response.status === 401) forgetToken();
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? `The server answered ${response.status}.`, { cause: response.status });
}

/**
 * @typedef {{replay: string | null, id: string, room: string, world: string, mode: string, score: number, finished: string,
 *   players: {name: string}[]}} StoredGame
 */

/** The high scores and the newest replays, which is what visitors see. Newest first. */
export async function shownResults() {
  const [{ boards = [] }, { replays = [] }] = await Promise.all(
    ['api/scores', 'api/replays?limit=200'].map(async (url) => (await fetch(url)).json()),
  );
  /** @type {StoredGame[]} */
  const games = [...replays, ...boards.flatMap((/** @type {any} */ board) => board.scores)];
  const distinct = new Map(games.map((game) => [game.replay ?? game.id, game]));
  return [...distinct.values()].sort((a, b) => b.finished.localeCompare(a.finished));
}
