import assert from 'node:assert/strict';
import { join } from '../support/socket.js';

async function fetchOk(url) {
  const response = await fetch(url);
  assert.equal(response.status, 200, String(url));
  return response;
}

/** What any packaged server must do: serve the page and its script, and let a player steer. */
export async function assertPlayable(server) {
  const page = await (await fetchOk(server.url)).text();
  const [, script] = page.match(/<script[^>]* src="([^"]+)"/);
  const code = await fetchOk(new URL(script, server.url));
  assert.match(code.headers.get('content-type'), /javascript/);

  const player = await join(server.wsUrl('packaged'), { world: 'breakout', name: 'Ada' });
  await player.next('snapshot', ({ state }) => state.paddles[0]?.x > 0);
  player.send({ type: 'input', move: -1 });
  await player.next('snapshot', ({ state }) => state.paddles[0].x === 0);
  player.send({ type: 'leave' });
  await player.close();
}
