import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, waitForSeat } from '../support/browser.js';
import { shareServerAndBrowser } from './visits.js';

const MAX_BYTES = 120_000;

const shared = shareServerAndBrowser();

test('a first visit, from the lobby into a game, is sent under 120 KB', async (t) => {
  const page = await shared.visit(t, '/', { reducedMotion: 'reduce' });
  await button(page, 'Play Breakout').click();
  await waitForSeat(page);

  const files = await page.evaluate(() =>
    ['navigation', 'resource']
      .flatMap((type) => performance.getEntriesByType(type))
      .map(({ name, encodedBodySize }) => [new URL(name).pathname, encodedBodySize]),
  );
  const sent = new Map(files.filter(([path]) => !path.startsWith('/api/')));
  const total = [...sent.values()].reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes: ${[...sent].join(' ')}`);
  assert.ok(sent.get('/core.wasm') > 0 && sent.get('/main.js') > 0);
  assert.ok(total < MAX_BYTES, `It was sent ${total} bytes. Was wasm-opt installed?`);
});
