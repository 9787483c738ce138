import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, PHONE_SIDEWAYS, useTool } from '../../support/browser.js';
import { frameWhere, recordFrames } from './recorder.js';
import { fingersOn, pointOnBoard, shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser();

test('the keyboard', async (t) => {
  const { room, page, input } = await shared.play(t, 'breakout');
  const { keyboard } = page;
  const moves = (move) => room.until(() => input().move === move);

  await t.test('moves left again when Right is let go while Left is held', async () => {
    await keyboard.down('ArrowLeft');
    await moves(-1);
    await keyboard.down('KeyD');
    await room.until(() => input().move !== -1);
    await keyboard.up('KeyD');
    await moves(-1);
  });

  await t.test('lets go of a held key when the window loses the focus', async () => {
    // A headless window always has the focus, so the event that it would get is sent to it.
    await page.evaluate(() => window.dispatchEvent(new Event('blur')));
    await moves(0);
    await keyboard.up('ArrowLeft');
  });

  await t.test('does not steer from a text field', async () => {
    await useTool(page, 'Your name');
    await keyboard.type('a pad');
    assert.equal(await page.locator('#answer').inputValue(), 'a pad');
    await keyboard.press('Escape');
  });

  await t.test('launches with Space after a button was clicked', async () => {
    await useTool(page, 'Mute');
    await keyboard.down('Space');
    await room.until(() => input().launch);
    await keyboard.up('Space');
    assert.equal(await page.locator('#mute').getAttribute('aria-pressed'), 'true');
  });

  await t.test('pauses a lone player with P, and the button plays on', async () => {
    await room.until(({ phase }) => phase === 'playing');
    await keyboard.press('KeyP');
    await page.getByText('Paused', { exact: true }).waitFor();
    await page.locator('#bar').getByRole('button', { name: 'Play on' }).click();
    await room.until(({ phase }) => phase !== 'paused');
  });
});

test('a gamepad steers by stick and by pad, and launches', async (t) => {
  const { room, page, input } = await shared.play(t, 'breakout');
  // No test can plug one in, so this stands in for the browser's list.
  const hold = (axis, button) =>
    page.evaluate(
      ([x, held]) => {
        const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: at === held }));
        navigator.getGamepads = () => [null, { axes: [x, 0], buttons }];
      },
      [axis, button],
    );
  await hold(-0.9);
  await room.until(() => input().move === -1);
  await hold(0.1, 15);
  await room.until(() => input().move === 1);
  await hold(0.1, 0);
  await room.until(() => input().move === 0 && input().launch);
});

test('one finger or two steer, and never scroll, zoom or select', async (t) => {
  const { room, page, input } = await shared.play(t, 'breakout', PHONE);
  const fingers = await fingersOn(page);
  const at = async (id, across, down) => ({ id, ...(await pointOnBoard(page, across, down)) });
  const aimsAt = (share) =>
    room.until(({ width }) => input().aiming && Math.abs(input().target / width - share) < 0.05);

  await fingers.down(await at(1, 0.5, 0.9));
  for (const step of [1, 2, 3]) await fingers.move(await at(1, 0.5 - step / 10, 0.9 - step / 10));
  await aimsAt(0.2);

  const first = await at(1, 0.2, 0.6);
  await fingers.down(first, await at(2, 0.3, 0.6));
  for (const across of [0.5, 0.7, 0.8]) await fingers.move(first, await at(2, across, 0.9));
  await aimsAt(0.8);
  await fingers.lift(await at(2, 0.8, 0.9));
  await aimsAt(0.2);
  await fingers.lift();
  await room.until(() => !input().launch);

  const disturbed = await page.evaluate(() => [
    scrollX + scrollY + visualViewport.offsetTop,
    visualViewport.scale,
    String(getSelection()),
  ]);
  assert.deepEqual(disturbed, [0, 1, '']);
});

test('a finger has room under the paddle, upright and sideways', async (t) => {
  const { page } = await shared.play(t, 'breakout', PHONE);
  await recordFrames(page);
  for (const { viewport } of [PHONE, PHONE_SIDEWAYS]) {
    await page.setViewportSize(viewport);
    await frameWhere(page);
    const { paddle } = await frameWhere(page, (frame) => frame.paddle);
    const { height } = await page.locator('#stage').boundingBox();
    assert.ok(height - paddle.y >= 60, `Only ${height - paddle.y} px at ${viewport.width} wide`);
  }
});

test('a click finds its point at any pixel ratio and size, and the picture is sharp', async (t) => {
  const { room, page, input } = await shared.play(t, 'breakout', { viewport: null });
  const session = await page.context().newCDPSession(page);
  await recordFrames(page);

  for (const [ratio, width, height, target] of [
    [1, 640, 400, 2],
    [1.5, 640, 400, 4],
    [2, 640, 400, 2],
    [1.5, 381, 601, 4],
    [1, 500, 561, 2],
  ]) {
    const screen = { width, height, deviceScaleFactor: ratio, mobile: false };
    await session.send('Emulation.setDeviceMetricsOverride', screen);
    await frameWhere(page);
    const board = await page.locator('#board').boundingBox();
    // The board is drawn in the middle, and the paddle's pixels give its scale.
    const { paddle } = await frameWhere(page, (frame) => frame.paddle);
    const pixelsPerUnit = paddle.width / room.paddle(0).width;
    const x = board.x + board.width / 2 + (target - room.state().width / 2) * pixelsPerUnit;
    await page.mouse.click(x, board.y + paddle.y);
    await room.until(() => Math.abs(input().target - target) < 0.04);
    await frameWhere(page, (frame) => Math.abs(board.x + frame.paddle.x - x) < 1);

    const pixels = await page.locator('#board').evaluate((canvas) => [canvas.width, canvas.height]);
    const sharp = [board.width, board.height].map((size) => Math.round(size * ratio));
    assert.deepEqual(pixels, sharp);
  }
});
