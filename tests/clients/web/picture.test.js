// The picture that a host hides behind Mural's wall.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { addGuests, hangUp } from '../../server/room/party/guests.js';
import { button, PHONE } from '../../support/browser.js';
import { waitFor } from '../../support/wait.js';
import { showsScreen } from './party-tour.js';
import { shareServerAndBrowser } from './visits.js';

const PROJECTOR = { viewport: { width: 960, height: 540 }, reducedMotion: 'reduce' };
const shared = shareServerAndBrowser();

const convert = (line) => execFileSync('convert', line.split(' '));
const logo = (ink) => convert(`-size 100x100 xc:${ink} -bordercolor none -border 40 png32:-`);

/** Red on the left and blue on the right, with a tag that says to turn it clockwise. */
function turnedPhoto() {
  const jpeg = convert('-size 200x200 xc:red xc:blue +append jpg:-');
  const exif = 'ffe100224578696600004d4d002a00000008000101120003000000010006000000000000';
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif, 'hex'), jpeg.subarray(2)]);
}

/** A small file whose head promises 400 million pixels. */
function vastImage() {
  const png = logo('red');
  for (const at of [16, 20]) png.writeUInt32BE(20_000, at);
  // A gzip file has the same checksum as a PNG, before its last four bytes.
  png.writeUInt32BE(gzipSync(png.subarray(12, 29)).subarray(-8).readUInt32LE(), 29);
  return png;
}

async function openDialog(t, options) {
  const page = await shared.visit(t, '/', { ...PROJECTOR, ...options });
  await button(page, 'Host a party').click();
  await button(page, 'Choose the hidden picture').click();
  await page.getByText('The built-in picture is behind the wall.').waitFor();
  return page;
}

const settled = (page) => page.locator('#picture[aria-busy=false]').waitFor();

async function choose(page, name, mimeType, buffer) {
  await page.setInputFiles('#picture-file', { name, mimeType, buffer });
  await settled(page);
}

/** The colour at those shares of a canvas's width and height. */
const colourAt = (page, id, x, y) =>
  page.locator(`#${id}`).evaluate(
    (canvas, [across, down]) => {
      if (!canvas.width) return [];
      const at = [across * canvas.width, down * canvas.height];
      return [
        ...canvas
          .getContext('2d')
          .getImageData(...at, 1, 1)
          .data.subarray(0, 3),
      ];
    },
    [x, y],
  );

const isRed = ([red, green, blue]) => red > 230 && green < 30 && blue < 30;

test('a photo is upright and whole, and a logo stands out whether it is dark or light', async (t) => {
  const page = await openDialog(t);
  const at = (x, y) => colourAt(page, 'picture-preview', x, y);
  await page.getByLabel('Show it here').check();
  await choose(page, 'photo.jpg', 'image/jpeg', turnedPhoto());
  assert.ok(isRed(await at(0.4, 0.01)) && isRed(await at(0.6, 0.01)));
  assert.ok(isRed((await at(0.4, 0.99)).reverse()));
  const drawing =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="2"/></svg>';
  for (const file of [
    ['dark.png', 'image/png', logo('black')],
    ['light.png', 'image/png', logo('white')],
    ['dark.svg', 'image/svg+xml', Buffer.from(drawing)],
  ]) {
    await choose(page, ...file);
    const [[, ink], [, ground]] = [await at(0.5, 0.5), await at(0.5, 0.15)];
    assert.ok(Math.abs(ink - ground) > 180, `${file[0]}: ${ink} on ${ground}`);
  }
});

test('a file that cannot be used gets its reason, and the picture stays as it was', async (t) => {
  const page = await openDialog(t);
  await choose(page, 'logo.png', 'image/png', logo('red'));
  await page.getByLabel('Show it here').check();
  const half = (file) => file.subarray(0, file.length / 2);
  const noise = (kind) => convert(`-seed 1 -size 200x200 plasma: ${kind}:-`);
  for (const [reason, ...file] of [
    [/HEIC/, 'IMG_1.HEIC', 'image/heic', Buffer.from('\0\0\0\x18ftypheic')],
    [/not an image/, 'notes.png', 'image/png', Buffer.from('Notes')],
    [/not an image/, 'empty.jpg', 'image/jpeg', Buffer.alloc(0)],
    [/incomplete/, 'half.jpg', 'image/jpeg', half(noise('jpg'))],
    [/incomplete/, 'half.png', 'image/png', half(noise('png'))],
    [/million pixels/, 'vast.png', 'image/png', vastImage()],
  ]) {
    await choose(page, ...file);
    assert.match(await page.textContent('#picture-problem'), reason, file[0]);
    assert.ok(isRed(await colourAt(page, 'picture-preview', 0.5, 0.5)), file[0]);
  }
});

/** Runs in the page. */
function notePosterLines() {
  const { prototype } = CanvasRenderingContext2D;
  const { fillText } = prototype;
  window.lines = [];
  prototype.fillText = function (text, x, y) {
    const size = Number(this.font.match(/([\d.]+)px/)[1]);
    const { width, height } = this.canvas;
    const fits = this.measureText(text).width < width && y > size / 2 && y + size / 2 < height;
    if (this.canvas.id === 'picture-preview') window.lines.push({ text, fits, size });
    fillText.call(this, text, x, y);
  };
}

