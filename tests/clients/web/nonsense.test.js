import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nextFrame, waitForSeat } from '../../support/browser.js';
import { waitFor } from '../../support/wait.js';
import { shareServerAndBrowser } from './visits.js';
import { seededRandom } from './walk.js';

const shared = shareServerAndBrowser();

const MARKUP = '<img src=x onerror=a(1)>';
const MESSAGES = [
  '',
  '{',
  'null',
  '['.repeat(5000),
  '{"type":"roster","players":[null,7,{"player":99,"name":{}},{"player":-1}],"spectators":-1}',
  '{"type":"roster","players":"all","free":1e999}',
  '{"type":"pong","id":1,"now":1e308,"input":{"tick":-1,"early":"no"}}',
  '{"type":"welcome","player":200,"world":"chess","token":5}',
  '{"type":"result","replay":"../../x"}',
  '{"type":"party","guests":7}',
  '{"type":"outcome","places":null}',
  JSON.stringify({ type: 'error', code: 'x'.repeat(999), message: MARKUP }),
  Buffer.alloc(0),
  Buffer.alloc(2000, 0xff),
  Buffer.alloc(300_000),
];

test('a page outlives nonsense on its socket, and plays on when it ends', async (t) => {
  const random = seededRandom(1);
  let toPage;
  let flipsLeft = 0;
  const prepare = (page) =>
    page.routeWebSocket(/\/ws\//, (socket) => {
      toPage = socket;
      socket.connectToServer().onMessage((message) => {
        if (flipsLeft > 0 && typeof message !== 'string') {
          flipsLeft--;
          message[random(message.length)] ^= 1 << random(8);
        }
        socket.send(message);
      });
    });
  const options = { mode: 'arcade', bots: 3 };
  // One who has no name would be asked for it, on taking a seat again.
  const { room, page } = await shared.play(t, 'breakout', { options, prepare, name: 'Ada' });

  // The page either mends the link by itself, or says what is wrong and offers a way on.
  const takeWayOn = (selector) =>
    page.evaluate((button) => document.querySelector(button)?.click(), selector);
  const recover = () =>
    waitFor(async () => {
      await takeWayOn('#problem[open] button');
      return flipsLeft === 0 && (await nextFrame(page)).link === 2;
    }, 'the link to be live again');

  for (const message of MESSAGES) {
    toPage.send(message);
    await nextFrame(page);
    await recover();
  }
  flipsLeft = 5;
  await recover();
  assert.equal(await page.locator('#game img, dialog img').count(), 0);

  // One of the messages said that the seat was gone, and the damage may come to light only now.
  const damaged = toPage;
  await damaged.close();
  let frame;
  await waitFor(
    async () => {
      await takeWayOn('#problem[open] button');
      await takeWayOn('#take-seat:not([hidden])');
      frame = await nextFrame(page);
      return toPage !== damaged && frame.me >= 0 && frame.link === 2;
    },
    () => `a seat, in ${JSON.stringify(frame)}`,
  );
  await page.keyboard.down('ArrowLeft');
  const me = await waitForSeat(page);
  await room.until(() => room.seat(me)?.input.move === -1);
});

test('the lobby outlives nonsense from every route', async (t) => {
  const junk = { room: MARKUP, world: {}, mode: 7, players: MARKUP, name: MARKUP, playable: 1 };
  const game = { ...junk, replay: '../x', score: 'many', finished: {}, players: [null, junk] };
  const answers = [
    '<html>',
    'null',
    '{"rooms":7,"boards":{},"sets":"none","build":[]}',
    JSON.stringify({
      rooms: [null, 5, junk],
      boards: [{ ...junk, scores: [null, 5, game] }, null, 5],
      sets: [null, junk],
      worlds: [null, { world: 'breakout', mode: 'arcade', options: 7, content: { label: 'Maps' } }],
      preview: [{ rows: 3 }],
    }),
  ];
  const page = await shared.visit(t, '/', { reducedMotion: 'reduce' });
  for (const body of answers) {
    await page.route('**/api/**', (route) => route.fulfill({ body }));
    await page.reload();
    await page
      .getByText(body.length > 99 ? MARKUP : 'The server does not answer.')
      .first()
      .waitFor();
    await page.getByRole('radio', { name: 'Arcade' }).check();
    await page.getByRole('button', { name: 'New room for Breakout' }).click();
    await page.getByLabel('Seats').waitFor();
    if (body.length > 99) await page.getByLabel('Maps').waitFor();
    assert.equal(await page.locator('img[src=x]').count(), 0);
  }
});
