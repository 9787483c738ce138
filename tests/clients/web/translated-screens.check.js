// The layout of every screen in German, which is long, and in Arabic, or in each of LOCALES. With
// SCREENSHOTS set to a folder, the pictures go there.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { sizes } from './layout.js';
import { TOURS } from './translated-screens.js';
import { shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser({ serverArgs: ['--public-url', 'http://192.168.1.20:8080'] });
const where = { phoneSizes: sizes('320x568', '844x340'), hallSizes: sizes('1280x720', '1024x768') };

for (const locale of (process.env.LOCALES ?? 'de ar').split(' ')) {
  describe(`in ${locale}`, { concurrency: 2 }, () => {
    for (const [title, tour] of Object.entries(TOURS)) {
      test(title, async () => {
        assert.deepEqual(await tour(shared.browser, shared.server, { locale, ...where }), []);
      });
    }
  });
}
