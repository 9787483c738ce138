// An operator who knows only docs/hosting.md, and visitors from addresses of a test's choosing.

import assert from 'node:assert/strict';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { serve, shortGame } from '../storage/games.js';

export const TOKEN = 'a-token-that-is-long-enough';
export const ADMIN_FLAGS = ['--admin-token', TOKEN, '--trusted-proxy', '127.0.0.1'];
export const RUDE_NAME = '<img src=x onerror=f()>';

export const serveWithAdmin = (t, args = []) => serve(t, [...ADMIN_FLAGS, ...args]);

/** Options for a request or a socket, by which a trusted proxy names its client. */
export const from = (address) => ({ headers: { 'x-forwarded-for': address } });

export function request(server, method, route, headers = { authorization: `Bearer ${TOKEN}` }) {
  return fetch(`${server.url}/api/admin/${route}`, { method, headers });
}

async function succeed(server, method, route) {
  const response = await request(server, method, route);
  const body = await response.json();
  assert.equal(response.status, 200, `${route}: ${body.error}`);
  return body;
}

export const see = (server, route) => succeed(server, 'GET', route);
export const order = (server, route) => succeed(server, 'POST', route);

export async function assertTurnedOut(client, sentence) {
  assert.equal((await client.waitForClose()).code, 4001);
  assert.equal(client.latest('error').code, 'kicked');
  assert.match(client.latest('error').message, sentence);
}

export async function storedGames(server) {
  const { boards } = await (await fetch(`${server.url}/api/scores`)).json();
  return boards.flatMap(({ scores }) => scores);
}

/** Plays a game to its end, and resolves to it as the high scores show it. */
export async function winGame(server, room, name) {
  const player = await join(server.wsUrl(room), { ...shortGame(), name, rate: 5 });
  let launch = false;
  const stored = async () => {
    launch = !launch;
    player.send({ type: 'input', launch });
    return (await storedGames(server)).find((game) => game.room === room);
  };
  const game = await waitFor(stored, `the result of ${room}`, { intervalMs: 200 });
  player.send({ type: 'leave' });
  await player.close();
  return game;
}
