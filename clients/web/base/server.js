// The server's HTTP routes. Every address is relative, so the page works under a path prefix.

/** @typedef {{build: string, public_url: ?string, local_only: boolean, addresses: string[]}} Facts */

/** Resolves to undefined if there is no good answer. @param {string} route @returns {Promise<any>} */
export async function ask(route) {
  try {
    const response = await fetch(`api/${route}`, { signal: AbortSignal.timeout?.(8000) });
    if (response.ok) return await response.json();
  } catch {}
}

/** The objects in a list of an answer, or undefined. @param {string} route @param {string} key */
export async function askList(route, key) {
  const list = (await ask(route))?.[key];
  if (Array.isArray(list)) return list.filter(Boolean);
}

/** @type {string | undefined} */
let firstBuild;

/**
 * Asks the server about itself. If it has been upgraded since the page was loaded, so is the page.
 * @returns {Promise<Partial<Facts>>}
 */
export async function checkServer() {
  const facts = (await ask('server')) ?? {};
  if (typeof facts.build === 'string') {
    firstBuild ??= facts.build;
    if (facts.build !== firstBuild) location.reload();
  }
  return facts;
}
