// Shows what the address asks for: a room, a replay or the lobby.

import { byId, giveUp, showProblem } from './base/elements.js';
import { roomLink, toRoomName } from './base/rooms.js';
import { Core } from './core/core.js';
import { showGame } from './game/game.js';
import { showReplay } from './game/replay.js';
import { showLobby } from './lobby/lobby.js';

async function start() {
  const query = new URLSearchParams(location.search);
  const [room, replay] = [query.get('room'), query.get('replay')];
  if (replay) return showReplay(replay);

  const core = await Core.create();
  if (room) {
    if (toRoomName(room)) showGame(core, toRoomName(room), query.has('watch'));
    else showProblem('That link names no room. A name is made of letters, digits and hyphens.', '');
    return;
  }
  // Staying in the document keeps the click's leave to play sound.
  showLobby(core.scenes, (name, watch, visit) => {
    if (byId('lobby').hidden) return;
    history.pushState(null, '', roomLink(name, watch));
    showGame(core, name, watch, visit);
  });
}

// A document only ever goes from the lobby to one game, so no screen needs taking down.
window.onpopstate = () => location.reload();
window.onpageshow = ({ persisted }) => persisted && location.reload();

// Unless the lobby lies behind the problem, dismissing it would leave nothing to do.
byId('problem').oncancel = () => {
  if (byId('lobby').hidden) location.assign('./');
};
for (const icon of document.querySelectorAll('header .icon, #download')) {
  icon.setAttribute('title', `${icon.getAttribute('aria-label')}`);
}
for (const button of document.querySelectorAll('.close')) {
  button.addEventListener('click', () => button.closest('dialog')?.close());
}

Object.assign(window, { carom: { Core } }); // for the console, and for tests
if (window.WebAssembly) start().catch(giveUp);
else showProblem('Carom needs WebAssembly, which is switched off in this browser.');
