// A fault in a world's rules closes its room, and no other.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { built, temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import {
  assertReported,
  assertTurnedOut,
  FAULTY,
  FOUR_MISTAKES,
  makeEveryMistake,
  openFaulty,
  playRing,
  scenarioOf,
  serve,
} from './faults.js';

test('each mistake in step, bot, join or start ends one game, and sim shows it again', async (t) => {
  await makeEveryMistake(await serve(t));
});

test('the same holds under the sanitizers', async (t) => {
  const server = await serve(t, [], { binary: built('carom-faulty-sanitize') });
  await makeEveryMistake(server, { mistakes: FOUR_MISTAKES });
});

test('so does a fault in leave, refit, outcome, check or a tally', async (t) => {
  const server = await serve(t);
  const wrongKind = { cause: 'bounds', says: "the outcome's `kind` .* none that exists" };
  const unseating = { cause: 'bounds', says: 'players: the rules may not seat or unseat anyone' };
  const cases = [
    ...['leave', 'refit', 'outcome', 'check', 'tally'].map((place) => [place, 'null']),
    ['outcome', 'bounds', wrongKind],
    ['step', 'unseating', unseating],
  ];
  for (const [place, mistake, kind] of cases) {
    const [room, since] = [`${place}-${mistake}`, server.logs.length];
    const client = await openFaulty(server, room, { place, mistake });
    if (place === 'leave') {
      await client.next('welcome');
      (await join(server.wsUrl(room))).send({ type: 'leave' });
    }
    await assertTurnedOut(client);
    await assertReported(server, since, { place, mistake: kind ?? mistake, room });
  }
});

test('a fault in a tick that a late input has stepped again is found at that tick', async (t) => {
  const server = await serve(t);
  // A machine that stalls makes the input too late to be forgiven, and it then acts in the present.
  const wasRewound = async (room) => {
    const since = server.logs.length;
    const client = await openFaulty(server, room, { place: 'launch', mistake: 'bounds' });
    let sent;
    client.socket.on('message', (data) => {
      const { type, tick, state } = JSON.parse(data);
      if (type !== 'snapshot' || state.tick < 10 || sent) return;
      sent = state.tick;
      client.send({ type: 'input', launch: true, tick });
    });
    await assertTurnedOut(client);
    const { tick } = await assertReported(server, since, {
      place: 'step',
      mistake: 'bounds',
      room,
    });
    return tick === sent;
  };
  let rooms = 0;
  await waitFor(() => wasRewound(`late-${++rooms}`), 'an input to be forgiven');
});

test('a world that fails the start-up check is reported, and the others are served', async (t) => {
  const server = await serve(t);
  await server.waitForLog(/in the start-up check: world hopeless, seed 1, tick 0: crash in start/);
  await (await playRing(server)).goesOn();
  await assertTurnedOut(await openFaulty(server, 'no-hope', {}, { world: 'hopeless' }));
});

test('a process that is stopped in the middle of a step has not looped', async (t) => {
  const server = await serve(t);
  const client = await openFaulty(server, 'paused', { mistake: 'stop', from_tick: 5 });
  const isStopped = () => / T /.test(readFileSync(`/proc/${server.process.pid}/stat`, 'utf8'));
  await waitFor(isStopped, 'the server to stop');
  await sleep(300); // three times the limit on a call
  server.process.kill('SIGCONT');
  await client.next('snapshot', ({ state }) => state.tick > 10);
  assert.equal((await server.metrics())['carom_world_faults_total{cause="loop"}'], 0);
});

test('a looping room that is opened again and again leaves time for the rest', async (t) => {
  const server = await serve(t);
  const ring = await playRing(server);
  const options = { place: 'start', mistake: 'loop' };
  const open = async (_, index) => assertTurnedOut(await openFaulty(server, `r${index}`, options));
  await Promise.all(Array.from({ length: 30 }, open));
  await server.waitForLog(/loop in start: no return after 8 ms/);
  assert.equal(server.logs.filter((line) => /error.*after 100 ms/i.test(line)).length, 1);
  await ring.goesOn();
  await server.stop();
});

test('the data folder keeps the newest 32 scenarios', async (t) => {
  const data = temporaryFolder();
  const server = await serve(t, ['--data', data]);
  const folder = dirname(await scenarioOf(server, 'hopeless-start-crash'));
  assert.equal(folder, `${data}/faults`);
  for (let age = 1; age <= 40; age++) {
    writeFileSync(`${folder}/old-step-${age}.json`, '');
    utimesSync(`${folder}/old-step-${age}.json`, 1000 - age, 1000 - age);
  }
  await openFaulty(server, 'one-more', { mistake: 'null' });
  await scenarioOf(server, 'faulty-step-crash');
  const kept = readdirSync(folder);
  assert.equal(kept.length, 32);
  assert.ok(kept.includes('faulty-step-crash.json') && kept.includes('old-step-30.json'));
});

test('no scenario is written through a link in the temporary folder', async (t) => {
  const [TMPDIR, elsewhere] = [temporaryFolder(), temporaryFolder()];
  symlinkSync(elsewhere, `${TMPDIR}/carom-faults-${process.geteuid()}`);
  const server = await serve(t, [], { env: { TMPDIR } });
  await server.waitForLog(/cannot write the scenario of a fault/);
  assert.deepEqual(readdirSync(elsewhere), []);
});

async function simulate(scenario, ...flags) {
  const path = `${temporaryFolder()}/scenario.json`;
  writeFileSync(path, JSON.stringify({ world: 'faulty', ticks: 20, ...scenario }));
  return await runProcess(FAULTY, ['sim', ...flags, path]);
}

test('sim names the field and the tick at which an ordinary scenario leaves its bounds', async () => {
  const options = { mistake: 'bounds', from_tick: 7 };
  const expect = [{ tick: 20, state: { tick: 20 } }];
  for (const flags of [[], ['--check']]) {
    const { code, stderr } = await simulate({ options, expect }, ...flags);
    assert.equal(code, 1);
    assert.match(stderr, /scenario.json: tick 7: marks\[1\].height is 10, outside 0 to 9$/);
  }
});

test("sim's replay of a game that leaves its bounds has every tick before that", async () => {
  const sizeUpTo = async (from_tick) => {
    const path = `${temporaryFolder()}/match.replay`;
    const options = { mistake: 'bounds', from_tick };
    const { code, stderr } = await simulate({ options }, '--replay', path);
    assert.equal(code, 1);
    assert.match(stderr, new RegExp(`match.replay ends before tick ${from_tick},`));
    return readFileSync(path).length;
  };
  assert.ok((await sizeUpTo(8)) > (await sizeUpTo(7)));
});

test('sim refuses a call that no server would make', async () => {
  for (const [call, words] of [
    [{ function: 'divide' }, /call: the server makes no such call/],
    [{ function: 'tally', number: 1 }, /call: the server makes no such call/],
    [{ function: 'step', content: 'xyz' }, /call.content: must be pairs of hex digits/],
    [{ function: 'step' }, /state: must be an object/],
  ]) {
    const { code, stderr } = await simulate({ call });
    assert.equal(code, 1);
    assert.match(stderr, words);
  }
});
