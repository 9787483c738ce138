// Makes the README's animation from a Mural of 1,024 bots:
//
//     node tests/clients/web/film/animation.js FILE.webp

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser, openPage } from '../../../support/browser.js';
import { temporaryFolder } from '../../../support/folders.js';
import { startServer } from '../../../support/server.js';
import { openFilm, recordMural, viewOfMural } from './film.js';

const [file] = process.argv.slice(2);
const scratch = temporaryFolder();
const SCREEN = { viewport: { width: 1000, height: 530 } };
const WIDTH_PIXELS = 700;
const MAX_BYTES = 1_600_000;
const STEP_MS = 250;
/** After the intro and the countdown. */
const FIRST_PICTURE_MS = 5500;
const FINALE_MS = 2750;
/** The one dive of the tour that is shown. */
const SHOWN_DIVE = 3;
/** For each kind of view: the time between two pictures, in the game and in the animation. */
const PACE_MS = { all: [4000, 360], dive: [STEP_MS, 110], finale: [STEP_MS, 110] };
const LAST_PICTURE_MS = 2500;

async function takePictures(playOn) {
  const pictures = [];
  let [dives, last, finaleMs, dueMs] = [0, undefined, 0, FIRST_PICTURE_MS];
  for (let nowMs = 0; finaleMs < FINALE_MS && (await playOn(STEP_MS)); nowMs += STEP_MS) {
    const view = await playOn.page.evaluate(viewOfMural);
    dives += view === 'dive' && last !== 'dive';
    finaleMs += view === 'finale' ? STEP_MS : 0;
    const isDue = nowMs >= dueMs || (pictures.length > 0 && view !== last);
    last = view;
    if (!view || !isDue || (view === 'dive' && dives !== SHOWN_DIVE)) continue;
    const [gameMs, shownMs] = PACE_MS[view];
    dueMs = nowMs + gameMs;
    const path = join(scratch, `${pictures.length}.png`);
    const clip = await playOn.page.locator('#panorama').boundingBox();
    await playOn.page.screenshot({ path, clip });
    execFileSync('mogrify', ['-resize', `${WIDTH_PIXELS}`, path]);
    pictures.push({ path, shownMs });
  }
  assert.match(
    await playOn.page.textContent('#meter-words'),
    /100%|Uncovered/,
    'The bots must win.',
  );
  pictures.at(-1).shownMs = LAST_PICTURE_MS;
  return pictures;
}

const messages = await recordMural(1024);
const server = await startServer();
const browser = await launchBrowser();
try {
  const playOn = await openFilm(messages, (prepare) =>
    openPage(browser, `${server.url}/?room=mural&watch`, { ...SCREEN, prepare }),
  );
  const frames = (await takePictures(playOn)).flatMap(({ path, shownMs }) => {
    const quality = shownMs === LAST_PICTURE_MS ? 85 : 25;
    return ['-q', quality, '-d', shownMs, path];
  });
  // Each frame stands alone, or blocks of earlier ones would stay in the uncovered picture.
  execFileSync('img2webp', ['-kmax', 1, '-lossy', ...frames, '-o', file].map(String));
} finally {
  await browser.close();
  await server.stop();
}
const { size } = statSync(file);
console.log(`${file}: ${size} bytes`);
assert.ok(size <= MAX_BYTES, `A README's picture should have at most ${MAX_BYTES} bytes.`);
