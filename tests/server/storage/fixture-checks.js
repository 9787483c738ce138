// What people find when they return to a room that add-fixtures.js stored. These checks know only
// the protocol, so they hold whatever form a later release saves its rooms in.

import assert from 'node:assert/strict';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { addGuest, command, hangUp, partyOf, refusal } from '../room/party/guests.js';
import { getJson, standstill } from './games.js';

/** Later releases may add keys. */
export function assertHolds(actual, expected, path) {
  if (typeof expected !== 'object' || expected === null) {
    assert.equal(actual, expected, path);
    return;
  }
  if (Array.isArray(expected)) assert.equal(actual?.length, expected.length, path);
  for (const [key, value] of Object.entries(expected))
    assertHolds(actual?.[key], value, `${path}.${key}`);
}

async function scoreOnArrival(client) {
  const isOwn = ({ player }) => player === client.welcome.player;
  const { state } = await client.next('snapshot', ({ state }) => state.players.some(isOwn));
  return state.players.find(isOwn).score;
}

/** The seats are still kept, so the queue forms again, and moves up when Quinn leaves. */
async function assertQueueAndLeaver(enter, { seated: [, quinn], leaver }) {
  const walt = await enter({ name: 'Walt', wait: true });
  assert.equal((await walt.next('queue')).place, 1);

  const back = await enter({ browser: quinn.browser });
  assert.equal(back.welcome.player, quinn.player);
  const roster = await back.next('roster', ({ players }) => players.every((one) => one.connected));
  assert.equal(roster.players.find(({ player }) => player === quinn.player).name, quinn.name);
  back.send({ type: 'leave' });
  await walt.next('welcome', ({ role }) => role === 'player');
  walt.send({ type: 'leave' });
  walt.send({ type: 'ping', id: 1 });
  await walt.next('pong');

  const lea = await enter({ name: 'Lea', browser: leaver.browser });
  assert.equal(await scoreOnArrival(lea), leaver.score, "the leaver's points");
  hangUp(walt, back, lea);
}

export async function assertOpenRoom(server, room, expected) {
  const enter = (fields) => join(server.wsUrl(room), { knows: ['party'], ...fields });
  const [{ token, player }] = expected.seated;
  // The game stands still until its first player is back.
  const zoe = await enter({ token });
  const { tick, state } = await zoe.next('snapshot');
  assertHolds(zoe.welcome, { ...expected.welcome, player }, 'welcome');
  assert.ok(tick > expected.tick);
  assertHolds(state.players, expected.players, 'players');
  if (expected.board) assertHolds(standstill(state), expected.board, 'board');
  const names = expected.seated.map(({ player, name }) => ({ player, name }));
  assertHolds((await zoe.next('roster')).players, names, 'roster');

  if (expected.leaver) await assertQueueAndLeaver(enter, expected);
  if (expected.outcome) {
    assertHolds(await zoe.next('outcome'), expected.outcome, 'outcome');
    assertHolds(await zoe.next('result'), expected.result, 'result');
    zoe.send({ type: 'again' });
    await zoe.next('outcome_over');
  }
  hangUp(zoe);
}

async function assertDoorHolds(url, { password, kicked, party }) {
  const { token, browser } = kicked;
  assert.match((await refusal(url, { token, password })).code, /^(kicked|bad_token)$/);
  assert.equal((await refusal(url, { browser, password })).code, 'kicked');
  if (party.locked) assert.equal((await refusal(url, { password })).code, 'locked');
  if (!password) return;
  assert.equal((await refusal(url, { role: 'spectator', password: 'no' })).code, 'bad_password');
  hangUp(await addGuest(url, { role: 'spectator', password }));
}

/** The second comes by browser id, and the others by token. All give the names they first gave. */
async function returnGuests(url, { guests, password }) {
  const clients = [];
  for (const [index, { name, token, host_token, browser, welcome }] of guests.entries()) {
    const proof = index === 1 ? { browser, password } : { token, host_token };
    clients.push(await addGuest(url, { name, ...proof }));
    assertHolds(clients.at(-1).welcome, welcome, `the welcome of ${name}`);
  }
  return clients;
}

/** Resolves to the last `party`, and the result of every heat that ended on the way. */
async function playToPodium(host, guests) {
  const where = ({ phase, stage, round }) => `${phase} ${stage} ${round}`;
  let party = await partyOf(host);
  if (party.paused) party = await command(host, 'resume', {}, ({ paused }) => !paused);
  const results = [];
  while (party.phase !== 'finished') {
    const before = where(party);
    const next = party.stage === 'play' ? 'skip' : 'start';
    party = await command(host, next, {}, (now) => where(now) !== before);
    const views = await Promise.all(
      guests.map((g) => partyOf(g, (p) => where(p) === where(party))),
    );
    if (party.phase === 'results')
      results.push(...new Map(views.map(({ heat, result }) => [heat, result])).values());
  }
  return { podium: party, results };
}

function assertEachPlayedEachRoundOnce({ guests, plan }, results) {
  const everyRound = plan.map((_, index) => index + 1);
  for (const { guest, name, points } of guests) {
    const played = results.flatMap(({ round, places }) =>
      places.filter((place) => place.guest === guest).map(({ points }) => ({ round, points })),
    );
    const rounds = played.map(({ round }) => round);
    const sum = played.reduce((total, each) => total + each.points, 0);
    assert.deepEqual(rounds, everyRound, `the rounds of ${name}`);
    assert.equal(points, sum, `the points of ${name}`);
  }
}

/** The link that was given out before the restart leads to the final standings. */
async function assertStoredStandings(server, id, podium) {
  const stored = await waitFor(async () => {
    const standings = await getJson(server, `api/parties/${id}`);
    return standings.finished && standings;
  }, 'the final standings to be stored');
  const rows = podium.guests.map(({ guest, name, points }) => ({ guest, name, points }));
  assertHolds(stored.guests, rows, 'standings');
}

export async function assertParty(server, room, expected) {
  const url = server.wsUrl(room);
  const host = await addGuest(url, { role: 'spectator', host_token: expected.host_token });
  await assertDoorHolds(url, expected);
  const guests = await returnGuests(url, expected);
  const allBack = ({ present, deserted }) => present === guests.length && !deserted;
  // Votes leave with their connections, so the ballot is a new one.
  // Heats no longer take turns, so their numbers and the party's length are new too.
  const { ballot, heat, heats, next, total_seconds, ...party } = expected.party;
  party.guests = party.guests.map(({ heat, ...guest }) => guest);
  assertHolds(await partyOf(host, allBack), party, 'party');
  if (expected.players)
    assertHolds((await host.next('snapshot')).state.players, expected.players, 'players');

  const promoted = guests[expected.guests.findIndex(({ host_token }) => host_token)];
  await partyOf(promoted, allBack);
  const { podium, results } = await playToPodium(promoted, guests);
  assert.equal(podium.guests.length, guests.length);
  assertEachPlayedEachRoundOnce(podium, [...expected.results, ...results]);
  if (party.results_id) await assertStoredStandings(server, party.results_id, podium);
  hangUp(host, guests);
}
