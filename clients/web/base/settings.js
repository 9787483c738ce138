// What the browser remembers. Where it refuses to store anything, it lasts as long as the page.

/** @param {'localStorage' | 'sessionStorage'} place */
function store(place) {
  /** What the browser refused to keep. @type {Map<string, unknown>} */
  const refused = new Map();
  return {
    /** @param {string} key @returns {any} */
    get(key) {
      try {
        return refused.get(key) ?? JSON.parse(window[place][`carom:${key}`]);
      } catch {}
    },
    /** @param {string} key @param {unknown} value */
    set(key, value) {
      try {
        window[place][`carom:${key}`] = JSON.stringify(value);
        refused.delete(key);
      } catch {
        refused.set(key, value);
      }
    },
  };
}

/** The name, the sound switch and the keys to rooms, for every visit. */
export const preferences = store('localStorage');
/** A seat's token. It outlives a reload, but other tabs have seats of their own. */
export const tabMemory = store('sessionStorage');

export const myName = () => String(preferences.get('name') ?? '');

export const forgetBrowserId = () => preferences.set('browser', null);

/** 128 random bits by which the server knows this browser again, in another tab too. */
export function browserId() {
  const id = preferences.get('browser') ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
  preferences.set('browser', id);
  return `${id}`;
}
