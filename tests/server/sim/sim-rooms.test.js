// Scenarios with what a room would give them, and played a line at a time.

import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { CAROM } from '../../support/server.js';
import { startStepping } from './stepping.js';

const FOLDER = temporaryFolder();
const FILE = join(FOLDER, 'scenario.json');
const CATCH = { world: 'circles', mode: 'catch' };

function simulate(scenario) {
  writeFileSync(FILE, JSON.stringify(scenario));
  return runProcess(CAROM, ['sim', FILE]);
}

async function linesOf(scenario) {
  const { code, stdout, stderr } = await simulate(scenario);
  assert.equal(code, 0, stderr);
  return stdout.split('\n').map((line) => JSON.parse(line));
}

test('bots and teams play a contest to its outcome, after which it stands still', async () => {
  const lines = await linesOf({
    ...CATCH,
    ticks: 800,
    options: { seconds: 10, teams: 2, bots: 1, skill: 'hard' },
    players: [
      { player: 0, team: 1 },
      { player: 31, team: 0, bot: 'hard' },
    ],
  });
  const { state, outcome } = lines.at(-1);
  assert.deepEqual(
    state.players.map(({ player, team }) => `${player}:${team}`),
    ['0:1', '1:0', '31:0'],
  );
  assert.deepEqual([outcome.kind, outcome.winning_team], ['teams', 0]);
  assert.equal(lines.findIndex((line) => line.outcome) + 1, 13 * 60);
  assert.equal(state.tick, 13 * 60);
});

test('a team that lost by an own goal comes second, though it has the best player', async () => {
  const lines = await linesOf({
    ...CATCH,
    ticks: 8 * 60,
    options: { seconds: 5, teams: 2 },
    state: {
      players: [
        { player: 0, team: 0, score: 3 },
        { player: 1, team: 1, score: 2 },
      ],
      contest: { teams: [{ score: 3 }, { score: 4 }] },
    },
  });
  assert.deepEqual(lines.at(-1).outcome, { kind: 'teams', winning_team: 1, places: [2, 1] });
});

test('levels are a file beside the scenario, or a set by name', async () => {
  copyFileSync(join(ROOT, 'tests/server/storage/levels/Bombs'), join(FOLDER, 'mine.txt'));
  const bricks = async (levels) => {
    const [{ state }] = await linesOf({ world: 'breakout', mode: 'arcade', ticks: 1, levels });
    return state.bricks.kinds.filter(Boolean).length;
  };
  assert.equal(await bricks('mine.txt'), 14);
  assert.equal(await bricks('carom'), await bricks(undefined));
  assert.notEqual(await bricks(undefined), 14);
});

test('a wrong option, seat, team, button or level set is named', async () => {
  const arcade = { world: 'breakout', mode: 'arcade' };
  for (const [scenario, message] of [
    [{ ...CATCH, options: { secs: 9 } }, 'options.secs: unknown key'],
    [{ ...CATCH, options: { seconds: 1 } }, '"seconds" must be a whole number from 5 to 3600'],
    [{ ...arcade, options: { seconds: 9 } }, 'options.seconds: this world has no options'],
    [{ ...CATCH, bots: 1, options: { bots: 1 } }, 'bots: is among the options too'],
    [{ ...CATCH, players: 30, bots: 3 }, 'bots: there are seats for only 2'],
    [{ ...CATCH, players: [{ player: 0, team: 0 }] }, 'players[0].team: this game has 0 teams'],
    [{ ...CATCH, players: [{ player: 0 }, { player: 0 }] }, 'player 0 appears twice'],
    [{ ...CATCH, inputs: [{ tick: 1, player: 0, buttons: ['x'] }] }, 'has no button "x"'],
    [{ ...CATCH, levels: 'Carom' }, 'levels: this world takes none'],
    [{ ...arcade, levels: 'none' }, 'and no set called none'],
    [{ ...arcade, levels: 'scenario.json' }, `levels: ${FILE}:1: `],
  ]) {
    const { code, stderr } = await simulate({ ...scenario, ticks: 1 });
    assert.ok(code === 1 && stderr.includes(message), `${message}: ${stderr}`);
  }
});

for (const game of [{ world: 'breakout' }, { world: 'breakout', mode: 'arcade' }, CATCH]) {
  test(`--step gives the states of a straight run of ${game.mode ?? 'classic'}`, async () => {
    const scenario = { ...game, seed: 7, players: 1, bots: 2 };
    const sim = startStepping();
    const first = await sim.ask(scenario);
    assert.equal(first.tick, 0);

    const [inputs, answers] = [[], []];
    for (let tick = 1; tick <= 1000; tick++) {
      const input = { player: 0, move: (tick % 3) - 1, launch: tick % 2 === 0 };
      if (tick % 25 === 0) inputs.push({ tick, ...input });
      answers.push(await sim.ask(tick % 25 === 0 ? [input] : ''));
    }
    assert.deepEqual(await sim.ask({ restart: 7 }), first);
    assert.equal((await sim.ask({ restart: 8 })).state.seed, 8);
    assert.equal(await sim.end(), 0);
    assert.deepEqual(answers, await linesOf({ ...scenario, ticks: 1000, inputs }));
  });
}

test('--step answers a bad line with its cause, and takes no step', async () => {
  writeFileSync(FILE, JSON.stringify({ world: 'fishbowl', players: 1, bots: 1 }));
  const sim = startStepping(FILE);
  for (const [line, cause] of [
    ['{"player":0', /not valid JSON/],
    ['7', /a line is an input/],
    [[{ player: 0, move: 1 }, { player: 1 }], /\[1\]\.player: a bot has seat 1/],
    [{ player: 2 }, /seat 2 is empty/],
    [{ player: 0, mvoe: 1 }, /mvoe: unknown key/],
    [{ restart: -1 }, /restart: must be a whole number/],
    ['x'.repeat(2 ** 21), /at most 1 MiB/],
  ]) {
    assert.match((await sim.ask(line)).error, cause);
  }
  const { tick, state } = await sim.ask('\ufeff[]\r');
  assert.deepEqual([tick, state.players[0].input.move], [1, 0]);
  assert.equal(await sim.end(), 1);
});
