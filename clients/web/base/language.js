// The visitor's language. Messages are written in English, and looked up in a catalogue:
//
//     t('Level {level} of {levels}', { level, levels })
//
// A catalogue comes after the scripts, so a module's constant is marked with N_, and goes through t
// when it is shown.

import { formatMessage } from './message-format.js';
import { download } from './server.js';
import { preferences } from './settings.js';

const page = document.documentElement;

/** The tags of the languages that the build holds. */
export const LANGUAGES = `en ${page.dataset.languages ?? ''}`.trim().split(' ');

/**
 * `messages` are by the hash of their English. `errors` are the server's, in English, where they
 * have placeholders. See ../languages/translations.
 * @type {{messages: Record<string, string>, errors: string[]}}
 */
let catalogue = { messages: {}, errors: [] };

/** The visitor's own variant of the page's language, for numbers, dates and lists. */
export let locale = new Intl.Locale('en');

/** @param {string} tag */
function expand(tag) {
  try {
    return new Intl.Locale(tag).maximize();
  } catch {}
}

/** A region's own catalogue comes before its language's. @param {string} wish */
function catalogueFor(wish, anyScript = false) {
  const { language, script, region } = expand(wish) ?? {};
  const fitting = LANGUAGES.filter(
    (tag) => expand(tag)?.language === language && (anyScript || expand(tag)?.script === script),
  ).sort((a, b) => a.length - b.length);
  return fitting.find((tag) => tag.endsWith(`-${region}`)) ?? fitting[0];
}

/** Another script, as with zh-TW and zh-Hans, will do if no wish is met. @param {string[]} wishes */
const negotiate = (wishes) =>
  [false, true]
    .flatMap((anyScript) => wishes.map((wish) => catalogueFor(wish, anyScript)))
    .find(Boolean) ?? 'en';

/** FNV-1a. Leaving the English out keeps a catalogue small. @param {string} english */
function keyOf(english) {
  let hash = 2166136261;
  for (const sign of english) hash = Math.imul(hash ^ Number(sign.codePointAt(0)), 16777619);
  return (hash >>> 0).toString(36);
}

/** @param {string} english @returns {string | undefined} */
const lookUp = (english) => catalogue.messages[keyOf(english)];

/** Marks a message for the catalogues, and leaves it in English. @param {string} english */
export const N_ = (english) => english;

/**
 * Translates. Without `values`, braces are just text. "replay|Play" is "Play" with a context.
 * @param {string} english @param {import('./message-format.js').Values} [values]
 * @returns {string}
 */
export function t(english, values) {
  const translation = lookUp(english);
  const message = translation ?? english.replace(/^[a-z]+\|/, '');
  if (!values) return message;
  return formatMessage(message, values, {
    language: translation ? page.lang : 'en',
    locale,
    isolates: page.dir === 'rtl',
    ordinal: (n) => t('{n, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}', { n }),
  });
}

/**
 * The server words its errors in English, with their values filled in. Those that are meant for
 * programmers are in no catalogue.
 * @param {string} sentence
 */
export function translateError(sentence) {
  if (!sentence || page.lang === 'en' || lookUp(sentence)) return t(sentence);
  for (const english of catalogue.errors) {
    const pattern = english.replace(/[$(-+.?[-^|]/g, '\\$&').replace(/\{(\w+)\}/g, '(?<$1>.+)');
    const values = sentence.match(`^${pattern}$`)?.groups;
    if (values) return t(english, values);
  }
  return t('The server has refused that. It says: {sentence}', { sentence });
}

/** Translates markup as it was written, so before any user's text is in it. @param {Element | DocumentFragment} root */
export function translateMarkup(root) {
  for (const element of root.querySelectorAll('*')) {
    if (element.closest('[translate=no]')) continue;
    for (const node of [...element.attributes, ...element.childNodes]) {
      if (!/^(#text|aria-label|placeholder|title|alt)$/.test(node.nodeName)) continue;
      node.nodeValue = `${node.nodeValue}`.replace(/\S(.*\S)?/, (english) => t(english));
    }
  }
}

async function start() {
  const tag = negotiate([preferences.get('language'), ...navigator.languages]);
  const fetched =
    tag !== 'en' && (await download(`languages/${tag}.json`, (response) => response.json())).body;
  if (fetched) {
    catalogue = fetched;
    page.lang = tag;
    page.dir = /Arab|Hebr|Thaa|Syrc|Nkoo|Adlm/.test(`${expand(tag)?.script}`) ? 'rtl' : 'ltr';
  }
  const variant = navigator.languages.find((wish) => catalogueFor(wish) === page.lang);
  // The boards draw their scores in these digits, whatever the language.
  locale = new Intl.Locale(variant ?? page.lang, { numberingSystem: 'latn' });
  translateMarkup(document.body);
}

/** Settles once t can translate. If the catalogue does not come, the page stays English. */
export const languageReady = start();
