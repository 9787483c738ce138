// The lobby: the worlds, the way to a party, the live rooms and the high scores.

import '../main.js'; // see base/parts.js
import { byId, fill, labelled, make, setText, show, span } from '../base/elements.js';
import { N_, t } from '../base/language.js';
import { loadHost, loadInventedNames, loadReplay } from '../base/parts.js';
import { recallVisit, roomLink } from '../base/rooms.js';
import { ask, askList, checkServer } from '../base/server.js';
import { myName, preferences } from '../base/settings.js';
import { gameTitle } from '../base/words.js';
import { build } from '../core/core.js';
import { waitForWorld } from '../core/worlds.js';
import { isNewTo, openHelp } from '../game/help.js';
import { showScores } from './scores.js';
import { addressOfJoin } from './typed-link.js';
import { offerWayBack, unfinishedVisit } from './way-back.js';
import { worldCard } from './world-card.js';

/** @import {Core, Scene} from '../core/core.js' */
/** @import {Enter} from '../base/rooms.js' */
/**
 * @typedef {{room: string, title?: string, world: string, mode: string, players: number,
 *   bots: number, seats: number, free: number, spectators: number, hosted?: boolean}} Room
 */

export { addressOfJoin };

/** A party's guests, who all share the board of a game at many tables. */
const LARGEST_CROWD = 1024;
const REFRESH_MS = 3000;
const REFRESHES_FOR_SCORES = 4;
const ROOMS_AT_FIRST = 8;
const MAX_ROOMS = 500;
const SEARCH_MS = 2000;
const CONTEST_BOTS = 3;

/** @param {Room} room */
function roomRow(room) {
  const { players, seats, bots, free, spectators, hosted } = room;
  const facts = hosted
    ? [t('Party')]
    : [gameTitle(room), t('{players}/{seats} seats', { players, seats })];
  if (bots) facts.push(t('{bots, plural, one {# bot} other {# bots}}', { bots }));
  if (spectators) facts.push(t('{spectators} watching', { spectators }));

  /** @param {string} text @param {string} label @param {boolean} watch */
  const link = (text, label, watch) =>
    labelled(
      make(
        'a',
        { className: watch ? 'button' : 'button primary', href: roomLink(room.room, watch) },
        text,
      ),
      t(label, { room: room.room }),
    );
  return make(
    'li',
    {},
    make(
      'div',
      {},
      make('b', { dir: 'auto' }, `${room.title || room.room}`),
      make('small', { className: 'facts' }, ...facts.map((fact) => span('', fact))),
    ),
    free || hosted
      ? link(t('Play'), N_('Play in {room}'), false)
      : link(t('Queue'), N_('Queue in {room}'), false),
    link(t('Watch'), N_('Watch in {room}'), true),
  );
}

/** @param {number} limit */
async function showRooms(limit) {
  const answer = await ask(`rooms?limit=${limit}`);
  const reached = Array.isArray(answer?.rooms);
  /** @type {Room[]} */
  const rooms = reached ? answer.rooms.filter(Boolean) : [];
  fill('rooms', rooms, roomRow);
  show('more-rooms', answer?.total > limit && limit < MAX_ROOMS);
  const empty = reached
    ? t('Nobody is playing yet. Press Play, then invite the others.')
    : t('The server does not answer. This page keeps trying.');
  setText('rooms-note', rooms.length ? '' : empty);
}

function keepListsFresh() {
  let limit = ROOMS_AT_FIRST;
  let refreshes = 0;
  const refresh = () => {
    if ((refreshes && document.hidden) || byId('lobby').hidden) return;
    checkServer();
    showRooms(limit);
    if (refreshes++ % REFRESHES_FOR_SCORES === 0) showScores();
  };
  byId('more-rooms').onclick = () => {
    limit = Math.min(limit * 4, MAX_ROOMS);
    refresh();
  };
  refresh();
  setInterval(refresh, REFRESH_MS);
}

/**
 * Goes back to the game that this tab left behind, or joins the busiest room that suits a stranger,
 * or opens one, where a contest gets bots, and a game for a crowd one in every seat.
 * @param {Scene} scene @param {Enter} enter
 */
async function play({ world, mode, seconds, maxPlayers, crowd }, enter) {
  const left = unfinishedVisit();
  if (left?.world === world && (left.options?.mode ?? '') === mode) {
    return enter(left.room, false, recallVisit(left.room));
  }
  const query = `rooms?quick&exact&limit=1&${new URLSearchParams({ world, mode })}`;
  const [found, names] = await Promise.all([
    askList(query, 'rooms', SEARCH_MS),
    loadInventedNames(),
  ]);
  const room = `${found?.[0]?.room ?? (await names.inventRoomName())}`;
  const bots = seconds ? Math.min(crowd ? maxPlayers : CONTEST_BOTS, maxPlayers) : undefined;
  const { token, claim } = recallVisit(room);
  if (!byId('lobby').hidden)
    enter(room, false, { world, options: { mode: mode || undefined, bots }, token, claim });
}

function wireFields() {
  const name = byId('name');
  name.value = myName();
  name.oninput = () => preferences.set('name', name.value.trim());

  const code = byId('room-code');
  code.oninput = () => code.setCustomValidity('');
  byId('find-room').onsubmit = (event) => {
    event.preventDefault();
    const address = addressOfJoin(code.value);
    if (address) return location.assign(address);
    code.setCustomValidity(t('That link names no room.'));
    code.reportValidity();
  };

  const picker = byId('replay-file');
  byId('open-replay').onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) loadReplay().then((replay) => replay.playReplay(file, file.name));
    picker.value = '';
  };
}

/** @param {Core} core @param {Enter} enter */
export function showLobby(core, enter) {
  const { scenes } = build;
  /** @param {Scene} scene */
  const explainAndPlay = async (scene) => {
    await waitForWorld(core, scene);
    if (!isNewTo(scene) || (await openHelp(core, scene, t('Play')))) await play(scene, enter);
  };
  /** @param {Scene} scene */
  const openRoom = ({ world, mode }) =>
    loadHost().then((host) => host.openRoomForm(enter, { world, options: { mode } }));
  for (const world of new Set(scenes.map((scene) => scene.world))) {
    const modes = scenes.filter((scene) => scene.world === world);
    byId('worlds').append(worldCard(modes, explainAndPlay, openRoom));
  }
  const most = Math.max(
    ...scenes.map(({ crowd, maxPlayers }) => (crowd ? LARGEST_CROWD : maxPlayers)),
  );
  setText(
    'tagline',
    t('One board, up to {players, plural, one {# player} other {# players}}.', { players: most }),
  );
  byId('host-party').onclick = () => loadHost().then((host) => host.openPartyForm(enter));
  const { hash } = location;
  if (hash.startsWith('#set-up=')) {
    history.replaceState(null, '', './');
    loadHost().then((host) => host.openPartyForm(enter, hash));
  }

  offerWayBack();
  wireFields();
  show('lobby', true);
  keepListsFresh();
}
