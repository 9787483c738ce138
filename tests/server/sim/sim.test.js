import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { built, ROOT, temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';

const TRACES = join(ROOT, 'tests/traces');
const FILE = join(temporaryFolder(), 'scenario.json');

const sim = (...args) => runProcess(built('carom'), ['sim', ...args]);

function simulate(scenario, ...flags) {
  const isText = typeof scenario === 'string' || Buffer.isBuffer(scenario);
  writeFileSync(FILE, isText ? scenario : JSON.stringify(scenario));
  return sim(...flags, FILE);
}

async function linesOf(scenario) {
  const { code, stdout, stderr } = await simulate(scenario);
  assert.equal(code, 0, stderr);
  return stdout.split('\n').map((line) => JSON.parse(line));
}

const trace = (name) => JSON.parse(readFileSync(join(TRACES, name), 'utf8'));

for (const name of readdirSync(TRACES)) {
  test(`${name}, recorded from the original program, is reproduced`, async () => {
    const { code, stdout, stderr } = await sim('--check', join(TRACES, name));
    assert.equal(code, 0, stderr);
    assert.match(stdout, new RegExp(`: ${trace(name).expect.length} expectations met`));
  });
}

test('--check reports the first difference', async () => {
  const scenario = trace('breakout-miss.json');
  scenario.expect.at(-1).state.lives = 9;
  scenario.expect[0].state.balls[0].x += 0.00001;
  const moved = await simulate(scenario, '--check');
  assert.equal(moved.code, 1);
  assert.match(moved.stderr, /tick \d+: expect\[0\]\.state\.balls\[0\]\.x: expected .*, but it is/);

  scenario.expect[0].state.balls = [];
  assert.match((await simulate(scenario, '--check')).stderr, /array of 0, but it is an array of 1/);
  scenario.expect[0].state = { livs: 4 };
  assert.match((await simulate(scenario, '--check')).stderr, /livs: this world has no such field/);
  scenario.expect = [];
  assert.match((await simulate(scenario, '--check')).stderr, /nothing to check/);
});

test('each tick is a line, and an input holds from its tick until the next', async () => {
  const lines = await linesOf({
    world: 'breakout',
    ticks: 5,
    state: { paddles: [{ player: 3, x: 1, width: 2 }], balls: [{ x: 3, y: 4 }] },
    inputs: [
      { tick: 4, player: 3 },
      { tick: 2, player: 3, move: 1 },
    ],
  });
  const steps = lines.map(({ tick, state }) => [tick, Math.round((state.paddles[0].x - 1) * 12)]);
  assert.deepEqual(steps.flat(), [1, 0, 2, 1, 3, 2, 4, 2, 5, 2]);
  assert.equal(lines[0].state.phase, 'playing');
  assert.equal(lines[0].state.balls[0].owner, 3);
  assert.ok(lines[0].state.balls[0].y < 4);
});

test('paddles and balls may be listed in any order', async () => {
  const paddles = [5, 0, 2].map((player) => ({ player, x: player, width: 1 }));
  const balls = [2, 5, 0].map((id) => ({ id, x: id + 1, y: 5 }));
  const [{ state }] = await linesOf({ world: 'breakout', ticks: 1, state: { paddles, balls } });
  assert.deepEqual(
    state.paddles.map(({ player, x }) => `${player}:${x}`),
    ['0:0', '2:2', '5:5'],
  );
  assert.deepEqual(
    state.balls.map(({ owner, x }) => `${owner}:${x}`),
    ['0:1', '2:3', '5:6'],
  );
});

test('without a state, the players of the inputs are seated in a new game', async () => {
  const [line] = await linesOf({ world: 'breakout', ticks: 1, inputs: [{ tick: 1, player: 2 }] });
  assert.equal(line.state.phase, 'countdown');
  assert.equal(line.state.paddles[0].player, 2);
});

test('a printed state can begin a scenario that goes on alike', async () => {
  const whole = await linesOf({ world: 'circles', ticks: 200 });
  const rest = await linesOf({ world: 'circles', ticks: 100, state: whole[99].state });
  const places = (line) => line.state.circles.map(({ x, y }) => [x, y]);
  assert.deepEqual(places(rest[99]), places(whole[199]));
});

test('a byte order mark and CRLF change nothing', async () => {
  const text = JSON.stringify({ world: 'circles', ticks: 3 }, null, 2);
  assert.deepEqual(
    await linesOf(`\ufeff${text.replaceAll('\n', '\r\n')}\r\n`),
    await linesOf(text),
  );
});

test('the example in the help passes', async () => {
  const { stdout } = await sim('--help');
  const { code, stderr } = await simulate(stdout.slice(stdout.indexOf('{"world"')), '--check');
  assert.equal(code, 0, stderr);
});

const breakout = (more) => ({ world: 'breakout', ticks: 1, ...more });
const BAD_FILES = [
  ['', 'the file is empty'],
  ['{"world": "circles",\n "ticks": 1} x', 'line 2, column 14'],
  [Buffer.from('{}', 'utf16le'), 'save it as UTF-8'],
  ['[]', 'a scenario is a JSON object'],
  ['{"world":"circles","ticks":1e999}', 'ticks: must be a whole number'],
  ['{"world":"circles","ticks":1,"ticks":2}', 'ticks: appears twice'],
  [{ world: 'pong', ticks: 1 }, 'world: must name one of'],
  [{ world: 'circles' }, 'ticks: is missing'],
  [breakout({ mode: 'x' }), 'mode: must name one of'],
  [breakout({ seed: -1 }), 'seed: must be a whole number from 0 to 4294967295'],
  [breakout({ expects: [] }), 'expects: unknown key'],
  [breakout({ state: [] }), 'state: must be an object'],
  [breakout({ state: { phase: 'over' } }), 'state.phase: must be one of waiting'],
  [breakout({ state: { balls: [{}, { x: '1' }] } }), 'state.balls[1].x: must be a number'],
  [breakout({ state: { balls: [{ dy: 0 }] } }), 'state.balls: dx and dy'],
  [breakout({ state: { bricks: { hits: [1, 1.5] } } }), 'state.bricks.hits[1]: must be a whole'],
  [breakout({ state: { bricks: { hits: [1] } } }), 'state.bricks.hits: there must be rows times'],
  [breakout({ state: { paddles: [{ player: 16 }] } }), 'state.paddles[0].player: must be'],
  [breakout({ state: { paddles: [{ player: 0, x: 5 }] } }), 'state.paddles: each must lie'],
  [breakout({ inputs: [{ tick: 1, player: 0, move: 2 }] }), 'inputs[0]: "move" must be'],
  [breakout({ inputs: [{ tick: 1 }] }), 'inputs[0].player: is missing'],
  [
    breakout({ state: { paddles: [{ player: 0 }] }, inputs: [{ tick: 1, player: 1 }] }),
    'inputs[0].player: "state" names no player 1',
  ],
  [breakout({ expect: [{ tick: 2, state: {} }] }), 'expect[0].tick: 2 never comes'],
];

test('a bad scenario is refused, with the file and the key at fault', async () => {
  for (const [scenario, message] of BAD_FILES) {
    const { code, stdout, stderr } = await simulate(scenario);
    assert.deepEqual([code, stdout], [1, ''], message);
    assert.ok(stderr.startsWith(`${FILE}: `) && stderr.includes(message), `${message}: ${stderr}`);
  }
});

test('a missing file exits 1, and a wrong call 2', async () => {
  const missing = await sim('no-such-file.json');
  assert.equal(missing.code, 1);
  assert.match(missing.stderr, /^no-such-file\.json: No such file/);
  for (const args of [[], ['--chek', FILE], [FILE, FILE]])
    assert.equal((await sim(...args)).code, 2);
});
