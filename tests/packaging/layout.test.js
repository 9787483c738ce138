// Each of .ci/layout's checks, shown to fail on a small repository that breaks only its rule.

import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { ROOT, temporaryFolder } from '../support/folders.js';
import { runProcess } from '../support/process.js';
import { succeed } from './command.js';

const include = (path) => `#include "${path}"\n`;
const calls = (name, other) => `void ${name}(void)\n{\n    ${other}();\n}\n`;
const type = (name) => `typedef struct ${name} {\n    int x;\n} ${name};\n`;

const TIDY = {
  'common/draw/canvas.h': type('Canvas'),
  'common/worlds.c': include('common/worlds/tag/tag.h'),
  'common/worlds/tag/tag.h': 'extern const World TAG_WORLD;\n',
  'common/worlds/tag/tag.c': 'const World TAG_WORLD = {\n    .name = "tag",\n};\n',
  'common/worlds/tag/scene/scene.c': include('common/draw/canvas.h'),
  'server/table/seat.h': `typedef struct Room Room;\nvoid seat_take(void);\n`,
  'server/table/seat.c': `/* room_open() */\n${calls('seat_take', 'hooks->room_open')}`,
  'server/hub/room.h': include('server/table/seat.h') + type('Room'),
  'server/hub/room.c': `${calls('room_open', 'seat_take')}#define DEFAULT_WORLD "tag"\n`,
};

async function check(changes, ...args) {
  const cwd = temporaryFolder();
  for (const [path, text] of Object.entries({ ...TIDY, ...changes })) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  await succeed('git', ['init', '--quiet'], { cwd });
  return runProcess(join(ROOT, '.ci/layout'), args, { cwd });
}

test('a tidy repository passes', async () => {
  const { code, stdout, stderr } = await check({});
  assert.deepEqual([code, stdout, stderr], [0, '', '']);
});

const uses = (path) => `${include(path)}int x;\n`;
const FAULTS = [
  ['a stray at the top', { 'tools/x': '' }, /top level/],
  ['a loop of calls', { 'server/table/seat.c': calls('seat_take', 'room_open') }, /uses room_open/],
  [
    'a loop of includes',
    { 'proto/a.h': uses('proto/b.h'), 'proto/b.c': include('proto/a.h') },
    /loop among files/,
  ],
  [
    'a loop of imports',
    { 'clients/web/a.js': "import './b.js';", 'clients/web/b.js': "import { a } from './a.js';" },
    /loop among files/,
  ],
  [
    'a loop of folders',
    { 'server/net/a.c': include('server/site/b.h'), 'server/site/c.c': include('server/net/d.h') },
    /loop among folders/,
  ],
  ['two types of one name', { 'clients/sdl/a.c': type('Room') }, /the type Room/],
  ['rules that draw', { 'common/worlds/tag/a.c': include('common/draw/canvas.h') }, /no scene/],
  ['a server that draws', { 'server/a.c': include('common/scenes.h') }, /no scene/],
  ['a codec that looks worlds up', { 'proto/a.c': include('common/worlds.h') }, /is handed/],
  ["a world's header", { 'server/hub/a.c': include('common/worlds/tag/tag.h') }, /names a world/],
  ["a world's name", { 'clients/web/a.js': "if (world === 'tag') go();" }, /names a world/],
  ["a world's table", { 'clients/sdl/a.c': '    show(&TAG_WORLD);' }, /names a world/],
  ['an include upwards', { 'server/table/a.c': include('server/net/b.h') }, /order of the folders/],
  [
    "another folder's structs",
    {
      'server/table/state.h': type('Table'),
      'server/table/seats.h': include('server/table/state.h'),
      'server/hub/a.c': include('server/table/seats.h'),
    },
    /server\/table keeps its structs to itself/,
  ],
  [
    'a room that asks for its policy',
    {
      'server/room/party/policy.h': 'int x;\n',
      'server/room/a.c': uses('server/room/party/policy.h'),
    },
    /may know which policy/,
  ],
  ['the C library in a world', { 'common/a.c': '#include <math.h>\n' }, /no C library/],
];

for (const [name, changes, finding] of FAULTS) {
  test(`it finds ${name}`, async () => {
    const { code, stdout } = await check(changes);
    assert.equal(code, 1);
    assert.match(stdout, finding);
  });
}

test('given files, it reports only what concerns them', async () => {
  const { stdout } = await check({ 'tools/x': '', 'tools/y': '' }, 'tools/y');
  assert.equal(stdout, 'tools/y: does not belong at the top level');
});
