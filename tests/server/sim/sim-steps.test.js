// What step mode does besides single steps, and the replays that `carom sim` saves.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { CAROM } from '../../support/server.js';
import { startStepping } from './stepping.js';

const CATCH = { world: 'circles', mode: 'catch', options: { seconds: 5 }, players: 2, bots: 1 };
const LAST_TICK = 8 * 60;

async function stepping(t, scenario, ...args) {
  const sim = startStepping(...args);
  t.after(() => sim.end());
  return { sim, first: await sim.ask(scenario) };
}

function folderWith(scenario) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'match.json'), JSON.stringify(scenario));
  return { cwd, sim: (...args) => runProcess(CAROM, ['sim', ...args], { cwd }) };
}

test('a repeated input gives the state of as many single steps, and stops at the end', async (t) => {
  const [{ sim: slow }, { sim: fast }] = [await stepping(t, CATCH), await stepping(t, CATCH)];
  const [one, two] = [
    { player: 0, move: 1 },
    { player: 1, touch: { x: 20, y: 5 } },
  ];
  for (const [single, repeated] of [
    [one, one],
    [[one, two], { inputs: [one, two] }],
    ['', {}],
  ]) {
    for (let i = 0; i < 79; i++) await slow.ask(single);
    assert.deepEqual(await fast.ask({ ...repeated, repeat: 80 }), await slow.ask(single));
  }
  const { tick, outcome } = await fast.ask({ repeat: 36_000 });
  assert.deepEqual([tick, outcome.kind], [LAST_TICK, 'places']);
});

test('a repeat stops when a game with no clock is lost', async (t) => {
  const { sim } = await stepping(t, { world: 'breakout', players: 1, state: { lives: 1 } });
  const { tick, outcome } = await sim.ask({ player: 0, move: 1, launch: true, repeat: 36_000 });
  assert.deepEqual(outcome, { kind: 'together', won: false });
  assert.ok(tick < 36_000);
});

for (const game of [CATCH, { world: 'breakout', mode: 'arcade', players: 1, bots: 2 }]) {
  test(`an answer of ${game.mode} that is sent back leads to the same future`, async (t) => {
    const inputs = [{ tick: 200, player: 0, move: -1 }];
    const { sim } = await stepping(t, { ...game, inputs });
    const saved = await sim.ask({ repeat: 100 });
    const future = await sim.ask({ repeat: 500 });
    await sim.ask({ restart: 99 });
    assert.deepEqual(await sim.ask(saved), saved);
    assert.deepEqual(await sim.ask({ repeat: 500 }), future);
    assert.deepEqual(await sim.ask(future), future);
    assert.deepEqual((await sim.ask({ state: { seed: 5 } })).state, { ...future.state, seed: 5 });
  });
}

test('a restart changes the keys that it names, for later restarts too', async (t) => {
  const { sim } = await stepping(t, CATCH);
  const fresh = async (scenario) => (await stepping(t, scenario)).first;
  const teams = { ...CATCH, options: { seconds: 5, teams: 2 }, bots: 4 };
  assert.deepEqual(
    await sim.ask({ options: { teams: 2, bots: 4 }, restart: 3 }),
    await fresh({ ...teams, seed: 3 }),
  );
  assert.deepEqual(await sim.ask({ restart: 4 }), await fresh({ ...teams, seed: 4 }));
  assert.deepEqual(
    await sim.ask({ restart: 5, world: 'fishbowl', mode: null, options: null, players: 1 }),
    await fresh({ world: 'fishbowl', seed: 5, players: 1, bots: 4 }),
  );
});

