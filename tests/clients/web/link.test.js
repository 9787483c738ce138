import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nextFrame, waitForSeat } from '../../support/browser.js';
import { temporaryFolder } from '../../support/folders.js';
import { startServer } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';
import { allowSuspending, frameWhere, recordFrames } from './recorder.js';
import { startSlowLink } from './slow-link.js';
import { shareServerAndBrowser } from './visits.js';

// The server drops a silent client sooner than usual, so that a short suspension outlasts that.
const SILENCE_S = 3;
const SUSPEND_S = Number(process.env.SUSPEND_SECONDS ?? SILENCE_S + 1);

const shared = shareServerAndBrowser({ serverArgs: ['--silence-timeout', SILENCE_S] });

const linkIs = (page, state) => page.locator(`#game[data-link="${state}"]`).waitFor();

/**
 * Presses a key, and gives the frame just before and the next two. Those are drawn at once, for
 * their times at 60 a second, so the server has no say.
 */
async function framesAroundPress(page, key) {
  await page.evaluate(() => {
    let pressedMs;
    const before = () => {
      pressedMs = performance.now();
      window.drawAt(pressedMs);
    };
    const after = () => {
      for (const frame of [1, 2]) window.drawAt(pressedMs + (frame * 1000) / 60);
      window.around = window.drawn.slice(-3).map(({ tick, paddle }) => ({ tick, x: paddle.x }));
    };
    addEventListener('keydown', before, { once: true, capture: true });
    addEventListener('keydown', after, { once: true });
  });
  await page.keyboard.down(key);
  return page.evaluate(() => window.around);
}

test('at 150 ms of round trip', async (t) => {
  const link = await startSlowLink(shared.server.port, 150);
  t.after(link.stop);
  const options = { seed: 1, bots: 1, skill: 'hard' };
  const { room, page, me, input } = await shared.play(t, 'breakout', {
    through: link.url,
    framesPerSecond: 30,
    prepare: allowSuspending,
    viewport: { width: 480, height: 320 },
    options,
  });
  const tokenOf = async () => (await nextFrame(page)).token;
  const token = await tokenOf();

  async function keepsSeatAndScore(disturb) {
    const { score } = await room.until(() => room.seat(me).score > 0 && room.seat(me));
    await disturb();
    assert.equal(await waitForSeat(page), me);
    await waitFor(async () => (await nextFrame(page)).standings.length === 2);
    const { standings } = await nextFrame(page);
    assert.equal(await tokenOf(), token);
    assert.ok(standings.find(({ tag }) => tag === 'you').score >= score);
    await page.keyboard.down('ArrowRight');
    await room.until(() => input().move === 1);
    await page.keyboard.up('ArrowRight');
    await room.until(() => input().move === 0);
  }

  await t.test('the round trip shows', async () => {
    await page.getByText(/^(1[5-9]\d|[2-9]\d\d) ms$/).waitFor();
  });

  await t.test('the paddle moves within two frames of a key', async () => {
    await recordFrames(page);
    await frameWhere(page, ({ paddle, headline }) => paddle && !headline);
    let presses = 0;
    await waitFor(async () => {
      const { x, width } = room.paddle(me);
      const direction = x + width / 2 < room.state().width / 2 ? 1 : -1;
      const key = direction > 0 ? 'ArrowRight' : 'ArrowLeft';
      const [before, , after] = await framesAroundPress(page, key);
      // A page that a busy machine has starved of snapshots stops predicting, and shows nothing new.
      if (after.tick >= before.tick + 2) {
        assert.ok((after.x - before.x) * direction > 1, `${key} gave ${before.x}, ${after.x}`);
        presses++;
      }
      await room.until(() => input().move === direction);
      await page.keyboard.up(key);
      await room.until(() => input().move === 0);
      return presses === 2;
    }, 'two presses while the picture runs');
  });

  await t.test('the seat and score outlive a cut link', () =>
    keepsSeatAndScore(async () => {
      link.cut();
      await page.getByText('The connection is lost. Reconnecting…').waitFor();
      await room.until(() => !room.seat(me).present);
      link.mend();
    }),
  );

  await t.test('and a reload', () => keepsSeatAndScore(() => page.reload()));

  await t.test('and a link that falls silent, while the page goes on drawing and listening', () =>
    keepsSeatAndScore(async () => {
      await recordFrames(page);
      link.silence();
      await linkIs(page, 'weak link');
      await frameWhere(page, ({ paddle }) => paddle);
      await page.keyboard.down('ArrowLeft');
      await room.until(() => input().move === -1);
      await page.keyboard.up('ArrowLeft');
    }),
  );

  await t.test('the token is in no address', async () => {
    const addresses = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
    assert.ok(![page.url(), ...addresses].some((address) => address.includes(token)));
  });
});

