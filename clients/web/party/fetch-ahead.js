// Fetches the code of a party's next game before it is played.

import { sceneOf } from '../base/words.js';

/** @import {Core, Frame, Scene} from '../core/core.js' */
/** @import {Party} from './party-view.js' */

// Every guest hears of a round at the same moment, so each waits for a random share of this.
const SPREAD_MS_PER_GUEST = 20;
const MAX_SPREAD_MS = 20_000;

/** @type {Set<Scene>} */
const planned = new Set();

/** @param {Core} core @param {Frame} frame @param {Party} party */
export function fetchAhead(core, { choices }, { plan, phase, round: current, next, count }) {
  /** @param {number} round */
  const sceneOfRound = (round) => plan[round - 1] && sceneOf(plan[round - 1]);
  const begun = phase === 'playing' && sceneOfRound(current);
  if (begun) core.load(begun);
  for (const round of [next, ...choices.map((choice) => choice.round)]) {
    const scene = sceneOfRound(round);
    if (!scene || planned.has(scene)) continue;
    planned.add(scene);
    const spreadMs = Math.min(count * SPREAD_MS_PER_GUEST, MAX_SPREAD_MS);
    setTimeout(() => core.load(scene), Math.random() * spreadMs);
  }
}
