// The form that opens a room. Its fields follow from what the chosen world declares.

import { byId, setText } from '../base/elements.js';
import { N_, t } from '../base/language.js';
import { loadInventedNames } from '../base/parts.js';
import { shortLink, toRoomName } from '../base/rooms.js';
import { checkServer } from '../base/server.js';
import { sceneOf } from '../base/words.js';
import { build } from '../core/core.js';
import { contentField } from './content.js';
import {
  botsUpTo,
  declarationOf,
  gameChoices,
  learnWorlds,
  SKILL,
  settingField,
} from './options.js';
import { showTeamFields } from './team-fields.js';

/** @import {Values} from './options.js' */

/** Returns the values that the fields keep up to date. @param {import('../core/core.js').Scene} scene @param {Values} preset */
function showFields(scene, preset) {
  const { minPlayers: min, maxPlayers: max } = scene;
  const { options, content } = declarationOf(scene);
  const seats = { name: 'seats', label: N_('Seats'), type: 'whole', default: max, min, max };
  const settings = [...options, seats, botsUpTo(max), SKILL];
  /** @type {Values} */
  const values = Object.fromEntries(settings.map(({ name }) => [name, preset[name]]));
  Object.assign(values, { team_names: preset.team_names, choose_teams: preset.choose_teams });
  if (content) values.levels = preset.levels;
  byId('room-content').replaceChildren(content ? contentField(scene, content.label, values) : '');
  byId('room-content').hidden = !content;
  byId('room-options').replaceChildren(...settings.map((each) => settingField(each, values)));
  return values;
}

/**
 * @param {import('../base/rooms.js').Enter} enter
 * @param {{room?: string, watch?: boolean, world?: string, options?: Values}} preset A room that is
 *   given cannot be changed. With `watch`, Enter opens it to watch.
 */
export async function openRoomForm(enter, { room = '', watch = false, world = '', options = {} }) {
  const [{ inventRoomName }, facts] = await Promise.all([
    loadInventedNames(),
    checkServer(),
    learnWorlds(),
  ]);
  const [game, name, form] = ['world', 'room-name', 'room-form'].map(byId);
  game.replaceChildren(...gameChoices(sceneOf({ world, mode: options.mode })));
  const chosen = () => build.scenes[Number(game.value)];
  let values = showFields(chosen(), options);
  let updateTeams = showTeamFields(byId('room-teams'), values);
  /** What the user has set goes with them from game to game. The rest is each game's own. @type {Values} */
  const typed = {};
  game.onchange = () => {
    for (const key of ['levels', 'choose_teams']) typed[key] = values[key] ?? typed[key];
    if (values.teams) typed.team_names = values.team_names;
    values = showFields(chosen(), typed);
    updateTeams = showTeamFields(byId('room-teams'), values);
    update();
  };

  Object.assign(name, { value: room, readOnly: Boolean(room) });
  byId('unlisted').checked = options.listed === false;
  const update = () => {
    const address = toRoomName(name.value);
    const isTidy = address || !name.value.trim();
    name.setCustomValidity(isTidy ? '' : t('A room’s name needs a letter or a digit.'));
    const link = shortLink(location.origin + location.pathname, address, facts).join('');
    setText('room-address', address && t('Its link: {link}', { link }));
    form.querySelector('[name=bots]')?.setAttribute('max', values.seats);
    form
      .querySelector('[name=seats]')
      ?.setAttribute('min', `${Math.max(chosen().minPlayers, values.teams ?? 0)}`);
    updateTeams();
  };
  form.oninput = ({ target }) => {
    const key = /** @type {HTMLInputElement} */ (target).name;
    if (key) typed[key] = values[key];
    update();
  };
  update();

  const ways = [byId('open-to-play'), byId('open-to-watch')];
  if (watch) ways.reverse();
  for (const way of ways) way.className = way === ways[0] ? 'primary' : '';
  byId('room-actions').append(...ways);

  form.onsubmit = async ({ submitter }) => {
    const listed = !byId('unlisted').checked;
    const address = toRoomName(name.value) || (await inventRoomName(listed));
    const given = name.value.trim();
    const title = (given !== address && given) || options.title;
    const all = { ...values, mode: chosen().mode || undefined, listed, title, auto: false };
    const visit = { world: chosen().world, options: all, fresh: true };
    enter(address, submitter?.id === 'open-to-watch', visit);
  };
  if (!byId('new-room').open) byId('new-room').showModal();
}
