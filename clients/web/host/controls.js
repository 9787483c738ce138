// The host's controls. The host's key stays in the browser's storage, and is never shown.

import { askUser } from '../base/dialogs.js';
import { button, byId, fill, make, nameTag, setText, show, span } from '../base/elements.js';
import { count } from '../base/words.js';
import { build } from '../core/core.js';
import { botsUpTo, SKILL, settingField } from './options.js';
import { changeParty } from './party-form.js';

/** @import {Connection} from '../game/connection.js' */
/** @import {Guest, Party} from '../party/party-view.js' */

/** These cannot be undone. @type {Record<string, {title: string, text: string, agree: string}>} */
const QUESTIONS = {
  end: {
    title: 'End the party now?',
    text: 'It goes to the podium with the points so far.',
    agree: 'End it',
  },
  again: {
    title: 'Play the party again?',
    text: 'Everyone starts from no points. These results keep their link.',
    agree: 'Start',
  },
  delete: {
    title: 'Delete this party’s results?',
    text: 'The standings, the replays and their links go for good, for everyone.',
    agree: 'Delete',
  },
};
/** After these the host wants to see the game. */
const CLOSING = ['start', 'resume', 'skip', 'end'];

/** @param {Connection} connection @param {string} command */
async function sendCommand(connection, command, keys = {}) {
  const isAgain = command === 'start' && connection.party?.phase === 'finished';
  const question = QUESTIONS[isAgain ? 'again' : command];
  if (question && (await askUser(question)) === undefined) return;
  connection.command(command, keys);
  if (CLOSING.includes(command)) byId('host').close();
}

/** @param {Party} party @param {string} go @returns {[label: string, command: string, keys?: object][]} */
function commandsFor(party, go) {
  const { phase, paused, locked, code_hidden: hidden, heat, heats } = party;
  const isOn = phase === 'playing' || phase === 'results';
  const all = [
    go && [go, 'start'],
    isOn && (paused ? ['Resume', 'resume'] : ['Pause', 'pause']),
    phase === 'playing' && heats > 1 && ['Skip heat', 'skip'],
    (phase === 'playing' || (isOn && heat < heats)) && ['Skip round', 'skip', { all: true }],
    isOn && ['End party', 'end'],
    locked ? ['Unlock', 'unlock'] : ['Lock', 'lock'],
    hidden ? ['Show code', 'show_code'] : ['Hide code', 'hide_code'],
  ];
  return /** @type {any} */ (all.filter(Boolean));
}

/** @param {Connection} connection @param {Pick<Guest, 'guest' | 'name'> & {tag: string}} row */
function guestRow(connection, { guest, name, tag }) {
  const rename = async () => {
    const words = { title: `Rename ${name}`, label: 'New name', agree: 'Rename' };
    const typed = (await askUser({ ...words, value: name, required: true }))?.trim();
    if (typed) connection.command('rename', { guest, name: typed });
  };
  /** @param {string} command @param {Parameters<typeof askUser>[0]} question */
  const confirmed = (command, question) => async () => {
    if ((await askUser(question)) !== undefined) connection.command(command, { guest });
  };
  const promote = confirmed('promote', {
    title: `Make ${name} a host?`,
    text: 'Their device gets all of these controls.',
    agree: 'Make host',
  });
  const kick = confirmed('kick', {
    title: `Remove ${name}?`,
    text: 'They lose their points, and their browser cannot come back.',
    agree: 'Remove',
  });
  return make(
    'li',
    {},
    make('div', { className: 'row' }, nameTag(name), span('tag', tag)),
    make(
      'div',
      { className: 'row' },
      button('Rename', rename, `Rename ${name}`),
      tag === 'host' ? '' : button('Make host', promote, `Make host: ${name}`),
      button('Remove', kick, `Remove ${name}`),
    ),
  );
}

/** @param {Connection} connection @param {Party} party @param {string} go */
function fillDialog(connection, party, go) {
  const change = () =>
    changeParty(connection.party ?? party, (options) =>
      connection.command('configure', { options }),
    );
  fill('commands', [...commandsFor(party, go), undefined], (entry) =>
    entry
      ? button(entry[0], () => sendCommand(connection, entry[1], entry[2]))
      : button('Settings', change),
  );
  setText('host-count', count(party.count, 'guest'));
  const rows = party.guests
    .map(({ guest, name, host, connected }) => ({
      guest,
      name,
      tag: host ? 'host' : connected ? '' : 'away',
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
  fill('host-guests', rows, (row) => guestRow(connection, row));
}

/** @param {Connection} connection @param {Party} party @param {string} go */
function openDialog(connection, party, go) {
  const values = { bots: party.bots, skill: party.skill };
  const fields = byId('host-bots');
  fields.replaceChildren(
    ...[botsUpTo(build.seats.length), SKILL].map((each) => settingField(each, values)),
  );
  fields.onchange = () => {
    if (fields.querySelector('input')?.reportValidity()) connection.command('bots', values);
  };
  byId('host').showModal();
  fillDialog(connection, party, go);
  byId('commands').querySelector('button')?.focus();
}

/** @param {Connection} connection @param {string} go what takes the party on from here, if anything does */
export function showHostControls(connection, go) {
  const { party, isHost } = connection;
  if (!party || !isHost) return;
  show('open-host', true);
  byId('open-host').onclick = () => openDialog(connection, party, go);
  show('go', go);
  setText('go', go);
  byId('go').disabled = !party.count;
  byId('go').onclick = () => sendCommand(connection, 'start');
  show('delete-results', party.results_id);
  byId('delete-results').onclick = () => sendCommand(connection, 'delete');
  if (byId('host').open) fillDialog(connection, party, go);
}
