// Translates for a WebAssembly program. See common/sentence.c.

import { t } from '../base/language.js';

const VALUE_WORDS = 4;
const encoder = new TextEncoder();

/**
 * The two imports, for one instance.
 * @param {{bytes: Uint8Array, text: (address: number) => string}} program
 * @returns {Record<string, (...values: number[]) => number>}
 */
export function sentenceImports(program) {
  /** Where each translation lies in the program's store. @type {Map<string, number>} */
  const stored = new Map();
  let used = 0;

  /** @param {number} values the address of a list of NamedValue @param {string} name */
  function findValue(values, name) {
    const words = new Int32Array(program.bytes.buffer, values);
    for (let at = 0; words[at]; at += VALUE_WORDS) {
      if (program.text(words[at]) !== name) continue;
      if (!words[at + 1]) return words[at + 2];
      const text = program.text(words[at + 1]);
      return words[at + 3] & 1 ? `\u2068${text}\u2069` : text;
    }
  }

  return {
    translate(address, store, capacity) {
      const english = program.text(address);
      const translation = t(english);
      if (translation !== english && !stored.has(translation)) {
        const bytes = encoder.encode(`${translation}\0`);
        if (used + bytes.length > capacity) return address;
        program.bytes.set(bytes, store + used);
        stored.set(translation, store + used);
        used += bytes.length;
      }
      return stored.get(translation) ?? address;
    },
    format(message, values, buffer, capacity) {
      const sentence = t(program.text(message), (name) => findValue(values, name));
      return encoder.encodeInto(sentence, program.bytes.subarray(buffer, buffer + capacity))
        .written;
    },
  };
}
