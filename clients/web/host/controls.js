// The host's controls. The host's key stays in the browser's storage, and is never shown.

import { askUser } from '../base/dialogs.js';
import { button, byId, fill, labelled, make, setText, show } from '../base/elements.js';
import { N_, t } from '../base/language.js';
import { csvLink, resultsLink } from '../base/rooms.js';
import { guestCount, line, tableName } from '../base/words.js';
import { build } from '../core/core.js';
import { standingRow } from '../game/scoreboard.js';
import { fillGuestLists, listRow, startSearch } from './guests.js';
import { botsUpTo, SKILL, settingField } from './options.js';
import { changeParty } from './party-form.js';
import { offerPicture } from './picture-button.js';

/** @import {Connection} from '../game/connection.js' */
/** @import {Party, Run} from '../party/party-view.js' */

/** These cannot be undone. @type {Record<string, {title: string, text: string, agree: string}>} */
const QUESTIONS = {
  end: {
    title: N_('End the party now?'),
    text: N_('It goes to the podium with the points so far.'),
    agree: N_('End it'),
  },
  again: {
    title: N_('Play the party again?'),
    text: N_('Everyone who is here starts from no points. These results stay under Host.'),
    agree: N_('Start'),
  },
  reset: {
    title: N_('Make room for the next group?'),
    text: N_(
      'The guest list is emptied, and each device asks for a new name. The code and the settings stay, and any results stay under Host.',
    ),
    agree: N_('Empty the list'),
  },
  delete: {
    title: N_('Delete these results?'),
    text: N_('The standings, the replays and their links go for good, for everyone.'),
    agree: N_('Delete'),
  },
};
/** After these the host wants to see the game. */
const CLOSING = ['start', 'resume', 'skip', 'end', 'reset'];
/** One button starts the party and cuts its intro short, so it rests for longer than a double click takes. */
const GO_REST_MS = 800;

/** @param {Connection} connection @param {string} command */
async function sendCommand(connection, command, keys = {}) {
  const isAgain = command === 'start' && connection.party?.phase === 'finished';
  const question = QUESTIONS[isAgain ? 'again' : command];
  const words = question && {
    title: t(question.title),
    text: t(question.text),
    agree: t(question.agree),
  };
  if (words && (await askUser(words)) === undefined) return;
  connection.command(command, keys);
  if (CLOSING.includes(command)) byId('host').close();
}

/** @param {Party} party @param {string} go @returns {[label: string, command: string][]} */
function commandsFor(party, go) {
  const { phase, paused, locked, code_hidden: hidden } = party;
  const isOn = phase === 'playing' || phase === 'results';
  const all = [
    go && [go, 'start'],
    isOn && (paused ? [t('Resume'), 'resume'] : [t('Pause'), 'pause']),
    phase === 'playing' && [t('Skip round'), 'skip'],
    isOn ? [t('End party'), 'end'] : [t('Next group'), 'reset'],
    locked ? [t('Unlock'), 'unlock'] : [t('Lock'), 'lock'],
    hidden ? [t('Show code'), 'show_code'] : [t('Hide code'), 'hide_code'],
  ];
  return /** @type {any} */ (all.filter(Boolean));
}

/** @param {Connection} connection @param {Run} run */
function runRow(connection, { run, results_id: id, title, count: guests }) {
  const name = line(t('Run {run}', { run }), title);
  /** @param {string} text @param {string} label @param {object} properties */
  const link = (text, label, properties) =>
    labelled(make('a', { className: 'button', ...properties }, text), label);
  const remove = () => sendCommand(connection, 'delete', { results_id: id });
  return listRow(
    name,
    guestCount(guests),
    link(t('Results'), t('Results of {run}', { run: name }), {
      href: resultsLink(id),
      target: '_blank',
    }),
    link(t('CSV'), t('CSV of {run}', { run: name }), { href: csvLink(id), download: '' }),
    button(t('Delete'), remove, t('Delete {run}', { run: name })),
  );
}

/** @param {Connection} connection @param {Party} party */
function offerHeats(connection, { phase, heats, featured = 0 }) {
  show('featured-field', phase === 'playing' && heats > 1);
  const choice = byId('featured');
  fill('featured', [...Array(heats + 1).keys()], (heat) =>
    make('option', { value: heat }, heat ? tableName(heat) : t('All tables in turn')),
  );
  if (choice.value !== `${featured}`) choice.value = `${featured}`;
  choice.onchange = () =>
    connection.command('feature', { heat: Number(choice.value) || undefined });
}

/** The party's pages name only the leaders. @param {Party} party */
function fillAllPlaces({ guests }) {
  const rows = guests.map(({ name, place = 0, points: score, team = -1 }) => {
    const colour = build.teams[team]?.colour ?? 0;
    return { kind: 0, name, tag: '', colour, place, score, team, gain: -1, seat: -1, fans: -1 };
  });
  fill('all-places-list', rows, standingRow);
}

/** @param {Connection} connection @param {Party} party @param {string} go */
function fillDialog(connection, party, go) {
  show('open-all-places', party.guests[0]?.points);
  byId('open-all-places').onclick = () => {
    fillAllPlaces(party);
    byId('all-places').showModal();
  };
  if (byId('all-places').open) fillAllPlaces(party);
  offerHeats(connection, party);
  offerPicture('host-picture', party.plan);
  const change = () =>
    changeParty(connection.party ?? party, (options) =>
      connection.command('configure', { options }),
    );
  fill('commands', [...commandsFor(party, go), undefined], (entry) =>
    entry
      ? button(entry[0], () => sendCommand(connection, entry[1]))
      : button(t('Settings'), change),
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

/** It stays enabled, since a disabled button would lose the keyboard's focus. @param {Connection} connection */
function goOn(connection) {
  const go = byId('go');
  if (go.hasAttribute('aria-disabled')) return;
  go.setAttribute('aria-disabled', 'true');
  setTimeout(() => go.removeAttribute('aria-disabled'), GO_REST_MS);
  sendCommand(connection, 'start');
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
  byId('go').onclick = () => goOn(connection);
  show('next-group', party.phase === 'finished');
  byId('next-group').onclick = () => sendCommand(connection, 'reset');
  show('delete-results', party.results_id);
  byId('delete-results').onclick = () => sendCommand(connection, 'delete');
  if (byId('host').open) fillDialog(connection, party, go);
}
