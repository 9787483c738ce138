import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/folders.js';
import { succeed } from './command.js';

const env = { DOMAIN: 'games.example' };
const resolved = (file) =>
  succeed('docker-compose', ['--file', join('docker', file), 'config'], { env });

for (const file of readdirSync(join(ROOT, 'docker')).filter((name) => name.endsWith('.yaml'))) {
  test(`docker-compose accepts ${file}, which asks for no limit that an engine may lack`, async () => {
    const config = await resolved(file);
    assert.match(config, /dockerfile: docker\/Dockerfile/);
    assert.doesNotMatch(config, /ulimits/);
  });
}

test('compose.yaml serves on 8080, keeps its data, and never pulls an image', async () => {
  const config = await resolved('compose.yaml');
  assert.match(config, /published: "?8080/);
  assert.match(config, /data:\/data|target: \/data/);
  assert.doesNotMatch(config, /image:/);
});
