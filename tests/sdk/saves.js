// A game under `make dev`, with a page open on it.

import { closePage, launchBrowser, nextFrame, openPage, waitForSeat } from '../support/browser.js';
import { freePort } from '../support/ports.js';
import { startProcess } from '../support/process.js';
import { join } from '../support/socket.js';
import { waitFor } from '../support/wait.js';
import { edit, env, newGame, outside } from './installed.js';

/** Runs in the page. */
function cornerColour() {
  const { data } = document.querySelector('#board').getContext('2d').getImageData(0, 0, 1, 1);
  return new DataView(data.buffer).getUint32(0);
}

export async function startDeveloping(t) {
  const [game, port] = [await newGame('live'), await freePort()];
  const dev = startProcess(...outside('make', 'dev', `ARGS=--port ${port}`), { cwd: game, env });
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), dev.kill('SIGTERM')]));
  await waitFor(() => dev.output.some((line) => line.startsWith('listening')), dev.report);

  const url = `http://127.0.0.1:${port}`;
  await join(`ws://127.0.0.1:${port}/ws/work`, { world: 'live', options: { seconds: 3600 } });
  const page = await openPage(browser, `${url}/?room=work`, { name: 'Ada', framesPerSecond: 20 });
  const seat = await waitForSeat(page);
  let background = 0x0b1020ff;
  const literal = () => `0x${background.toString(16).padStart(8, '0')}U`;

  // The page reloads in the middle of some of these looks.
  const shows = async () => {
    const corner = await page.evaluate(cornerColour).catch(() => undefined);
    const frame = corner === background && (await nextFrame(page));
    return frame?.me === seat && frame;
  };

  return {
    game,
    dev,
    url,
    page,
    close: () => closePage(page),
    /** Saves another background, and resolves to the first frame that has it, in the same seat. */
    recolour() {
      const before = literal();
      background += 0x100;
      edit(game, 'scene.c', before, literal());
      return waitFor(shows, dev.report, { intervalMs: 20 });
    },
  };
}
