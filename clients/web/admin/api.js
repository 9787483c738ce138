// The server's routes for its operator. The token lasts as long as the tab, and only ever travels in
// a header, which no other site can have a browser send.

const KEY = 'carom:admin-token';
// By this the server tells a tab that has signed in from a guesser at the same address.
const SESSION = 'carom:admin-session';

const NO_ANSWER = 0;

/** Whether `ask` failed because the server is away, of which a proxy tells by a status. @param {Error} error */
export const isOutage = ({ cause }) => [NO_ANSWER, 502, 504].includes(Number(cause));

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
  }).catch(() => Promise.reject(new Error('The server cannot be reached.', { cause: NO_ANSWER })));
  if (response.ok) return response;
  if (response.status === 401) forgetToken();
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? `The server answered ${response.status}.`, { cause: response.status });
}

/**
 * The stored results or parties that pass `test`, newest first. It reads page after page until it
 * has `enough`, and gives up with nothing once `isWanted` is false.
 * @template Item
 * @param {'results' | 'parties'} route
 * @param {{enough: number, test: (item: Item) => boolean, isWanted?: () => boolean}} search
 */
export async function findStored(route, { enough, test, isWanted = () => true }) {
  /** @type {Item[]} */
  const found = [];
  let after = 0;
  do {
    const page = await (await ask('GET', route, { after: String(after) })).json();
    if (!isWanted()) return undefined;
    found.push(...page[route].filter(test));
    after = page.next;
  } while (after && found.length < enough);
  return found;
}
