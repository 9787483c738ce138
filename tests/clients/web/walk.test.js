import { test } from 'node:test';
import { launchBrowser } from '../../support/browser.js';
import { walk } from './walk.js';

const [seed, steps] = [Number(process.env.SEED || 1), Number(process.env.STEPS || 20)];

test(`two pages hold up through ${steps} random steps`, async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  t.diagnostic(JSON.stringify(await walk(browser, { seed, steps })));
});
