// The host's lists of guests, and what can be done about each.

import { askUser, showDialog } from '../base/dialogs.js';
import { button, byId, fill, make, nameTag, setText, show, span } from '../base/elements.js';
import { count, line } from '../base/words.js';

/** @import {Connection} from '../game/connection.js' */
/** @import {Guest, Party} from '../party/party-view.js' */

/** @param {string} name @param {string} tag @param {(Node | string)[]} controls */
export const listRow = (name, tag, ...controls) =>
  make(
    'li',
    {},
    make('div', { className: 'row' }, nameTag(name), span('tag', tag)),
    make('div', { className: 'row' }, ...controls),
  );

/** Those of the run, and those who wait for the next. @param {Party} [party] */
const everyone = (party) =>
  [...(party?.guests ?? []), ...(party?.others ?? [])].filter(({ removed }) => !removed);

/** @param {Parameters<typeof askUser>[0]} question */
const agrees = async (question) => (await askUser(question)) !== undefined;

/** @param {Connection} connection @param {Guest} guest */
async function rename(connection, { guest, name }) {
  const words = { title: `Rename ${name}`, label: 'New name', agree: 'Rename' };
  const typed = (await askUser({ ...words, value: name, required: true }))?.trim();
  if (typed) connection.command('rename', { guest, name: typed });
}

/** @param {Connection} connection @param {Guest} guest */
async function promote(connection, { guest, name }) {
  const text = 'Their device gets all of these controls.';
  if (await agrees({ title: `Make ${name} a host?`, text, agree: 'Make host' })) {
    connection.command('promote', { guest });
  }
}

/** @param {Connection} connection @param {Guest} guest */
async function remove(connection, { guest, name }) {
  const text = 'Their browser cannot come back, unless you let them back in.';
  if (!(await agrees({ title: `Remove ${name}?`, text, agree: 'Remove' }))) return;
  connection.command('kick', { guest });
  const offer = {
    title: 'Lock the party?',
    text: `${name} could come back in another browser. A locked party lets nobody new in.`,
    agree: 'Lock it',
    decline: 'Leave it open',
  };
  if (!connection.party?.locked && (await agrees(offer))) connection.command('lock');
}

/** @param {Connection} connection @param {Guest} absent */
async function handOver(connection, { guest, name }) {
  const newestFirst = everyone(connection.party)
    .filter(({ connected }) => connected)
    .sort((a, b) => b.guest - a.guest);
  setText('hand-over-title', `Hand over the place of ${name}`);
  const choice = byId('hand-over-to');
  choice.replaceChildren(
    ...newestFirst.map((each) => make('option', { value: each.guest }, each.name)),
  );
  if (await showDialog('hand-over'))
    connection.command('hand_over', { guest, to: Number(choice.value) });
}

/** @param {Connection} connection @param {Guest} guest @param {boolean} hasSuccessor someone is here who could take the place */
function guestRow(connection, guest, hasSuccessor) {
  const { name, host, connected } = guest;
  /** @param {string} text @param {typeof rename} act */
  const control = (text, act, label = `${text} ${name}`) =>
    button(text, () => act(connection, guest), label);
  return listRow(
    name,
    line(host && 'host', !connected && 'away'),
    control('Rename', rename),
    connected && !host ? control('Make host', promote, `Make host: ${name}`) : '',
    !connected && hasSuccessor
      ? control('Hand over', handOver, `Hand over the place of ${name}`)
      : '',
    control('Remove', remove),
  );
}

/** @param {Connection} connection @param {Party} party */
export function fillGuestLists(connection, party) {
  // A row holds only what it shows, so that a change of points rebuilds no button under a finger.
  const guests = everyone(party)
    .map(({ guest, name, host, connected }) => ({ guest, name, host, connected }))
    .sort((a, b) => Number(a.connected) - Number(b.connected) || a.name.localeCompare(b.name));
  const away = guests.filter(({ connected }) => !connected).length;
  setText('host-count', line(count(guests.length, 'guest'), away && `${away} away`));
  fill('host-guests', guests, (guest) => guestRow(connection, guest, away < guests.length));

  const removed = party.removed ?? [];
  for (const id of ['host-removed-title', 'host-removed']) show(id, removed.length);
  fill('host-removed', removed, ({ guest, name }) => {
    const readmit = () => connection.command('readmit', { guest });
    return listRow(name, '', button('Let back in', readmit, `Let back in: ${name}`));
  });
}