test('a tab whose timers are suspended stays connected, and returns to the present', async (t) => {
  let sockets = 0;
  const prepare = (page) => allowSuspending(page.on('websocket', () => sockets++));
  const { room, page, me } = await shared.play(t, 'circles', { options: { bots: 4 }, prepare });
  await recordFrames(page);
  await page.evaluate(() => {
    window.suspended = true;
    window.drawn.length = 0;
  });
  const untilTick = room.state().tick + SUSPEND_S * 60;
  const timeoutMs = 30_000 + SUSPEND_S * 1000;
  await waitFor(() => room.state().tick > untilTick, 'the time to pass', { timeoutMs });
  assert.ok(room.seat(me).present);

  await page.evaluate(() => {
    window.suspended = false;
  });
  const first = await waitFor(() => page.evaluate(() => window.drawn[0]));
  assert.ok(first.tick > untilTick - 30, `It went on from tick ${first.tick}, not ${untilTick}`);
  assert.deepEqual(first.tones, []);
  assert.equal(sockets, 1);
});

test('a seat that another tab takes over can be taken back', async (t) => {
  const { room, page, me } = await shared.play(t, 'breakout');
  const other = await shared.join(t, room.name, { token: (await nextFrame(page)).token });
  await page.getByRole('button', { name: 'Play here' }).click();
  assert.equal(await waitForSeat(page), me);
  assert.equal((await other.waitForClose()).code, 4000);
});

test('a page plays on through a crash with no click, and reloads for an upgrade', async (t) => {
  const args = ['--data', temporaryFolder()];
  let server = await startServer({ args });
  t.after(() => server.stop());
  const restart = async (signal) => {
    await server.kill(signal);
    await linkIs(page, 'reconnecting');
    server = await startServer({ args: [...args, '--port', server.port] });
  };

  const room = await shared.openRoom(t, 'breakout', { seed: 1 }, server);
  const page = await shared.visit(t, `${server.url}/${room.link}`);
  let loads = 0;
  page.on('load', () => loads++);
  await waitForSeat(page);
  const { token } = await nextFrame(page);
  await room.until(({ players }) => players[0]?.score > 0);
  const scoredTick = room.state().tick;
  await room.until(({ tick }) => tick > scoredTick + 120);

  await restart('SIGKILL');
  await waitForSeat(page);
  const watcher = await shared.join(t, room.name, { role: 'spectator' }, server);
  await page.keyboard.down('ArrowLeft');
  const { state } = await watcher.next('snapshot', ({ state }) => state.players[0].input.move < 0);
  assert.ok(state.players[0].score > 0);
  assert.deepEqual([(await nextFrame(page)).token, loads], [token, 0]);

  // There is only one build here, so the answer that names it is changed on its way.
  await page.route('**/api/server', async (route) => {
    const response = await route.fetch().catch(() => undefined);
    if (!response) return route.abort();
    await route.fulfill({ json: { ...(await response.json()), build: 'newer' } });
  });
  await restart('SIGTERM');
  await waitFor(() => loads > 0, 'the page to reload');
  await waitForSeat(page);
  assert.deepEqual([(await nextFrame(page)).token, loads], [token, 1]);
});
