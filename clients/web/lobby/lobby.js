// The lobby: the worlds, the live rooms and the high scores.

import { byId, count, fill, make, setText, show, span } from '../base/elements.js';
import { inventRoomName, roomLink } from '../base/rooms.js';
import { ask, askList, checkServer } from '../base/server.js';
import { preferences } from '../base/settings.js';
import { playReplay } from '../game/replay.js';
import { gameTitle, openRoomForm } from './room-form.js';
import { showScores } from './scores.js';
import { worldCard } from './world-card.js';

/** @import {Scene} from '../core/core.js' */
/**
 * @typedef {{room: string, world: string, mode: string, players: number, bots: number,
 *   seats: number, free: number, spectators: number}} Room
 */

const REFRESH_MS = 3000;
const REFRESHES_FOR_SCORES = 4;
const ROOMS_AT_FIRST = 8;
const MAX_ROOMS = 500;

/** @param {Scene[]} scenes @param {Room} room */
function roomRow(scenes, room) {
  const { players, seats, bots, free, spectators } = room;
  const facts = [gameTitle(scenes, room), `${players}/${seats} seats`];
  if (bots) facts.push(count(bots, 'bot'));
  if (spectators) facts.push(`${spectators} watching`);

  /** @param {string} text @param {boolean} watch */
  const link = (text, watch) =>
    make(
      'a',
      { className: watch ? 'button' : 'button primary', href: roomLink(room.room, watch) },
      text,
      span('unseen', ` in ${room.room}`),
    );
  return make(
    'li',
    {},
    make(
      'div',
      {},
      make('b', {}, `${room.room}`),
      make('small', { className: 'facts' }, ...facts.map((fact) => span('', fact))),
    ),
    free ? link('Play', false) : span('tag', 'full'),
    link('Watch', true),
  );
}

/** @param {Scene[]} scenes @param {number} limit */
async function showRooms(scenes, limit) {
  const answer = await ask(`rooms?limit=${limit}`);
  const reached = Array.isArray(answer?.rooms);
  /** @type {Room[]} */
  const rooms = reached ? answer.rooms.filter(Boolean) : [];
  fill('rooms', rooms, (room) => roomRow(scenes, room));
  show('more-rooms', answer?.total > limit && limit < MAX_ROOMS);
  const empty = reached
    ? 'Nobody is playing yet. Press Play, then invite the others.'
    : 'The server does not answer. This page keeps trying.';
  setText('rooms-news', rooms.length ? '' : empty);
}

/**
 * @param {Scene[]} scenes
 * @param {Parameters<typeof openRoomForm>[1]} enter
 */
export function showLobby(scenes, enter) {
  /** Joins the busiest room that has a seat, or opens one. @param {Scene} scene */
  const play = async ({ world, mode }) => {
    const query = `rooms?free&limit=1&world=${world}${mode && `&mode=${mode}`}`;
    const room = (await askList(query, 'rooms'))?.[0]?.room ?? inventRoomName();
    enter(`${room}`, false, { world, options: mode ? { mode } : {} });
  };
  /** @param {Scene} scene */
  const openRoom = (scene) => openRoomForm(scenes, enter, { scene });
  for (const world of new Set(scenes.map((scene) => scene.world))) {
    const modes = scenes.filter((scene) => scene.world === world);
    byId('worlds').append(worldCard(modes, play, openRoom));
  }

  const name = byId('name');
  name.value = preferences.get('name') ?? '';
  name.oninput = () => preferences.set('name', name.value);

  const picker = byId('replay-file');
  byId('open-replay').onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) playReplay(file, file.name);
    picker.value = '';
  };

  let limit = ROOMS_AT_FIRST;
  let refreshes = 0;
  const refresh = () => {
    if ((refreshes && document.hidden) || byId('lobby').hidden) return;
    checkServer();
    showRooms(scenes, limit);
    if (refreshes++ % REFRESHES_FOR_SCORES === 0) showScores(scenes);
  };
  byId('more-rooms').onclick = () => {
    limit = Math.min(limit * 4, MAX_ROOMS);
    refresh();
  };
  show('lobby', true);
  refresh();
  setInterval(refresh, REFRESH_MS);
}
