// The server's HTTP routes. Every address is relative, so the page works under a path prefix.

/**
 * @typedef {{build: string, public_url: ?string, local_only: boolean, addresses: string[],
 *   route_names: string[]}} Facts
 */

const THIS_COMPUTER = /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;

export const isThisComputer = (hostname = location.hostname) => THIS_COMPUTER.test(hostname);

/** Resolves to undefined if there is no good answer. @param {string} route @returns {Promise<any>} */
export async function ask(route, timeoutMs = 8000) {
  try {
    const response = await fetch(`api/${route}`, { signal: AbortSignal.timeout(timeoutMs) });
    if (response.ok) return await response.json();
  } catch {}
}

/**
 * Takes as long as it needs. There is a `body` only if it came whole, and could be read.
 * @template Body
 * @param {string} address @param {(response: Response) => Promise<Body>} read
 */
export async function download(address, read) {
  const response = await fetch(address).catch(() => {});
  const body = response?.ok ? await read(response).catch(() => undefined) : undefined;
  return { body, isMissing: response?.status === 404 };
}

/**
 * The objects in a list of an answer, or undefined.
 * @param {string} route @param {string} key @param {number} [timeoutMs]
 */
export async function askList(route, key, timeoutMs) {
  const list = (await ask(route, timeoutMs))?.[key];
  if (Array.isArray(list)) return list.filter(Boolean);
}

/**
 * Tries until there is an answer, at ever longer intervals.
 * @template Answer
 * @param {() => Promise<Answer | undefined>} attempt
 */
export async function retryUntilAnswered(attempt) {
  for (let waitMs = 500; ; waitMs = Math.min(2 * waitMs, 5000)) {
    const answer = await attempt();
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, waitMs));
  }
}

/** @type {string | undefined} */
let firstBuild;
let reloading = false;

/**
 * Asks the server about itself. If it has been upgraded since the page was loaded, so is the page.
 * @returns {Promise<Partial<Facts> | undefined>} undefined if there is no server for this page
 */
export async function checkServer() {
  const facts = await ask('server');
  if (typeof facts?.build === 'string') {
    firstBuild ??= facts.build;
    if (facts.build !== firstBuild && !reloading) {
      reloading = true;
      location.reload();
    }
  }
  return reloading ? undefined : facts;
}
