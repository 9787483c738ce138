// Looks at what a page draws, frame by frame.

import { waitFor } from '../../support/wait.js';

/**
 * From now on `window.drawn` gains an entry for each frame: the frame itself, with `paddle`, the
 * middle in pixels of the white rim of the player's own paddle, and `discs`, every ellipse.
 */
export function recordFrames(page) {
  return page.evaluate(async () => {
    const [BOX, ELLIPSE, WHITE] = [0, 1, 0xffffffff];
    const { prototype } = window.carom.Core;
    const { advance, draw } = prototype;
    let frame;
    window.drawn = [];
    prototype.advance = function (...values) {
      frame = advance.apply(this, values);
      return frame;
    };
    prototype.draw = function () {
      const result = draw.call(this);
      const words = new Uint32Array(this.bytes.buffer, result.shapes);
      const floats = new Float32Array(this.bytes.buffer, result.shapes);
      const entry = { ...frame, ...result, discs: [] };
      for (let at = 0; at < result.shapeCount * 10; at += 10) {
        const [x, y, width, height] = floats.subarray(at + 2);
        if (words[at] === ELLIPSE) entry.discs.push({ x, y });
        if (words[at] === BOX && words[at + 1] === WHITE && width > (entry.paddle?.width ?? 0)) {
          entry.paddle = { x: x + width / 2, y: y + height / 2, width };
        }
      }
      window.drawn.push(entry);
      return result;
    };
  });
}

/** The first frame to be drawn from now on that passes `test`. */
export async function frameWhere(page, test = () => true) {
  await page.evaluate(() => window.drawn.splice(0));
  return waitFor(
    async () => (await page.evaluate(() => window.drawn.splice(0))).find(test),
    `a frame where ${test}`,
    { intervalMs: 40 },
  );
}

/**
 * For `prepare`. While `window.suspended` is set, no frame is drawn and no timer runs, as in a
 * hidden tab. `window.drawAt(timeMs)` then draws one frame at any time.
 */
export function allowSuspending(page, suspended = false) {
  return page.addInitScript((atFirst) => {
    const { requestAnimationFrame: request, setInterval: repeat } = window;
    const waiting = [];
    window.suspended = atFirst;
    window.drawAt = (timeMs) => {
      for (const draw of waiting.splice(0)) draw(timeMs);
    };
    window.requestAnimationFrame = (draw) => waiting.push(draw);
    window.setInterval = (act, periodMs) => repeat(() => window.suspended || act(), periodMs);
    request(function pump(timeMs) {
      if (!window.suspended) window.drawAt(timeMs);
      request(pump);
    });
  }, suspended);
}

/** A headless page is never hidden, so it is told so as a browser would tell it. */
export function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    window.suspended = value;
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
}
