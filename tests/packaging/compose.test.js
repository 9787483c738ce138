import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/folders.js';
import { succeed } from './command.js';

const resolved = (file) => succeed('docker-compose', ['--file', join('docker', file), 'config']);

for (const file of readdirSync(join(ROOT, 'docker')).filter((name) => name.endsWith('.yaml'))) {
  test(`docker-compose accepts ${file}`, async () => {
    assert.match(await resolved(file), /dockerfile: docker\/Dockerfile/);
  });
}

test('compose.yaml serves on 8080, keeps its data, and has a descriptor for each connection', async () => {
  const config = await resolved('compose.yaml');
  assert.match(config, /published: "?8080/);
  assert.match(config, /data:\/data|target: \/data/);
  const [, connections] = config.match(/CAROM_MAX_CONNECTIONS: ['"](\d+)/);
  const [, descriptors] = config.match(/soft: (\d+)/);
  assert.ok(Number(descriptors) > Number(connections));
});
