// A server with the worlds of tests/faulty, and what every fault there must lead to.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { built, temporaryFolder } from '../../support/folders.js';
import { startProcess } from '../../support/process.js';
import { startServer } from '../../support/server.js';
import { connect, join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';

export const FAULTY = built('carom-faulty');
export const SEED = 77;

/** The stack is overflowed before any loop has made the server impatient. */
export const MISTAKES = {
  recursion: { cause: 'stack_overflow', says: 'SIGSEGV at the end of the stack' },
  null: { cause: 'crash', says: 'SIG(SEGV at address 0x0|ABRT)' },
  // Only x86 traps a division by zero.
  ...(process.arch === 'x64' && { division: { cause: 'crash', says: 'SIG(FPE|ABRT)' } }),
  trap: { cause: 'crash', says: 'SIG(ILL|TRAP)' },
  abort: { cause: 'crash', says: 'SIGABRT' },
  loop: { cause: 'loop', says: 'no return after \\d+ ms of processor time' },
  bounds: {
    cause: 'bounds',
    says: '(marks\\[1\\].height is 10, outside 0 to 9|players\\[1\\].input.move is 5, outside -1 to 1)',
  },
  list: { cause: 'bounds', says: 'marks has 100000 elements, and room for 4' },
  nan: { cause: 'bounds', says: 'x is nan, outside 0 to 100' },
  rule: { cause: 'bounds', says: 'is_broken: it must not be' },
};

export async function serve(t, args = [], { binary = FAULTY, env = {} } = {}) {
  const server = await startServer({ args, binary, env: { TMPDIR: temporaryFolder(), ...env } });
  t.after(() => server.stop());
  return Object.assign(server, { binary });
}

/** A Ring game, whose `goesOn` resolves once it has had a further tick. */
export async function playRing(server, room = 'ring', fields = {}) {
  const options = { mode: 'ring', seconds: 3600, bots: 3 };
  const ring = await join(server.wsUrl(room), { world: 'breakout', options, ...fields });
  await ring.next('snapshot');
  ring.goesOn = () => {
    const { tick } = ring.latest('snapshot').state;
    return ring.next('snapshot', ({ state }) => state.tick > tick);
  };
  return ring;
}

/** It does not wait for a welcome, since the error may follow at once. */
export async function openFaulty(server, room, options, fields = {}) {
  const client = await connect(server.wsUrl(room));
  const all = { seed: SEED, ...options };
  client.send({ type: 'join', world: 'faulty', name: 'Hypatia', options: all, ...fields });
  return client;
}

export async function assertTurnedOut(client) {
  assert.equal((await client.waitForClose()).code, 4001);
  assert.deepEqual(client.all('error'), [
    {
      type: 'error',
      code: 'game_failed',
      message: 'This game has stopped because of an error in its rules.',
    },
  ]);
}

/** The path of the first scenario of that name that is written after `since` lines of the log. */
export function scenarioOf(server, name, since = 0) {
  const pattern = new RegExp(`carom sim (\\S+/${name}\\.json)`);
  return waitFor(
    () => server.logs.slice(since).join('\n').match(pattern)?.[1],
    () => `the scenario ${name}:\n${server.report()}`,
  );
}

/** In hundredths of a second. */
function processorTime({ pid }) {
  return Number(readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ')[13]);
}

/** `carom sim` has no guard, so it must die, spin or name the field. */
export async function assertReplays(binary, path, { cause, says }, tick) {
  const sim = startProcess('prlimit', ['--core=0', binary, 'sim', path]);
  if (cause === 'loop') {
    await waitFor(() => sim.exit || processorTime(sim.process) > 25, 'sim to spin');
    assert.equal(sim.exit, undefined, sim.report());
    return sim.kill();
  }
  const { code, signal } = await sim.ended();
  if (cause === 'bounds') {
    assert.equal(code, 1);
    assert.match(sim.logs.join('\n'), new RegExp(`: tick ${tick}: ${says}$`));
  } else if (!/Sanitizer: (stack-overflow|ILL)/.test(sim.logs.join('\n'))) {
    assert.ok(says.includes(signal?.slice(3)), `${signal ?? code}:\n${sim.report()}`);
  }
}

/** Waits for the log's line and the scenario of one fault, and replays that. */
export async function assertReported(server, since, { world = 'faulty', place, mistake, room }) {
  const kind = MISTAKES[mistake] ?? mistake;
  const pattern = new RegExp(
    `a game has failed in room ${room}: world ${world}, seed (\\d+), tick (\\d+): ` +
      `${kind.cause} in ${place}: ${kind.says}$`,
  );
  const [, seed, tick] = (await server.waitForLog(pattern)).match(pattern).map(Number);
  const path = await scenarioOf(server, `${world}-${place}-${kind.cause}`, since);
  assert.doesNotMatch(readFileSync(path, 'utf8'), /Hypatia|token/);
  await assertReplays(server.binary, path, kind, tick);
  return { seed, tick, path };
}

/** Every mistake in each of the four functions, while a Ring game goes on. */
export async function makeEveryMistake(server, { mistakes = Object.keys(MISTAKES) } = {}) {
  const ring = await playRing(server, 'beside');
  const before = await server.metrics();
  const counts = { crash: 0, stack_overflow: 0, loop: 0, bounds: 0 };
  for (const place of ['step', 'bot', 'join', 'start']) {
    // A bot has only its input to get wrong, and `check` waits for the `refit` after a `join`.
    const lacks = { bot: ['list', 'nan', 'rule'], join: ['rule'] }[place] ?? [];
    for (const mistake of mistakes.filter((each) => !lacks.includes(each))) {
      const [room, since] = [`${place}-${mistake}`, server.logs.length];
      const from_tick = { step: 5, bot: 4 }[place] ?? 0;
      await assertTurnedOut(await openFaulty(server, room, { place, mistake, from_tick, bots: 1 }));
      const { seed, tick } = await assertReported(server, since, { place, mistake, room });
      assert.deepEqual([seed, tick], [SEED, from_tick > 0 ? 5 : 0]);
      counts[MISTAKES[mistake].cause]++;
      await ring.goesOn();
    }
  }
  const after = await server.metrics();
  for (const [cause, count] of Object.entries(counts)) {
    const name = `carom_world_faults_total{cause="${cause}"}`;
    assert.equal(after[name] - before[name], count, cause);
  }
  assert.equal(after.carom_storage_results_total, before.carom_storage_results_total);
  assert.ok((await fetch(`${server.url}/healthz`)).ok);
  await ring.close();
}

/** One of each cause. */
export const FOUR_MISTAKES = ['recursion', 'null', 'loop', 'bounds'];
