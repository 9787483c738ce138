// A server that nears its memory limit turns newcomers away, and goes on for everyone else.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { CAROM, startServer } from '../support/server.js';
import { connect, join } from '../support/socket.js';
import { waitFor } from '../support/wait.js';

const MARGIN = 24 * 2 ** 20;
const ROOM = { world: 'breakout', rate: 1 };
const skip = CAROM.includes('sanitize') && 'the sanitizers map their whole heap at the start';

function startUnder(flag, bytes) {
  return startServer({ binary: 'prlimit', args: [`${flag}=${bytes}`, '--core=0', CAROM] });
}

/** What an idle server uses, by that figure of /proc/PID/status. */
async function idleBytes(flag, figure) {
  const server = await startUnder(flag, 2 ** 32);
  const status = readFileSync(`/proc/${server.process.pid}/status`, 'utf8');
  await server.stop();
  return 1024 * status.match(`${figure}:\\s*(\\d+)`)[1];
}

/** Opens rooms until one is refused for memory, and gives their players and that error. */
async function fill(server, prefix) {
  const players = [];
  for (;;) {
    const client = await connect(server.wsUrl(`${prefix}-${players.length}`));
    client.send({ type: 'join', ...ROOM });
    const answered = () => client.messages[0] ?? client.closed;
    const answer = await waitFor(answered, 'an answer', { intervalMs: 1 });
    assert.ok(answer.type, `The server died with ${players.length} rooms:\n${server.report()}`);
    if (answer.type === 'welcome') players.push(client);
    else await client.close();
    // A busy machine may also refuse a room for lack of CPU, which passes.
    if (/memory/.test(answer.message)) return { players, error: answer };
  }
}

for (const [flag, figure] of [
  ['--as', 'VmSize'],
  ['--data', 'VmData'],
]) {
  test(`near prlimit ${flag}, new rooms get server_full until others end`, { skip }, async (t) => {
    const server = await startUnder(flag, (await idleBytes(flag, figure)) + MARGIN);
    t.after(() => server.stop());
    const ada = await join(server.wsUrl('first'), ROOM);

    const { players, error } = await fill(server, 'early');
    assert.equal(error.code, 'server_full');
    assert.ok(players.length >= 20, `Only ${players.length} rooms opened`);
    assert.equal((await server.metrics())['carom_refusals_total{reason="memory"}'], 1);
    const back = await join(server.wsUrl('first'), { token: ada.welcome.token });
    assert.equal(back.welcome.player, ada.welcome.player);

    for (const player of players) player.send({ type: 'leave' });
    await Promise.all(players.map((player) => player.close()));
    await waitFor(async () => (await server.metrics()).carom_rooms === 1);
    let reopened = 0;
    const refills = async () => {
      reopened += (await fill(server, `late-${reopened}`)).players.length;
      // The ended games' replays stay in memory, so not all of it comes back.
      return reopened >= players.length / 4;
    };
    await waitFor(refills, () => `more than ${reopened} of ${players.length} rooms to reopen`, {
      intervalMs: 100,
    });
  });
}
