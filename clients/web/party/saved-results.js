// The results of a party, which outlast its room.

import { RELOAD, showProblem } from '../base/dialogs.js';
import { show } from '../base/elements.js';
import { t } from '../base/language.js';
import { download } from '../base/server.js';
import { openGameView } from '../game/game-view.js';
import { showPodium, showResultLinks, showScreen } from './pages.js';

/** Stored awards know their winners only by number. @param {{awards?: import('./podium.js').Award[], guests: {guest: number}[]}} results */
const namedAwards = ({ awards = [], guests }) =>
  awards.map((award) => ({
    ...award,
    guests: guests.filter(({ guest }) => award.guests.some((winner) => winner.guest === guest)),
  }));

/** @param {import('../core/core.js').Core} core @param {string} id */
export async function showSavedResults(core, id) {
  const address = `api/parties/${encodeURIComponent(id)}`;
  const { body: results, isMissing } = await download(address, (response) => response.json());
  if (isMissing) {
    return showProblem(t('These results are not here. The server keeps only the newest ones.'));
  }
  if (!Array.isArray(results?.guests) || !core.readStandings(results)) {
    return showProblem(t('The results could not be fetched from the server.'), RELOAD);
  }
  openGameView(String(results.title || t('A party’s results')));
  showScreen('finished');
  showPodium(core, core.advance(), namedAwards(results));
  showResultLinks(id, results.games);
  for (const part of ['mute', 'facts', 'results-link']) show(part, false);
  show('dock', true);
}
