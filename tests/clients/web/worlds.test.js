// What a world declares reaches the page: its options, buttons, teams, help and result.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, nextFrame, PHONE, waitForSeat } from '../../support/browser.js';
import { waitFor } from '../../support/wait.js';
import { accessFaults } from './access.js';
import { faultsAtEverySize } from './layout.js';
import { frameWhere, recordFrames } from './recorder.js';
import { fingersOn, pointOnBoard, shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser();
const CALM = { reducedMotion: 'reduce' };

const roomOf = (page) => new URL(page.url()).searchParams.get('room');
const declared = async () => (await (await fetch(`${shared.server.url}/api/worlds`)).json()).worlds;

test('a newcomer is shown how to play a contest, and gets bots', async (t) => {
  const page = await shared.visit(t, '/', { ...CALM, newcomer: true });
  await page.getByText('One board, up to 1,024 players.').waitFor({ state: 'attached' });
  await button(page, 'Play Circles').click();
  await page.getByRole('heading', { name: 'How to play Catch' }).waitFor();
  const help = await page.locator('#help-text').textContent();
  assert.match(help, /Basket/);
  const colours = await page
    .locator('#help canvas')
    .evaluateAll((tiles) =>
      tiles.map(
        (tile) =>
          new Set(new Uint32Array(tile.getContext('2d').getImageData(30, 30, 84, 84).data.buffer))
            .size,
      ),
    );
  assert.ok(colours.length > 2 && colours.every((count) => count > 1), `Colours: ${colours}`);
  assert.deepEqual([...(await faultsAtEverySize(page, 'help')), ...(await accessFaults(page))], []);
  await button(page, 'Play').click();
  await waitForSeat(page);
  await page.locator('#standings .bot').nth(2).waitFor();
  await button(page, 'How to play').click();
  assert.equal(await page.locator('#help-text').textContent(), help);

  await t.test('and Play on free play does not enter it', async (t) => {
    const other = await shared.visit(t, '/', CALM);
    await other.getByRole('group', { name: 'Circles mode' }).getByLabel('Free play').check();
    await button(other, 'Play Circles').click();
    await waitForSeat(other);
    assert.notEqual(roomOf(other), roomOf(page));
    assert.equal((await shared.join(t, roomOf(other), { role: 'spectator' })).welcome.mode, '');
  });
});

test('the form has a field for each option of each world, and 32 play in teams', async (t) => {
  const page = await shared.visit(t, '/', CALM);
  await button(page, 'New room for Fishbowl').click();
  const form = page.locator('#room-form');
  for (const [index, { options, max_players: most }] of (await declared()).entries()) {
    await form.getByLabel('Game').selectOption({ index });
    assert.equal(await form.getByLabel('Seats').getAttribute('max'), `${most}`);
    assert.equal(await page.locator('#room-options label').count(), options.length + 3);
    for (const { label, default: value, max } of options.filter(({ type }) => type === 'whole')) {
      const field = form.getByLabel(label);
      assert.deepEqual(
        [await field.inputValue(), await field.getAttribute('max')],
        [`${value}`, `${max}`],
      );
    }
  }
  await form.getByLabel('Game').selectOption('Breakout · Ring');
  await form.locator('[name=seconds]').fill('777');
  await form.locator('[name=teams]').selectOption('2');
  await form.locator('[name=bots]').fill('32');
  await button(page, 'Open and play').click();
  await page.locator('#standings li').nth(31).waitFor({ state: 'attached' });
  // The players are listed at once, but the teams only when the world's code has come.
  await page.locator('#teams li').first().waitFor({ state: 'attached' });
  assert.equal(await page.locator('#teams li').count(), 2);
  assert.match(await page.locator('#clock').textContent(), /^12:\d\d$/);
  assert.deepEqual(
    [...(await faultsAtEverySize(page, 'teams-32')), ...(await accessFaults(page))],
    [],
  );
});

test('a named button has a key, a gamepad’s button, and a place beside the steering finger', async (t) => {
  const {
    buttons: [dash],
  } = (await declared()).find(({ mode }) => mode === 'feast');
  const { room, page, input } = await shared.play(t, 'fishbowl', {
    ...PHONE,
    options: { mode: 'feast', seconds: 600 },
  });
  async function isHeldBy(press, release) {
    await press();
    await room.until(() => input().buttons);
    await release();
    await room.until(() => !input().buttons);
  }
  await isHeldBy(
    () => page.keyboard.down(dash.key),
    () => page.keyboard.up(dash.key),
  );

  const hold = (held) =>
    page.evaluate((at) => {
      const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === at }));
      navigator.getGamepads = () => [{ axes: [0, 0], buttons }];
    }, held);
  await isHeldBy(
    () => hold(dash.pad),
    () => hold(-1),
  );

  const fingers = await fingersOn(page);
  const { x, y, width } = await button(page, dash.label).boundingBox();
  const steering = { id: 1, ...(await pointOnBoard(page, 0.3, 0.8)) };
  const thumb = { id: 2, x: x + width / 2, y: y + width / 2 };
  await fingers.down(steering);
  await isHeldBy(
    () => fingers.down(steering, thumb),
    () => fingers.lift(thumb),
  );
});

