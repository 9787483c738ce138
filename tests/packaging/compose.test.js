import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/folders.js';
import { succeed } from './command.js';

const env = { DOMAIN: 'games.example' };
const resolved = (file, ...flags) =>
  succeed('docker-compose', ['--file', join('docker', file), 'config', ...flags], { env });

for (const file of readdirSync(join(ROOT, 'docker')).filter((name) => name.endsWith('.yaml'))) {
  test(`docker-compose accepts ${file}, which asks for no limit that an engine may lack`, async () => {
    const config = await resolved(file);
    assert.match(config, /dockerfile: docker\/Dockerfile/);
    assert.doesNotMatch(config, /ulimits/);
  });

  test(`every service of ${file} has a log of bounded size`, async () => {
    const services = (await resolved(file, '--services')).split('\n');
    const config = await resolved(file);
    for (const limit of [/max-size: 10m/g, /max-file: ['"]5/g]) {
      assert.equal(config.match(/^services:\n( .*\n)+/m)[0].match(limit)?.length, services.length);
    }
  });
}

test('compose.yaml serves on 8080, keeps its data, and never pulls an image', async () => {
  const config = await resolved('compose.yaml');
  assert.match(config, /published: "?8080/);
  assert.match(config, /data:\/data|target: \/data/);
  assert.doesNotMatch(config, /image:/);
});
