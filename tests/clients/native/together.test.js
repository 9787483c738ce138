// Chromium, carom-sdl and the example bot on one board.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closePage, launchBrowser, openPage, waitForSeat } from '../../support/browser.js';
import { startServer } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';
import { startExample } from '../bot/example.js';
import { openWindow } from '../sdl/desktop.js';
import { watchRoom } from './spectator.js';

const BALL_RADIUS = 0.2;
const PADDLE_HEIGHT = 1 / 3;
const RALLY = { timeoutMs: 120_000, intervalMs: 100 };

/** Where a falling ball will reach the paddles, taking the walls for mirrors. */
function landing(ball, { width, height }) {
  const x = ball.x + (ball.dx / ball.dy) * (height - PADDLE_HEIGHT - BALL_RADIUS - ball.y);
  const folded = Math.abs(x) % (2 * width);
  return Math.min(folded, 2 * width - folded);
}

/** The states that the server has sent since a tick. */
function statesSince(watcher, start) {
  const snapshots = watcher.socket.all('snapshot');
  return snapshots.map(({ state }) => state).filter(({ tick }) => tick >= start);
}

/** Whether the player's paddle has turned a falling ball upwards. */
function hasReturned(states, player) {
  return states.slice(1).some((state, index) =>
    state.balls.some((ball) => {
      const before = states[index].balls.find(({ id }) => id === ball.id);
      return before?.dy > 0 && ball.dy < 0 && ball.met === 'paddle' && ball.hitter === player;
    }),
  );
}

/** Holds a key until the player's paddle is at the far wall. The other must not be steered by it. */
async function steerByKey(watcher, { player, key }, other) {
  const { tick, width } = watcher.state();
  const paddle = () => watcher.paddleOf(player);
  const [name, wall] = paddle().x > 1 ? ['Left', 0] : ['Right', width - paddle().width];
  await key('down', name);
  await waitFor(() => Math.abs(paddle().x - wall) < 1e-9, 'the paddle to reach the wall');
  await key('up', name);
  await watcher.waitForInput(player, ({ move }) => move === 0);
  const moves = statesSince(watcher, tick).map(({ players }) => players[other.player].input.move);
  assert.deepEqual(new Set(moves), new Set([0]));
}

/** Learns from two probes which pixel stands for which x, and gives a way to aim the mouse. */
async function calibrate(watcher, { player, point }) {
  await point(200);
  const { target: low } = await watcher.waitForInput(player, ({ aiming }) => aiming);
  await point(300);
  const { target: high } = await watcher.waitForInput(player, ({ target }) => target > low + 1);
  return (x) => point(Math.max(0, Math.round(200 + (100 * (x - low)) / (high - low))));
}

/** Goes for its own ball with the mouse until it has returned one, and then keeps out of the way. */
async function play(watcher, person, returned) {
  const aim = await calibrate(watcher, person);
  const follow = async () => {
    const state = watcher.state();
    const ball = state.balls.find(({ owner }) => owner === person.player);
    await aim(ball.dy > 0 ? landing(ball, state) : ball.x);
    return returned(person.player);
  };
  await waitFor(follow, `player ${person.player} to return a ball`, RALLY);
  await aim(0.5);
}

test('a browser, the native client and the example bot each steer a paddle and return a ball', async (t) => {
  const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  // The server's bots keep the seats warm, so that the board has its size before anyone comes.
  const options = { seed: 4, seats: 3, bots: 3 };
  const watcher = await watchRoom(t, server, 'trio', { world: 'breakout', options });

  startExample(t, watcher.link);
  const [page, window] = await Promise.all([
    openPage(browser, watcher.link, { name: 'Web' }),
    openWindow(t, [watcher.link, '--name', 'Native'], { opengl: true }),
  ]);
  const bot = await watcher.waitForPlayer('Example bot');
  const web = {
    player: await waitForSeat(page),
    key: (way, name) => page.keyboard[way](`Arrow${name}`),
    point: (x) => page.mouse.move(x, 200),
  };
  const native = {
    player: await watcher.waitForPlayer('Native'),
    key: (way, name) => window.send(`key${way}`, name),
    point: (x) => window.send('mousemove', x, 200),
  };
  assert.equal(await watcher.waitForPlayer('Web'), web.player);
  await window.waitForLog(/Playing Breakout in trio/);

  await steerByKey(watcher, web, native);
  await steerByKey(watcher, native, web);

  const { tick } = watcher.state();
  const returned = (player) => hasReturned(statesSince(watcher, tick), player);
  await Promise.all([web, native].map((person) => play(watcher, person, returned)));
  await waitFor(() => returned(bot), 'the bot to return a ball', RALLY);
  const places = statesSince(watcher, tick).map(({ paddles }) => paddles[bot].x);
  assert.ok(new Set(places).size > 5, "the bot's paddle has moved");

  await window.quit();
  await closePage(page);
});
