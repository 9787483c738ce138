// Names for new rooms, and codes for new parties.

import '../main.js'; // see parts.js
import { randomSeed } from '../core/core.js';
import { ask } from './server.js';

const ADJECTIVES = 'amber bold brisk calm jolly keen lucky merry neon quick sunny zesty'.split(' ');
const ANIMALS = 'crab crane fox gecko heron koala lynx moth newt otter panda wren'.split(' ');
// With no vowels they spell no word, and none looks like another.
const CODE_SIGNS = [...'bcdfghjkmnpqrtvwxz234679'];
const NAMES_OFFERED = 32;
const CHECK_MS = 3000;

/** @param {string[]} words */
const pick = (words) => words[randomSeed() % words.length];

/** One that holds none of the server's blocked words. @param {() => string} invent */
async function allowedName(invent) {
  const names = Array.from({ length: NAMES_OFFERED }, invent);
  const answer = await ask(`allowed-room?among=${names}`, CHECK_MS);
  return names.find((name) => name === answer?.room) ?? names[0];
}

/** The name of an unlisted room is all that keeps strangers out, so it is harder to guess. */
export function inventRoomName(listed = true) {
  const secret = () => randomSeed().toString(36);
  const ending = () => (listed ? randomSeed() % 1000 : secret() + secret());
  return allowedName(() => `${pick(ADJECTIVES)}-${pick(ANIMALS)}-${ending()}`);
}

/** Whether it looks like one that was invented for an unlisted room. @param {string} name */
export function isSecretName(name) {
  const [adjective, animal, ending = ''] = name.split('-');
  return ADJECTIVES.includes(adjective) && ANIMALS.includes(animal) && ending.length > 3;
}

/** One of 190 million, and short enough to type from the back of a hall. */
export const inventPartyCode = () =>
  allowedName(() => Array.from({ length: 6 }, () => pick(CODE_SIGNS)).join(''));
