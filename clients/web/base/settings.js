// What the browser remembers. Where it refuses to store anything, the page works without.

/** @param {'localStorage' | 'sessionStorage'} place */
const store = (place) => ({
  /** @param {string} key @returns {any} */
  get(key) {
    try {
      return JSON.parse(window[place][`carom:${key}`]);
    } catch {}
  },
  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      window[place][`carom:${key}`] = JSON.stringify(value);
    } catch {}
  },
});

/** The name and the sound switch, for every visit. */
export const preferences = store('localStorage');
/** A seat's token. It outlives a reload, but other tabs have seats of their own. */
export const tabMemory = store('sessionStorage');
