// Hosts and guests over JSON sockets, who know only docs/parties.md:
//
//     const host = await openParty(url, { rounds: [RING], auto: false });
//     const guests = await addGuests(url, 28);
//     await command(host, 'start', {}, (party) => party.phase === 'playing');
//     ... kill and restart the server, then: await rejoin(guests[0]) ...

import assert from 'node:assert/strict';
import { connect, join } from '../../../support/socket.js';
import { waitFor } from '../../../support/wait.js';

/** The shortest rounds of three contests for 32, and of a co-operative game for 16. */
export const RING = { world: 'breakout', mode: 'ring', seconds: 5 };
export const CATCH = { world: 'circles', mode: 'catch', seconds: 5 };
export const FEAST = { world: 'fishbowl', mode: 'feast', seconds: 5 };
export const CLASSIC = { world: 'breakout', mode: 'classic', seconds: 5 };

const COUNTDOWN_TICKS = 180;

/** Rounds that last until they are skipped, however slow the machine. */
export function untimed(...rounds) {
  return rounds.map((round) => ({ ...round, seconds: 3600 }));
}

/** One snapshot a second keeps a crowd of JSON clients cheap. `fields` may ask for more, or a `protocol`. */
async function attend(url, fields) {
  const { protocol, ...keys } = fields;
  const client = await join(url, { rate: 1, ...keys }, { protocol });
  return Object.assign(client, { url, fields });
}

/** The projector: a host who does not play, unless `fields` says `role: 'player'`. */
export function openParty(url, options = {}, fields = {}) {
  return attend(url, { role: 'spectator', options: { hosted: true, ...options }, ...fields });
}

export function addGuest(url, fields = {}) {
  return attend(url, fields);
}

/** "Guest 1" and so on, who arrive in that order. */
export async function addGuests(url, count, fields = {}) {
  const guests = [];
  for (let n = 1; n <= count; n++)
    guests.push(await attend(url, { name: `Guest ${n}`, ...fields }));
  return guests;
}

/** A new connection as the same guest or host, tried until the room can be reached. */
export async function rejoin(client, url = client.url) {
  const { token, host_token } = client.latest('welcome');
  const { options: _, ...fields } = client.fields;
  let failure;
  return await waitFor(
    () =>
      attend(url, { ...fields, token, host_token }).catch((error) => {
        failure = error;
      }),
    () => `the party to take its guest back: ${failure}`,
  );
}

/** The error that a join gets. */
export async function refusal(url, fields = {}, options = {}) {
  const client = await connect(url, options);
  client.send({ type: 'join', ...fields });
  await waitFor(() => client.latest('welcome') || client.latest('error'), 'an answer');
  assert.equal(client.latest('welcome'), undefined, 'The join was not refused');
  client.socket.terminate();
  return client.latest('error');
}

/** The client's newest `party` message, once that passes `test`. */
export function partyOf(client, test = () => true) {
  return waitFor(
    () => {
      const party = client.latest('party');
      return party && test(party) && party;
    },
    () => `a party that passes ${test}: ${JSON.stringify(client.latest('party'))?.slice(0, 1500)}`,
  );
}

/** Sends a command, and gives the first `party` after it that passes `test`. Fails on an error. */
export function command(host, name, keys = {}, test = () => true) {
  const before = host.messages.length;
  host.send({ type: 'command', command: name, ...keys });
  return waitFor(
    () => {
      const news = host.messages.slice(before);
      const error = news.find(({ type }) => type === 'error');
      assert.equal(error, undefined, `"${name}" was refused: ${error?.message}`);
      return news.find((message) => message.type === 'party' && test(message));
    },
    () => `"${name}" to give a party that passes ${test}`,
  );
}

/** Waits out the countdown of the heat in play. A heat that ends sooner is not stored. */
export function pastCountdown(client) {
  const before = client.messages.length;
  const isPast = ({ type, state }) => type === 'snapshot' && state.tick > COUNTDOWN_TICKS + 1;
  return waitFor(() => client.messages.slice(before).some(isPast), 'the countdown to end');
}

export function hangUp(...clients) {
  for (const client of clients.flat()) client.socket.terminate();
}
