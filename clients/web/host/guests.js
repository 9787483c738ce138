// The host's lists of guests, and what can be done about each.

import { askUser, showDialog } from '../base/dialogs.js';
import { button, byId, fill, make, nameTag, setText, show, span } from '../base/elements.js';
import { t } from '../base/language.js';
import { guestCount, line } from '../base/words.js';
import { byName, matcherOf } from './search.js';

/** @import {Connection} from '../game/connection.js' */
/** @import {Guest, Party} from '../party/party-view.js' */

const MAX_ROWS = 40;

/** The listed guests' rows, each with what it was built from. @type {Map<number, {item: HTMLElement, key: string}>} */
const rows = new Map();
let matches = matcherOf('');

/** @param {string} name @param {string} tag @param {(Node | string)[]} controls */
export const listRow = (name, tag, ...controls) =>
  make(
    'li',
    {},
    make('div', { className: 'row' }, nameTag(name), span('tag', tag)),
    make('div', { className: 'row' }, ...controls),
  );

/** Those of the run, and those who wait for the next or for a place. @param {Party} [party] @returns {Guest[]} */
const everyone = (party) =>
  [
    ...(party?.guests ?? []),
    ...(party?.others ?? []),
    ...(party?.older_others ?? []).map(
      ([guest, name, connected, queue_place]) =>
        /** @type {Guest} */ ({ guest, name, connected, queue_place }),
    ),
  ].filter(({ removed }) => !removed);

/** @param {Parameters<typeof askUser>[0]} question */
const agrees = async (question) => (await askUser(question)) !== undefined;

/** @param {Connection} connection @param {Guest} guest */
async function rename(connection, { guest, name }) {
  if (connection.hasNicknames) return connection.command('rename', { guest });
  const words = { title: t('Rename {name}', { name }), label: t('New name'), agree: t('Rename') };
  const typed = (await askUser({ ...words, value: name, required: true }))?.trim();
  if (typed) connection.command('rename', { guest, name: typed });
}

/** @param {Connection} connection @param {Guest} guest */
async function promote(connection, { guest, name }) {
  const text = t('Their device gets all of these controls.');
  if (await agrees({ title: t('Make {name} a host?', { name }), text, agree: t('Make host') })) {
    connection.command('promote', { guest });
  }
}

/** @param {Connection} connection @param {Guest} guest */
async function remove(connection, { guest, name }) {
  const text = t('Their browser cannot come back, unless you let them back in.');
  if (!(await agrees({ title: t('Remove {name}?', { name }), text, agree: t('Remove') }))) return;
  connection.command('kick', { guest });
  const offer = {
    title: t('Lock the party?'),
    text: t('{name} could come back in another browser. A locked party lets nobody new in.', {
      name,
    }),
    agree: t('Lock it'),
    decline: t('Leave it open'),
  };
  if (!connection.party?.locked && (await agrees(offer))) connection.command('lock');
}

/** @param {Connection} connection @param {Guest} absent */
async function handOver(connection, { guest, name }) {
  const newestFirst = everyone(connection.party)
    .filter(({ connected }) => connected)
    .sort((a, b) => b.guest - a.guest);
  setText('hand-over-title', t('Hand over the place of {name}', { name }));
  const choice = byId('hand-over-to');
  choice.replaceChildren(
    ...newestFirst.map((each) => make('option', { value: each.guest }, each.name)),
  );
  if (await showDialog('hand-over'))
    connection.command('hand_over', { guest, to: Number(choice.value) });
}

/** @param {Connection} connection @param {Guest} guest @param {boolean} hasSuccessor someone is here who could take the place */
function guestRow(connection, guest, hasSuccessor) {
  const { name, host, connected, queue_place: isQueued } = guest;
  /** @param {string} text @param {typeof rename} act @param {string} label */
  const control = (text, act, label) => button(text, () => act(connection, guest), label);
  return listRow(
    name,
    line(host && t('host'), isQueued && t('in line'), !connected && t('away')),
    control(t('Rename'), rename, t('Rename {name}', { name })),
    connected && !host ? control(t('Make host'), promote, t('Make host: {name}', { name })) : '',
    !connected && !isQueued && hasSuccessor
      ? control(t('Hand over'), handOver, t('Hand over the place of {name}', { name }))
      : '',
    control(t('Remove'), remove, t('Remove {name}', { name })),
  );
}

/**
 * A row keeps its place until the next search, and newcomers go at the end, so that nothing moves
 * under the host's finger.
 * @param {Connection} connection @param {Guest[]} guests
 */
function updateRows(connection, guests) {
  const present = new Map(guests.map((each) => [each.guest, each]));
  for (const [id, { item }] of rows) {
    if (present.has(id)) continue;
    item.remove();
    rows.delete(id);
  }
  const unlisted = guests
    .filter(({ guest, name }) => !rows.has(guest) && matches(name))
    .sort((a, b) => Number(a.connected) - Number(b.connected) || byName(a, b));
  for (const { guest } of unlisted.splice(0, MAX_ROWS - rows.size)) {
    const item = byId('host-guests').appendChild(make('li', {}));
    rows.set(guest, { item, key: '' });
  }

  const hasSuccessor = guests.some(({ connected }) => connected);
  for (const [id, row] of rows) {
    const guest = /** @type {Guest} */ (present.get(id));
    const { name, host, connected } = guest;
    const key = JSON.stringify([name, host, connected, !guest.queue_place, hasSuccessor]);
    if (row.key === key) continue;
    row.key = key;
    const buttons = () => [...row.item.querySelectorAll('button')];
    const focused = buttons().find((each) => each === document.activeElement);
    row.item.replaceChildren(...guestRow(connection, guest, hasSuccessor).children);
    const same = buttons().find(({ textContent }) => textContent === focused?.textContent);
    if (focused) (same ?? buttons()[0]).focus({ preventScroll: true });
  }
  const rest = unlisted.length
    ? t('And {more} more. Type a name to find them.', { more: unlisted.length })
    : '';
  setText('host-unlisted', rows.size || !guests.length ? rest : t('No guest has such a name.'));
}

/** Empties the search, and the list with it. @param {Connection} connection */
export function startSearch(connection) {
  const field = byId('host-search');
  field.value = '';
  const search = () => {
    matches = matcherOf(field.value);
    rows.clear();
    byId('host-guests').replaceChildren();
    updateRows(connection, everyone(connection.party));
  };
  field.oninput = search;
  search();
}

/** @param {Connection} connection @param {Party} party */
export function fillGuestLists(connection, party) {
  const guests = everyone(party);
  const away = guests.filter(({ connected }) => !connected).length;
  setText('host-count', line(guestCount(guests.length), away && t('{away} away', { away })));
  updateRows(connection, guests);

  const removed = party.removed ?? [];
  for (const id of ['host-removed-title', 'host-removed']) show(id, removed.length);
  fill('host-removed', removed, ({ guest, name }) => {
    const readmit = () => connection.command('readmit', { guest });
    return listRow(name, '', button(t('Let back in'), readmit, t('Let back in: {name}', { name })));
  });
}
