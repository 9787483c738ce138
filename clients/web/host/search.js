// Finds names by a part of them, whatever the case and the accents.

/** It knows the letters that have no accent to strip, such as ø and ł. */
const collator = new Intl.Collator('en', { sensitivity: 'base' });

/** Upper case also turns ß into SS. @param {string} text */
const fold = (text) => text.normalize('NFKD').replace(/\p{M}/gu, '').toUpperCase();

/** @param {string} query @returns {(name: string) => boolean} */
export function matcherOf(query) {
  const part = fold(query.trim());
  /** The same thousand names come with every message. @type {Map<string, boolean>} */
  const known = new Map();
  /** @param {string} name */
  const holdsPart = (name) => {
    for (let at = 0; at + part.length <= name.length; at++) {
      if (!collator.compare(name.slice(at, at + part.length), part)) return true;
    }
    return false;
  };
  return (name) => {
    if (!known.has(name)) known.set(name, holdsPart(fold(name)));
    return Boolean(known.get(name));
  };
}

/** @param {{name: string}} a @param {{name: string}} b */
export const byName = (a, b) => collator.compare(a.name, b.name);