test('words of any length and script fit, with none lost', async (t) => {
  const page = await openDialog(t, { prepare: (opened) => opened.addInitScript(notePosterLines) });
  await page.getByLabel('Show it here').check();
  for (const words of [
    'I',
    'W'.repeat(80),
    'Alles Gute, Donaudampfschifffahrtsgesellschaftskapitän!',
    'お誕生日おめでとうございます。これからもよろしくお願いします',
    'كل عام وأنتم بخير 👨‍👩‍👧',
  ]) {
    await page.getByLabel('Or type a few words').fill(words);
    const lines = await page.evaluate(() => window.lines.splice(0));
    const bare = (text) => text.replace(/[\s\u2068\u2069]/g, '');
    assert.equal(bare(lines.map(({ text }) => text).join('')), bare(words));
    assert.ok(
      lines.every(({ fits, size }) => fits && size > 14),
      JSON.stringify(lines),
    );
  }
});

test('the picture is a secret of its browser, outlasts a reload, and can be removed', async (t) => {
  const sent = [];
  const prepare = (page) => {
    page.on('request', (request) => sent.push(`${request.url()} ${request.postData() ?? ''}`));
    page.on('websocket', (socket) =>
      socket.on('framesent', ({ payload }) => sent.push(`${payload}`)),
    );
  };
  const hall = await openDialog(t, { prepare });
  await hall.getByLabel('Or type a few words').fill('Xyzzy is engaged');
  const mask = (field) => getComputedStyle(field).webkitTextSecurity;
  assert.equal(await hall.locator('#picture-words').evaluate(mask), 'disc');
  await button(hall, 'Done').click();
  await hall.getByText(/^Games: /).click();
  while (await button(hall, 'Remove round 2').count()) await button(hall, 'Remove round 2').click();
  await hall.getByLabel('Game of round 1').selectOption({ index: 0 });
  assert.ok(await button(hall, 'Choose the hidden picture').isHidden());
  const mural = hall.getByLabel('Game of round 1').getByRole('option', { name: /Mural/ });
  await hall.getByLabel('Game of round 1').selectOption(await mural.getAttribute('value'));
  await hall.getByText('Saved set-ups and sharing').click();
  await button(hall, 'Share a link').click();
  const link = await hall.inputValue('#set-up-link');
  await button(hall, 'Open the party').click();
  await showsScreen(hall, 'waiting');
  await button(hall, 'Host').click();
  await button(hall, 'Choose the hidden picture').click();
  await choose(hall, 'xyzzy.jpg', 'image/jpeg', turnedPhoto());
  assert.ok(await hall.locator('#picture-preview').isHidden());
  assert.doesNotMatch(await hall.locator('body').innerText(), /xyzzy/i);

  await hall.reload();
  const room = new URL(hall.url()).searchParams.get('room');
  const guests = await addGuests(shared.server.wsUrl(room), 2);
  t.after(() => hangUp(guests));
  const other = await shared.visit(t, `?room=${room}&watch`, PROJECTOR);
  const phone = await shared.visit(t, `?room=${room}`, { ...PHONE, framesPerSecond: 2 });
  await hall.locator('#go').click();
  const top = (page) => colourAt(page, 'backdrop', 0.5, 0.1);
  await waitFor(async () => isRed(await top(hall)), 'the photo');
  await waitFor(async () => (await top(other)).some(Boolean), 'the pattern');
  assert.ok(!isRed(await top(other)));
  await showsScreen(phone, 'play');
  const fetched = () => performance.getEntriesByType('resource').map(({ name }) => name);
  assert.doesNotMatch(`${await phone.evaluate(fetched)}`, /picture|overview|big-screen/);

  for (const message of [...sent, link]) {
    assert.doesNotMatch(message, /[xX]yzzy|PNG|JFIF|data:image/);
    assert.ok(message.length < 1000, message);
  }
  await button(hall, 'Host').click();
  await button(hall, 'Choose the hidden picture').click();
  await button(hall, 'Use the built-in picture').click();
  await settled(hall);
  await hall.reload();
  await waitFor(async () => (await top(hall)).some(Boolean), 'the built-in picture');
  assert.ok(!isRed(await top(hall)));
});

test('the choice is kept for a day, and not for the computer’s next host', async (t) => {
  const page = await openDialog(t);
  const words = page.getByLabel('Or type a few words');
  await words.fill('Class 4');
  await settled(page);
  for (const [hours, kept] of [
    [23, 'Class 4'],
    [25, ''],
  ]) {
    await page.clock.setSystemTime(Date.now() + hours * 3_600_000);
    await page.reload();
    await button(page, 'Host a party').click();
    await button(page, 'Choose the hidden picture').click();
    await words.waitFor();
    assert.equal(await words.inputValue(), kept);
  }
});
