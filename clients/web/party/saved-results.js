// The results of a party, which outlast its room.

import { RELOAD, showProblem } from '../base/dialogs.js';
import { show } from '../base/elements.js';
import { openGameView } from '../game/game-view.js';
import { showFinale, turnTo } from './pages.js';

/** @param {string} id */
export async function showSavedResults(id) {
  const response = await fetch(`api/parties/${encodeURIComponent(id)}`).catch(() => {});
  if (response?.status === 404) {
    return showProblem('These results are not here. The server keeps only the newest ones.');
  }
  const results = response?.ok && (await response.json().catch(() => {}));
  if (!Array.isArray(results?.guests)) {
    return showProblem('The results could not be fetched from the server.', RELOAD);
  }
  openGameView(`${results.title || 'A party’s results'}`);
  turnTo('finished');
  for (const part of ['mute', 'facts']) show(part, false);
  show('dock', true);
  showFinale(results, id, undefined, results.finished ? undefined : 'The standings so far');
}
