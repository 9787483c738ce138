// Shows what the address asks for: a room, a replay, a party's results or the lobby.

import { limitCharacters } from './base/characters.js';
import { giveUp, prepareDialogs, RELOAD, showProblem } from './base/dialogs.js';
import { byId } from './base/elements.js';
import { languageReady, t } from './base/language.js';
import { loadDev, loadLanguagePicker, loadLobby, loadParty, loadReplay } from './base/parts.js';
import { roomLink, toRoomName } from './base/rooms.js';
import { Core, fetchProgram } from './core/core.js';
import { followLink, showGame } from './game/game.js';

async function start() {
  const query = new URLSearchParams(location.search);
  const [room, replay, results] = ['room', 'replay', 'results'].map((key) => query.get(key));
  // The lobby comes alongside the core, and not after it.
  if (!room && !replay && !results) loadLobby();
  const [hasProgram] = await Promise.all([fetchProgram(), languageReady]);
  prepareDialogs();
  if (!hasProgram) {
    return showProblem(t('The game could not be fetched from the server.'), RELOAD);
  }
  if (replay) return (await loadReplay()).showReplay(replay);

  if (byId('dev')) await (await loadDev()).startDevPanel();
  const core = await Core.create();
  if (results) return (await loadParty()).showSavedResults(core, results);
  if (room) {
    // The box on the page for a wrong address sends whatever was pasted into it.
    if (/[/?]/.test(room)) {
      const address = (await loadLobby()).addressOfJoin(room) ?? './';
      if (new URLSearchParams(address).get('room') !== room) return location.replace(address);
    }
    if (toRoomName(room)) return followLink(core, toRoomName(room), query.has('watch'));
    return showProblem(t('That link names no room. A name has a letter or a digit in it.'));
  }
  const { showLobby } = await loadLobby();
  // Staying in the document keeps the click's leave to play sound.
  showLobby(core, (name, watch, visit) => {
    if (!byId('lobby').hidden) history.pushState(null, '', roomLink(name, watch));
    showGame(core, name, watch, visit);
  });
}

// A document only ever goes from the lobby to one game, so no screen needs taking down.
window.onpopstate = () => location.reload();
window.onpageshow = ({ persisted }) => persisted && location.reload();

Object.assign(window, { carom: { Core } }); // for the console, and for tests

if (byId('too-old').hidden) {
  limitCharacters();
  for (const control of document.querySelectorAll('.language')) {
    control.addEventListener('click', async () => (await loadLanguagePicker()).pickLanguage());
  }
  start().catch(giveUp);
}
