// Fills a server with a party in each phase, for add-fixtures.js.

import {
  addGuest,
  CATCH,
  CLASSIC,
  command,
  openParty,
  partyOf,
  RING,
  untimed,
} from '../room/party/guests.js';

const ROUNDS = untimed({ ...RING, seats: 2 }, CLASSIC, CATCH);
const NAMES = ['Zoë', 'Ben', 'Rude', 'Pam', 'Kim'];

const intro = (host) => command(host, 'start', {}, ({ stage }) => stage === 'intro');
const play = (host) => command(host, 'start', {}, ({ stage }) => stage === 'play');
const skip = (host) => command(host, 'skip', {}, ({ phase }) => phase === 'results');
const pause = (host) => command(host, 'pause', {}, ({ paused }) => paused);
const lock = (host) => command(host, 'lock', {}, ({ locked }) => locked);
/** So that the guests' points differ. */
const lead = (host) =>
  host.next('snapshot', ({ state }) => new Set(state.players.map(({ score }) => score)).size > 1);

const FIRST_HEAT = [intro, play, lead, skip];
const HEAT = [intro, play, skip];

const PARTIES = {
  waiting: { options: { teams: 2, password: 'pw', title: '三年2班', listed: true }, steps: [lock] },
  intro: { options: { voting: true }, steps: [...FIRST_HEAT, intro] },
  play: { options: { password: 'pw' }, steps: [...FIRST_HEAT, ...HEAT, intro, play] },
  paused: { options: { teams: 2 }, steps: [intro, play, lead, pause] },
  'between-heats': { options: { password: 'pw' }, steps: FIRST_HEAT },
  results: { options: { teams: 2, bots: 1, skill: 'easy' }, steps: [...FIRST_HEAT, ...HEAT] },
  finished: { options: { title: 'Friday' }, steps: [...FIRST_HEAT, ...HEAT, ...HEAT, ...HEAT] },
};

/** In each, Rude is renamed, Pam is promoted and Kim is kicked. */
async function stockParty(server, room, { options, steps }) {
  const url = server.wsUrl(room);
  const { password } = options;
  const host = await openParty(url, { rounds: ROUNDS, auto: false, ...options }, { rate: 10 });
  const guests = [];
  for (const name of NAMES)
    guests.push(await addGuest(url, { name, password, browser: `${room}/${name}` }));
  const [, , rude, pam, kim] = guests;
  await command(host, 'rename', { guest: rude.welcome.guest, name: '=SUM(A1)' });
  await command(host, 'promote', { guest: pam.welcome.guest });
  await pam.next('welcome', ({ host_token }) => host_token);
  await command(host, 'kick', { guest: kim.welcome.guest }, ({ count }) => count === 4);
  for (const step of steps) await step(host);
  if (room === 'finished') await command(host, 'start', {}, ({ phase }) => phase === 'finished');
  await partyOf(host, ({ present }) => present === 4);
  return { host, guests, password };
}

/** Resolves to each party's clients, by its name. */
export async function stockParties(server) {
  const stocked = Object.entries(PARTIES).map(async ([room, party]) => [
    room,
    await stockParty(server, room, party),
  ]);
  return Object.fromEntries(await Promise.all(stocked));
}

function describeGuest(client) {
  const { guest, token, host_token, role, player } = client.latest('welcome');
  const { name, browser } = client.fields;
  return { name, browser, token, host_token, welcome: { guest, role, player } };
}

/** What a party's clients have been told. */
export function describeParty({ host, guests, password }) {
  const { until: _, ...party } = host.latest('party');
  const results = host.all('party').flatMap(({ result }) => result ?? []);
  const { players } = host.latest('snapshot').state;
  return {
    password,
    host_token: host.welcome.host_token,
    guests: guests.slice(0, -1).map(describeGuest),
    kicked: describeGuest(guests.at(-1)),
    party,
    players: party.paused && players.map(({ player, score, team }) => ({ player, score, team })),
    results: [...new Map(results.map((each) => [`${each.round}/${each.heat}`, each])).values()],
  };
}
