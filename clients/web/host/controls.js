// The host's controls. The host's key stays in the browser's storage, and is never shown.

import { askUser } from '../base/dialogs.js';
import { button, byId, fill, make, setText, show } from '../base/elements.js';
import { csvLink, resultsLink } from '../base/rooms.js';
import { count, line } from '../base/words.js';
import { build } from '../core/core.js';
import { fillGuestLists, listRow, startSearch } from './guests.js';
import { botsUpTo, SKILL, settingField } from './options.js';
import { changeParty } from './party-form.js';

/** @import {Connection} from '../game/connection.js' */
/** @import {Party, Run} from '../party/party-view.js' */

/** These cannot be undone. @type {Record<string, {title: string, text: string, agree: string}>} */
const QUESTIONS = {
  end: {
    title: 'End the party now?',
    text: 'It goes to the podium with the points so far.',
    agree: 'End it',
  },
  again: {
    title: 'Play the party again?',
    text: 'Everyone who is here starts from no points. These results stay under Host.',
    agree: 'Start',
  },
  reset: {
    title: 'Make room for the next group?',
    text: 'The guest list is emptied, and each device asks for a new name. The code and the settings stay, and any results stay under Host.',
    agree: 'Empty the list',
  },
  delete: {
    title: 'Delete these results?',
    text: 'The standings, the replays and their links go for good, for everyone.',
    agree: 'Delete',
  },
};
/** After these the host wants to see the game. */
const CLOSING = ['start', 'resume', 'skip', 'end', 'reset'];

/** @param {Connection} connection @param {string} command */
async function sendCommand(connection, command, keys = {}) {
  const isAgain = command === 'start' && connection.party?.phase === 'finished';
  const question = QUESTIONS[isAgain ? 'again' : command];
  if (question && (await askUser(question)) === undefined) return;
  connection.command(command, keys);
  if (CLOSING.includes(command)) byId('host').close();
}

/** @param {Party} party @param {string} go @returns {[label: string, command: string][]} */
function commandsFor(party, go) {
  const { phase, paused, locked, code_hidden: hidden } = party;
  const isOn = phase === 'playing' || phase === 'results';
  const all = [
    go && [go, 'start'],
    isOn && (paused ? ['Resume', 'resume'] : ['Pause', 'pause']),
    phase === 'playing' && ['Skip round', 'skip'],
    isOn ? ['End party', 'end'] : ['Next group', 'reset'],
    locked ? ['Unlock', 'unlock'] : ['Lock', 'lock'],
    hidden ? ['Show code', 'show_code'] : ['Hide code', 'hide_code'],
  ];
  return /** @type {any} */ (all.filter(Boolean));
}

/** @param {Connection} connection @param {Run} run */
function runRow(connection, { run, results_id: id, title, count: guests }) {
  const name = line(`Run ${run}`, title);
  /** @param {string} text @param {object} properties */
  const link = (text, properties) =>
    make('a', { className: 'button', ariaLabel: `${text} of ${name}`, ...properties }, text);
  const remove = () => sendCommand(connection, 'delete', { results_id: id });
  return listRow(
    name,
    count(guests, 'guest'),
    link('Results', { href: resultsLink(id), target: '_blank' }),
    link('CSV', { href: csvLink(id), download: '' }),
    button('Delete', remove, `Delete ${name}`),
  );
}

/** @param {Connection} connection @param {Party} party */
function offerHeats(connection, { phase, heats, featured = 0 }) {
  show('featured-field', phase === 'playing' && heats > 1);
  const choice = byId('featured');
  fill('featured', [...Array(heats + 1).keys()], (heat) =>
    make('option', { value: heat }, heat ? `Table ${heat}` : 'All tables in turn'),
  );
  if (choice.value !== `${featured}`) choice.value = `${featured}`;
  choice.onchange = () =>
    connection.command('feature', { heat: Number(choice.value) || undefined });
}

/** @param {Connection} connection @param {Party} party @param {string} go */
function fillDialog(connection, party, go) {
  offerHeats(connection, party);
  const change = () =>
    changeParty(connection.party ?? party, (options) =>
      connection.command('configure', { options }),
    );
  fill('commands', [...commandsFor(party, go), undefined], (entry) =>
    entry ? button(entry[0], () => sendCommand(connection, entry[1])) : button('Settings', change),
  );
  const runs = [...(party.runs ?? [])].reverse();
  for (const id of ['host-runs-title', 'host-runs']) show(id, runs.length);
  fill('host-runs', runs, (run) => runRow(connection, run));
  fillGuestLists(connection, party);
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
  startSearch(connection);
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
  byId('go').disabled = !party.count && !party.others?.length;
  byId('go').onclick = () => sendCommand(connection, 'start');
  show('next-group', party.phase === 'finished');
  byId('next-group').onclick = () => sendCommand(connection, 'reset');
  show('delete-results', party.results_id);
  byId('delete-results').onclick = () => sendCommand(connection, 'delete');
  if (byId('host').open) fillDialog(connection, party, go);
}
