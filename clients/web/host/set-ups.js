// A party's set-up: the last one, those that are saved under a name, and one in a link.

import { byId, make, setText, show } from '../base/elements.js';
import { t } from '../base/language.js';
import { preferences } from '../base/settings.js';
import { sceneOf } from '../base/words.js';

/** @import {Values} from './options.js' */

const MAX_SAVED = 20;
const MAX_ROUNDS = 20;
/** All that a set-up holds, by type. A password and a party's code are no part of one. */
const KEYS = {
  string: ['title', 'skill'],
  number: ['minutes', 'teams', 'bots'],
  boolean: ['auto', 'voting', 'listed', 'nicknames', 'choose_teams'],
};
const USUAL = { minutes: 10, auto: true };

/** What is usable of it, since it may come from a link or from an older page. @param {any} given @returns {Values} */
function setUpOf(given) {
  /** @type {Values} */
  const setUp = { ...USUAL };
  for (const [type, keys] of Object.entries(KEYS)) {
    for (const key of keys) if (typeof given?.[key] === type) setUp[key] = given[key];
  }
  if (Array.isArray(given?.team_names)) setUp.team_names = given.team_names.slice(0, 4).map(String);
  const rounds = Array.isArray(given?.rounds) ? given.rounds.filter(Boolean).filter(sceneOf) : [];
  if (rounds.length) setUp.rounds = rounds.slice(0, MAX_ROUNDS);
  return setUp;
}

export const lastSetUp = () => setUpOf(preferences.get('set-up'));

/** @param {Values} options */
export const rememberSetUp = (options) => preferences.set('set-up', setUpOf(options));

/** It is in the fragment, which no server is sent. @param {Values} options */
const linkOf = (options) =>
  `${location.origin}${location.pathname}#set-up=${encodeURIComponent(JSON.stringify(setUpOf(options)))}`;

/** Undefined if the link is damaged. @param {string} fragment */
export function setUpOfLink(fragment) {
  try {
    const given = JSON.parse(decodeURIComponent(fragment.slice(fragment.indexOf('=') + 1)));
    if (given?.constructor === Object) return setUpOf(given);
  } catch {}
}

/** @returns {[name: string, setUp: Values][]} */
function savedSetUps() {
  const saved = preferences.get('set-ups');
  return Array.isArray(saved) ? saved.filter((entry) => typeof entry?.[0] === 'string') : [];
}

function listSaved(chosen = '') {
  const names = savedSetUps().map(([name]) => name);
  byId('set-up-choice').replaceChildren(
    make('option', { value: '' }, t('Choose…')),
    ...names.map((name) => new Option(name, name, false, name === chosen)),
  );
  show('set-up-choice-field', names.length);
  show('forget-set-up', chosen);
}

/** @param {Values} options */
function save(options) {
  const name = byId('set-up-name').value.trim() || options.title;
  const others = savedSetUps().filter(([other]) => other !== name);
  if (!name) return t('Give the set-up a name first.');
  if (others.length >= MAX_SAVED)
    return t('This browser keeps {most} set-ups. Delete one first.', { most: MAX_SAVED });
  preferences.set('set-ups', [...others, [name, setUpOf(options)]]);
  listSaved(name);
  return t('Saved in this browser as “{name}”.', { name });
}

/** @param {Values} options */
async function share(options) {
  const field = byId('set-up-link');
  Object.assign(field, { value: linkOf(options), hidden: false }).select();
  try {
    await navigator.clipboard.writeText(field.value);
    return t('The link is copied. It holds no password.');
  } catch {
    return t('Copy this link. It holds no password.');
  }
}

/** @param {() => Values} read what the form holds now @param {(setUp: Values) => void} load */
export function offerSetUps(read, load) {
  const [choice, name] = [byId('set-up-choice'), byId('set-up-name')];
  listSaved();
  show('set-up-link', false);
  setText('set-up-note', '');
  choice.onchange = () => {
    const found = savedSetUps().find(([each]) => each === choice.value);
    show('forget-set-up', found);
    name.value = choice.value;
    if (found) load(setUpOf(found[1]));
  };
  byId('forget-set-up').onclick = () => {
    preferences.set(
      'set-ups',
      savedSetUps().filter(([each]) => each !== choice.value),
    );
    listSaved();
  };
  byId('save-set-up').onclick = () => setText('set-up-note', save(read()));
  byId('share-set-up').onclick = async () => setText('set-up-note', await share(read()));
  // Enter would open the party.
  name.onkeydown = (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    byId('save-set-up').click();
  };
}
