// Every screen in Arabic, which is mirrored. It also gives away a string that has not been through
// the catalogue: that is the one in Latin letters.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { waitFor } from '../../support/wait.js';
import { guestName } from './crowd.js';
import { sizes } from './layout.js';
import { GUESTS, TOURS } from './translated-screens.js';
import { shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser({ serverArgs: ['--public-url', 'http://192.168.1.20:8080'] });

/** Runs in the page. It reports each text once, be it in an element, an attribute or a canvas. */
function watchTexts() {
  const seen = new Set();
  const note = (text) => {
    if (text && !seen.has(text)) window.reportText(text);
    seen.add(text);
  };
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    note(text);
    fillText.call(this, text, ...place);
  };
  new MutationObserver(() => {
    if (document.documentElement?.lang !== 'ar') return;
    note(document.title);
    for (const element of document.body.querySelectorAll('*')) {
      if (element.closest('[translate=no], [lang]:not(html)')) continue;
      for (const node of [...element.attributes, ...element.childNodes]) {
        if (/^(#text|aria-label|aria-valuetext|placeholder|title|alt)$/.test(node.nodeName))
          note(node.nodeValue);
      }
    }
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
}

/** What people wrote: names, titles and addresses, and the names and authors of levels. */
async function usersTexts() {
  const ask = async (route) => (await fetch(`${shared.server.url}/api/${route}`)).json();
  const { sets } = await ask('levels');
  const { credit, preview } = await ask(`levels/${sets[0].name}`);
  return [
    ...Array.from({ length: GUESTS }, (_, at) => guestName(at)),
    ...[...sets, ...preview].map(({ name }) => name),
    ...[credit, 'Ada', 'Friday games, class 7b', `tour${GUESTS}ar`, 'http'],
  ];
}

/** `prepare` is for openPage. `english` resolves to what was shown with Latin words of the page's. */
function latinFinder() {
  const texts = new Set();
  const wordsOf = (text) => text.match(/\p{sc=Latin}{2,}/gu) ?? [];
  return {
    async prepare(page) {
      await page.exposeFunction('reportText', (text) => texts.add(text));
      await page.addInitScript(watchTexts);
    },
    async english() {
      const allowed = wordsOf(`Carom CSV QR ${await usersTexts()}`);
      // The board cuts a long name short.
      const isAllowed = (word, text) =>
        allowed.some(
          (each) => each === word || (text.includes(`${word}…`) && each.startsWith(word)),
        );
      return [...texts].filter((text) => wordsOf(text).some((word) => !isAllowed(word, text)));
    },
  };
}

// A tour spends most of its time waiting for countdowns.
describe('in Arabic', { concurrency: 2 }, () => {
  const where = { phoneSizes: sizes('320x568'), hallSizes: sizes('1280x720') };
  for (const [title, tour] of Object.entries(TOURS)) {
    test(`${title}, and no English shows`, async () => {
      const { prepare, english } = latinFinder();
      const faults = await tour(shared.browser, shared.server, { locale: 'ar', prepare, ...where });
      assert.deepEqual([...faults, ...(await english())], []);
    });
  }
});

test('the search for English finds it, in the page and on the board', async (t) => {
  const finder = latinFinder();
  const prepare = async (page) => {
    await finder.prepare(page);
    await page.route('**/languages/ar.json', (route) =>
      route.fulfill({ json: { messages: {}, errors: [] } }),
    );
  };
  await shared.play(t, 'breakout', { locale: 'ar', prepare });
  const wanted = ['Invite', 'The board', '\u2068You\u2069'];
  await waitFor(async () => {
    const found = await finder.english();
    return wanted.every((text) => found.includes(text));
  }, `${wanted}`);
});
