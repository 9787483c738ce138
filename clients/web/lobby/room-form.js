// The form that opens a room.

import { byId, show } from '../base/elements.js';
import { inventRoomName, toRoomName } from '../base/rooms.js';
import { offerLevels } from './levels.js';

/** @import {Scene} from '../core/core.js' */

/** @param {string} word */
export const capitalise = (word) => word.replace(/^./, (first) => first.toUpperCase());

/** "Breakout · Arcade". @param {Scene[]} scenes @param {{world: string, mode: string}} game */
export function gameTitle(scenes, { world, mode }) {
  const title = scenes.find((scene) => scene.world === world)?.title ?? `${world}`;
  return mode ? `${title} · ${capitalise(`${mode}`)}` : title;
}

/**
 * @param {Scene[]} scenes
 * @param {(room: string, watch: boolean, visit: import('../base/rooms.js').Visit) => void} enter
 * @param {{scene?: Scene, room?: string}} preset A room that is given cannot be changed.
 */
export function openRoomForm(scenes, enter, { scene = scenes[0], room = '' }) {
  const [game, name, seats, bots] = ['world', 'room-name', 'seats', 'bots'].map(byId);
  const chosen = () => scenes[Number(game.value)];
  const update = () => {
    show('level-choice', chosen().takesLevels);
    if (chosen().takesLevels) offerLevels();
    bots.max = seats.value;
    byId('skill').disabled = !Number(bots.value);
    const tidy = toRoomName(name.value) || !name.value.trim();
    name.setCustomValidity(tidy ? '' : 'A room’s name needs a letter from a to z, or a digit.');
  };

  game.replaceChildren(
    ...scenes.map(
      (each, at) => new Option(gameTitle(scenes, each), `${at}`, false, each === scene),
    ),
  );
  name.value = room;
  name.readOnly = Boolean(room);
  update();

  const form = byId('room-form');
  form.oninput = update;
  form.onsubmit = ({ submitter }) => {
    const { world, mode, takesLevels } = chosen();
    const listed = !byId('unlisted').checked;
    const options = {
      mode: mode || undefined,
      levels: (takesLevels && byId('levels').value) || undefined,
      seats: Number(seats.value),
      bots: Number(bots.value),
      skill: byId('skill').value,
      listed,
    };
    const watch = submitter?.id === 'open-to-watch';
    enter(toRoomName(name.value) || inventRoomName(listed), watch, { world, options, fresh: true });
  };
  byId('new-room').showModal();
}