test('a result stays as it was under a resting finger, until a fresh press', async (t) => {
  const options = { mode: 'ring', seconds: 5, bots: 32 };
  const page = await shared.visit(t, 'about:blank', { ...PHONE, name: 'Ada' });
  const room = await shared.openRoom(t, 'breakout', options);
  await page.goto(`${shared.server.url}/${room.link}`);
  await waitForSeat(page);
  const rival = await shared.join(t, room.name, { name: 'Rival', rate: 1 });
  const fingers = await fingersOn(page);
  await fingers.down(await pointOnBoard(page, 0.5, 0.95));
  const { places } = await room.watcher.next('outcome');
  await page.getByRole('link', { name: 'Watch the replay' }).waitFor();
  const shown = () => page.locator('#banner, #results .name, #results .score').allTextContents();
  const before = await shown();
  assert.deepEqual(
    before.slice(1),
    places.flatMap(({ name, score }) => [name, `${score}`]),
  );

  rival.send({ type: 'leave' });
  const { tick } = room.watcher.latest('snapshot');
  await room.watcher.next('snapshot', (snapshot) => snapshot.tick > tick + 7 * 60);
  assert.deepEqual(await shown(), before);
  await fingers.lift();
  assert.deepEqual(
    [...(await faultsAtEverySize(page, 'result-32')), ...(await accessFaults(page))],
    [],
  );
  await button(page, 'Play again').tap();
  await room.watcher.next('outcome_over');
  await waitFor(async () => !(await nextFrame(page)).results);
});

test('a result is the server’s alone, and stays for as long as the picture is of its game', async (t) => {
  let toPage;
  const prepare = (page) =>
    page.routeWebSocket(/\/ws\//, (socket) => {
      toPage = socket;
      socket.connectToServer().onMessage((message) => {
        if (typeof message !== 'string' || JSON.parse(message).type !== 'outcome')
          socket.send(message);
      });
    });
  const { page } = await shared.play(t, 'breakout', {
    options: { mode: 'ring', seconds: 5 },
    prepare,
  });
  await waitFor(async () => (await nextFrame(page)).results, 'the game to end');
  assert.equal(await page.locator('#overlay').innerText(), '');
  const places = [{ place: 1, name: 'Gone', score: 7, left: true }];
  toPage.send(JSON.stringify({ type: 'outcome', kind: 'places', places }));
  await page.locator('#results').getByText('Gone').waitFor();

  toPage.send('{"type":"outcome_over"}');
  await button(page, 'Play again').waitFor({ state: 'hidden' });
  assert.deepEqual(await page.locator('#results .name').allTextContents(), ['Gone']);
});

test('on a phone in a full room, every game fills half of the screen', async (t) => {
  const page = await shared.visit(t, 'about:blank', { ...PHONE, framesPerSecond: 5 });
  const { width, height } = PHONE.viewport;
  for (const { world, mode, max_players: bots } of await declared()) {
    const room = await shared.openRoom(t, world, { mode, bots });
    await page.goto(`${shared.server.url}/${room.link}`);
    await waitForSeat(page);
    await recordFrames(page);
    // The view takes a moment to zoom.
    const { area } = await frameWhere(page, (frame) => frame.area >= (width * height) / 2);
    t.diagnostic(`${world} ${mode}: ${Math.round((100 * area) / (width * height))}%`);
    await room.watcher.close();
  }
});
