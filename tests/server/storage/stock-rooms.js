// Fills a server with open rooms for add-fixtures.js: one of each game, in play, and one that holds
// a result.

import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { shortGame, standstill } from './games.js';

const HOUR = 3600;
const CONTESTS = {
  ring: { world: 'breakout', options: { mode: 'ring', seconds: HOUR, teams: 2 } },
  catch: { world: 'circles', options: { mode: 'catch', seconds: HOUR } },
  feast: { world: 'fishbowl', options: { mode: 'feast', seconds: HOUR, listed: false } },
};
const OTHER_GAMES = {
  classic: { world: 'breakout', options: { mode: 'classic', title: '三年2班' } },
  arcade: { world: 'breakout', options: { mode: 'arcade' } },
  circles: { world: 'circles' },
  fishbowl: { world: 'fishbowl' },
};

async function enter(server, room, name, fields = {}) {
  const identity = { browser: `${room}/${name}`, knows: ['party'] };
  const client = await join(server.wsUrl(room), { name, rate: 10, ...identity, ...fields });
  return Object.assign(client, { name, identity });
}

function scoreOf(client) {
  const { player } = client.latest('welcome');
  return client.latest('snapshot')?.state.players.find((each) => each.player === player)?.score;
}

/** Gets behind the circle that is nearest to a basket, and then bats it that way. */
function catchInput({ lines, circles, baskets }, player) {
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const shots = circles.flatMap((circle) => baskets.map((basket) => [circle, basket]));
  if (shots.length === 0) return {};
  const [[circle, basket]] = shots.sort((a, b) => distance(...a) - distance(...b));
  const back = 12 / distance(circle, basket);
  const [x, y] = ['x', 'y'].map((axis) => circle[axis] + back * (circle[axis] - basket[axis]));
  const line = lines.find((each) => each.player === player);
  const isBehind = distance(line, { x, y }) < 8;
  return { hover: isBehind ? { x: basket.x, y: basket.y } : { x, y } };
}

function inputFor(state, player) {
  if (state?.baskets) return catchInput(state, player);
  if (state?.food?.length > 0) return { touch: { x: state.food[0].x, y: state.food[0].y } };
  return { move: Math.floor(Math.random() * 3) - 1, launch: true };
}

function score(client) {
  const play = () => {
    const input = inputFor(client.latest('snapshot')?.state, client.welcome.player);
    client.send({ type: 'input', ...input });
    return scoreOf(client) > 0;
  };
  return waitFor(play, 'a first point', { intervalMs: 300, timeoutMs: 120_000 });
}

/** Zoë stays, Lea scores and leaves, Quinn moves up from the queue, and Walt is left waiting. */
async function stockRoom(server, room, { world, options }) {
  const zoe = await enter(server, room, 'Zoë', {
    world,
    options: { ...options, seats: 2 },
    rate: 60,
  });
  const lea = await enter(server, room, 'Lea', { rate: 60 });
  const quinn = await enter(server, room, 'Quinn', { wait: true });
  const walt = await enter(server, room, 'Walt', { wait: true });
  if (options?.mode) await score(lea);
  lea.send({ type: 'leave' });
  await quinn.next('welcome', ({ role }) => role === 'player');
  await walt.next('queue', ({ place }) => place === 1);
  return { seated: [zoe, quinn], leaver: lea };
}

async function stockHeldResult(server) {
  const zoe = await enter(server, 'won', 'Zoë', { ...shortGame(), rate: 60 });
  await zoe.next('result');
  return { seated: [zoe] };
}

/** Resolves to each room's clients, by its name. */
export async function stockRooms(server) {
  const rooms = {};
  // The contests take longest, and Breakout would lose its lives meanwhile.
  for (const games of [CONTESTS, OTHER_GAMES]) {
    await Promise.all(
      Object.entries(games).map(async ([room, game]) => {
        rooms[room] = await stockRoom(server, room, game);
      }),
    );
  }
  return { ...rooms, won: await stockHeldResult(server) };
}

/** What a room's clients had been told when the server closed their connections. */
export async function describeRoom({ seated, leaver }) {
  await Promise.all(seated.map((client) => client.waitForClose()));
  const [first] = seated;
  const { world, mode, seats, options } = first.welcome;
  const { tick, state } = first.latest('snapshot');
  return {
    welcome: { world, mode, seats, options },
    tick,
    players: state.players.map(({ player, score, team }) => ({ player, score, team })),
    board: ['classic', 'arcade'].includes(mode) ? standstill(state) : undefined,
    seated: seated.map((client) => {
      const { player, token } = client.latest('welcome');
      return { name: client.name, browser: client.identity.browser, player, token };
    }),
    leaver: leaver && { browser: leaver.identity.browser, score: scoreOf(leaver) },
    outcome: first.latest('outcome'),
    result: first.latest('result'),
  };
}
