// Players with names, who play over JSON well enough to make a game worth looking at.

import { addGuest, hangUp } from '../../server/room/party/guests.js';
import { join } from '../../support/socket.js';

const NAMES = [
  'Grace',
  'Linus',
  'Zoë',
  'Kenji',
  'Amara',
  'Mateo',
  'Priya',
  'Björn',
  'Noor',
  'Felix 🚀',
  'Ingrid',
  'Tomás',
  'Mei',
  'Oskar',
  'Maximiliana Featherstone',
  'Yusuf',
];

/** Each looks after one stretch of the board, and goes for the lowest falling ball near it. */
function steer({ balls, width }, place, count) {
  const home = ((place + 0.5) * width) / count;
  const near = balls.filter(({ x, dy }) => dy > 0 && Math.abs(x - home) < (0.8 * width) / count);
  const [lowest] = near.sort((a, b) => b.y - a.y);
  return {
    type: 'input',
    target: lowest ? lowest.x + 0.3 * Math.sin(place + lowest.x) : home,
    launch: true,
  };
}

/** Resolves to a function that makes them all leave. One of them looks at the state for all. */
export async function seatCrowd(server, room, count, names = NAMES) {
  const players = [];
  for (const name of names.slice(0, count)) {
    players.push(await join(server.wsUrl(room), { name, rate: players.length ? 1 : 20 }));
  }
  players[0]?.socket.on('message', () => {
    const state = players[0].latest('snapshot')?.state;
    if (!state?.balls) return;
    for (const [place, player] of players.entries()) player.send(steer(state, place, count));
  });
  return async () => {
    players[0]?.socket.removeAllListeners('message');
    for (const player of players) player.send({ type: 'leave' });
    await Promise.all(players.map((player) => player.close()));
  };
}

const MORE_NAMES = [
  'Ελένη',
  'Олена',
  'Ali',
  'Jo',
  'نور',
  'Chiamaka',
  'Sven',
  'Lucía',
  'Wei',
  'Dev',
];

/** As many as are wanted, all different. */
export function guestName(at) {
  const names = [...NAMES, ...MORE_NAMES];
  const turn = Math.floor(at / names.length);
  const name = names[at % names.length];
  return turn
    ? `${name.split(' ')[0]} ${String.fromCharCode(65 + (turn % 26))}${turn < 26 ? '' : 'a'}.`
    : name;
}

const ARRIVALS_AT_ONCE = 50;
/** The rest stand still and read nothing, which keeps a thousand cheap. */
const MAX_MOVING = 128;

/** A party's guests over JSON, who move about blindly while they are seated. */
export async function inviteCrowd(url, count) {
  const guests = [];
  while (guests.length < count) {
    const length = Math.min(ARRIVALS_AT_ONCE, count - guests.length);
    const arrive = (_, at) => addGuest(url, { name: guestName(guests.length + at) });
    guests.push(...(await Promise.all(Array.from({ length }, arrive))));
  }
  for (const guest of guests.slice(MAX_MOVING)) guest.socket.removeAllListeners('message');
  let beat = 0;
  const timer = setInterval(() => {
    beat++;
    for (const [at, guest] of guests.slice(0, MAX_MOVING).entries()) {
      if (guest.closed || guest.latest('welcome').role !== 'player') continue;
      const [move, move_y] = [1.7, 2.9].map((pace) => Math.round(Math.sin(at * pace + beat)));
      guest.send({ type: 'input', move, move_y });
    }
  }, 400);
  const dismiss = () => {
    clearInterval(timer);
    hangUp(guests);
  };
  return { guests, dismiss };
}