test('a bad repeat, state or restart is named, and changes nothing', async (t) => {
  const { sim } = await stepping(t, CATCH);
  const before = await sim.ask({ repeat: 10 });
  for (const [line, cause] of [
    [{ repeat: 0 }, 'repeat: must be a whole number from 1 to 36000'],
    [{ repeat: '4' }, 'repeat: must be a whole number'],
    ['{"repeat":1,"repeat":2}', 'repeat: appears twice'],
    [{ repeat: 2, move: 1 }, 'player: is missing'],
    [{ player: 0, ticks: 2 }, 'to take several steps, give "repeat"'],
    [{ inputs: {}, repeat: 2 }, 'inputs: must be an array'],
    [{ inputs: [{ player: 2 }] }, 'inputs[0].player: a bot has seat 2'],
    [{ inputs: [], move: 1 }, 'move: unknown key'],
    [{ state: 1 }, 'state: must be an object'],
    [{ state: { seed: 1, tock: 1 } }, 'state.tock: unknown key'],
    [{ state: { players: [{ player: 1 }, { player: 0 }] } }, 'state.players: each must appear'],
    [{ state: {}, tick: -1 }, 'tick: must be a whole number'],
    [{ state: {}, repeat: 2 }, 'repeat: unknown key'],
    [{ options: { seconds: 9 } }, 'add "restart"'],
    [{ restart: 1, seed: 2 }, 'seed: leave it out'],
    [{ restart: 1, options: { seconds: 1 } }, '"seconds" must be a whole number from 5'],
    [{ restart: 1, options: [] }, 'options: must be an object'],
    [{ restart: 1, seconds: 9 }, 'seconds: unknown key'],
    [{ restart: 1, players: [{ player: 0, name: ' ' }] }, 'players[0].name: must be a string'],
    ['{"restart":1,"bots":1,"bots":2}', 'bots: appears twice'],
  ]) {
    const { error } = await sim.ask(line);
    assert.ok(error?.includes(cause), `${cause}: ${error}`);
    assert.deepEqual(await sim.ask({ state: {} }), before);
  }
});

test('an error is UTF-8 even if its line was not, and a blank first line is named', () => {
  const answersTo = (text) =>
    spawnSync(CAROM, ['sim', '--step'], { input: Buffer.from(text, 'latin1'), encoding: 'utf8' });
  assert.match(answersTo(`${JSON.stringify(CATCH)}\n{"t\xe9":1}\n`).stdout, /"error":"t\?: /);
  assert.equal(answersTo('\n').stdout, '{"error":"the first line must be the scenario"}\n');
});

test('a contest with no ticks is played to its end, and says how to watch its replay', async () => {
  const { sim } = folderWith(CATCH);
  const all = (await sim('match.json')).stdout.split('\n');
  const { code, stdout, stderr } = await sim('match.json', '--replay', 'match.replay');
  assert.deepEqual([code, all.length, stdout], [0, LAST_TICK, all.at(-1)]);
  assert.match(stderr, /^Saved match\.replay\. .*"Open a replay"/);
});

test('step mode saves each game that was played, whole as soon as it ends', async (t) => {
  const { cwd, sim: run } = folderWith({ ...CATCH, seed: 2 });
  await run('--replay=straight.replay', 'match.json');
  const file = (name) => readFileSync(join(cwd, name));

  const { sim } = await stepping(t, CATCH, '--replay', join(cwd, 'class.replay'));
  for (const line of [{ restart: 1 }, { repeat: 30 }, { restart: 2 }, { repeat: 999 }, '']) {
    await sim.ask(line);
  }
  assert.deepEqual(file('class-2.replay'), file('straight.replay'));
  assert.ok(file('class.replay').includes('"abandoned":true'));
  assert.equal(await sim.end(), 0);
  assert.equal(readdirSync(cwd).filter((name) => name.startsWith('class')).length, 2);
});

test('a replay that cannot be saved is an error, and no other file is lost to one', async () => {
  const { cwd, sim } = folderWith({ ...CATCH, ticks: 0 });
  for (const [args, status, cause] of [
    [['--replay', 'match.json', 'match.replay'], 1, 'match.json is there already, and is not a'],
    [['--replay', '.', 'match.json'], 1, '. is there already'],
    [['--replay', 'no/x.replay', 'match.json'], 1, 'cannot write the replay no/x.replay: No such'],
    [['--replay', 'x.replay', 'match.json'], 1, 'no tick was played'],
    [['match.json', '--replay'], 2, "a file's name must follow --replay"],
    [['--replay', '--step'], 2, "a file's name must follow --replay"],
    [['--replay', 'match.json'], 2, 'name the scenario to run'],
  ]) {
    const { code, stderr } = await sim(...args);
    assert.ok(code === status && stderr.includes(cause), `${cause}: ${code} ${stderr}`);
  }
  assert.deepEqual(readdirSync(cwd), ['match.json']);
});
