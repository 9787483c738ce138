// `carom levels`, and bots on a sample of LBreakout2's levels.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { built, ROOT, temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { CAROM } from '../../support/server.js';

const SAMPLE = join(ROOT, 'tests/server/levels/sample.txt');
const INSTALLED = '/usr/share/games/lbreakout2/levels';
const withDebianSets = { skip: !existsSync(INSTALLED) && 'lbreakout2-data is not installed' };

const levels = (...args) => runProcess(CAROM, ['levels', ...args]);

test('--json lists each level with its author and its breakable bricks', async () => {
  const { code, stdout } = await levels('--json', SAMPLE);
  assert.equal(code, 0);
  assert.deepEqual(JSON.parse(stdout), {
    levels: [
      { name: 'Café', author: 'Zoë', breakable: 19 },
      { name: 'Only walls', author: 'Carom', breakable: 0 },
      { name: 'One brick', author: 'Carom', breakable: 1 },
    ],
  });
});

test('a set is drawn as text, with the bonuses beside the bricks', async () => {
  const { code, stdout } = await levels(SAMPLE);
  assert.equal(code, 0);
  assert.match(stdout, /^Level 1: Café, by Zoë\n19 bricks to break$/m);
  assert.ok(stdout.includes('|  c*!vxyz#@E  |  |  ?j}&......  |'), stdout);
  assert.match(stdout, /^Level 2: .*\nNothing to break/m);
  assert.match(stdout, /3 levels, 1 with nothing to break\.$/);
});

test('a file that cannot be read exits 1 with its name and the cause', async () => {
  const folder = temporaryFolder();
  const path = (name) => join(folder, name);
  writeFileSync(path('typo'), readFileSync(SAMPLE, 'utf8').replace('c*!', 'cQ!'));
  writeFileSync(path('huge'), '');
  truncateSync(path('huge'), 2 ** 33);
  execFileSync('mkfifo', [path('pipe')]);
  const causes = {
    typo: ":9: unknown brick 'Q' in column 4",
    huge: ': it has 8589934592 bytes, and a level set may have at most 4 MiB',
    pipe: ': it is a pipe or a device, and a level set is one ordinary file',
    '.': ': it is a folder, and a level set is one ordinary file',
    absent: ': No such file or directory',
  };
  for (const [name, cause] of Object.entries(causes)) {
    const { code, stdout, stderr } = await levels('--json', path(name));
    assert.deepEqual({ code, stdout, stderr }, { code: 1, stdout: '', stderr: path(name) + cause });
  }
});

test('a wrong call exits 2 with the usage, and --help exits 0', async () => {
  for (const args of [[], ['--jsn', SAMPLE], [SAMPLE, SAMPLE]]) {
    const { code, stderr } = await levels(...args);
    assert.equal(code, 2);
    assert.match(stderr, /Usage: carom levels \[--json\] FILE/);
  }
  assert.equal((await levels('--help')).code, 0);
});

test("all 113 of Debian's sets load, with 2,416 levels", withDebianSets, () => {
  const counts = readdirSync(INSTALLED).map((name) => {
    return JSON.parse(execFileSync(CAROM, ['levels', '--json', join(INSTALLED, name)])).levels
      .length;
  });
  assert.deepEqual([counts.length, counts.reduce((sum, count) => sum + count)], [113, 2416]);
});

test('bots finish every 30th of those levels, and most by play', withDebianSets, async () => {
  const survey = await runProcess(built('arcade-survey'), ['--every', 30], { timeoutMs: 120_000 });
  assert.equal(survey.code, 0, survey.stdout);
  assert.equal(survey.stdout.match(/ [78]\d played, 0 faults/g)?.length, 2, survey.stdout);
});
