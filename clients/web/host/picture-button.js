// The way to the picture's dialog, for a party that has a game with a picture.

import { byId, show } from '../base/elements.js';
import { loadPicture } from '../base/parts.js';
import { sceneOf } from '../base/words.js';

/** @param {string} id of the button @param {import('../base/words.js').Game[]} rounds */
export function offerPicture(id, rounds) {
  const hasPicture = rounds.some((round) => sceneOf(round)?.hasPicture);
  show(id, hasPicture);
  byId(id).onclick = async () => (await loadPicture()).openPictureDialog();
}
