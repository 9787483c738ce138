import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startCluster } from '../../server/cluster/cluster.js';
import {
  addGuests,
  CATCH,
  command,
  hangUp,
  openParty,
  partyOf,
  pastCountdown,
  RING,
  untimed,
} from '../../server/room/party/guests.js';
import { button, PHONE } from '../../support/browser.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { showsScreen, withHostKey } from './party-tour.js';
import { shareServerAndBrowser } from './visits.js';

const PROJECTOR = { viewport: { width: 960, height: 540 }, reducedMotion: 'reduce' };
const shared = shareServerAndBrowser();

/** Six guests, who play at three tables, then at two, and then at one. */
async function openSmallTables(t, url) {
  const rounds = untimed({ ...RING, seats: 2 }, { ...CATCH, seats: 3 }, RING);
  const host = await openParty(url, { rounds, auto: false, teams: 2 }, { rate: 5 });
  const guests = await addGuests(url, 6);
  t.after(() => hangUp(host, guests));
  await partyOf(host, ({ count }) => count === 6);
  return host;
}

async function playNextRound(host) {
  if (host.latest('party').phase === 'playing')
    await command(host, 'skip', {}, ({ phase }) => phase === 'results');
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  return await command(host, 'start', {}, ({ stage }) => stage === 'play');
}

/** Runs in the page. */
function picturesOfTiles() {
  const pen = document.getElementById('grid-picture').getContext('2d');
  return [...document.querySelectorAll('#tiles button')].map((tile) => {
    const box = ['left', 'top', 'width', 'height'].map((key) =>
      Number.parseInt(tile.style[key], 10),
    );
    return new Uint32Array(pen.getImageData(...box).data.buffer).reduce((sum, at) => sum + at);
  });
}

async function everyTileMoves(page, count) {
  const seen = Array.from({ length: count }, () => new Set());
  await page.locator('.overview #tiles button').first().waitFor({ state: 'attached' });
  await waitFor(
    async () => {
      const pictures = await page.evaluate(picturesOfTiles);
      if (pictures.length === count) for (const [at, sum] of pictures.entries()) seen[at].add(sum);
      return seen.every(({ size }) => size > 3);
    },
    () => `${count} tiles to move: ${seen.map(({ size }) => size)}`,
    { intervalMs: 100 },
  );
}

async function showsHeat(page, party, heat) {
  await page.locator('#heading').getByText(`Table ${heat} of ${party.heats}`).waitFor();
  const names = party.guests.filter((guest) => guest.heat === heat).map(({ name }) => name);
  const listsItsLeaders = async () => {
    const listed = await page.locator('#live-leaders .name').allTextContents();
    return listed.length > 0 && listed.every((name) => names.includes(name));
  };
  await waitFor(listsItsLeaders, `the leaders of ${names} to be listed`);
}

const fetched = (page) =>
  page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .map(({ name }) => name)
      .join(),
  );

test('a projector shows every heat, the one that a host picks, and a single table as ever', async (t) => {
  const host = await openSmallTables(t, shared.server.wsUrl('hall'));
  const prepare = withHostKey('hall', host.welcome.host_token);
  const hall = await shared.visit(t, '?room=hall&watch', { ...PROJECTOR, prepare });
  const phone = await shared.visit(t, '?room=hall&watch', {
    ...PHONE,
    prepare,
    framesPerSecond: 3,
  });
  await playNextRound(host);
  await everyTileMoves(hall, 3);
  assert.equal(await hall.locator('#live-teams li').count(), 2);

  await button(hall, 'Table 3').click();
  await showsHeat(hall, await partyOf(host, ({ featured }) => featured === 3), 3);
  await button(phone, 'Host').click();
  await phone.getByLabel('The big screen shows').selectOption('Table 2');
  await showsHeat(hall, await partyOf(host, ({ featured }) => featured === 2), 2);
  await button(hall, 'Show all tables').click();
  await partyOf(host, ({ featured }) => !featured);
  assert.match(await fetched(hall), /overview\.wasm/);
  assert.doesNotMatch(await fetched(phone), /overview\.wasm|big-screen/);

  await pastCountdown(host);
  const { guests } = await playNextRound(host);
  await everyTileMoves(hall, 2);
  assert.equal(await hall.locator('#overall-leaders .name').first().textContent(), guests[0].name);
  assert.equal(await hall.locator('#overall-teams li').count(), 2);

  await playNextRound(host);
  await hall.locator('#standings li').first().waitFor();
  assert.ok(await hall.locator('#board').isVisible());
  assert.ok(await hall.locator('#wall').isHidden());
});

test('a projector that is refused an overview shows the one table that it gets', async (t) => {
  const url = shared.server.wsUrl('full');
  const host = await openSmallTables(t, url);
  const knows = ['party', 'breakout/ring', 'circles/catch'];
  for (let taken = 0; taken < 8; taken++) {
    const fields = { role: 'spectator', overview: true, rate: 1, knows };
    const other = await join(url, fields, { protocol: 'carom.v1.bin' });
    t.after(() => hangUp(other));
    assert.ok(other.welcome.overview);
  }
  const hall = await shared.visit(t, '?room=full&watch', PROJECTOR);
  await hall.locator('#stage #wall').waitFor({ state: 'attached' });
  await playNextRound(host);
  const party = await command(host, 'feature', { heat: 2 }, ({ featured }) => featured);
  await showsScreen(hall, 'play');
  const names = party.guests.filter(({ heat }) => heat === 2).map(({ name }) => name);
  await hall
    .locator('#standings')
    .getByText(new RegExp(`^(${names.join('|')})$`))
    .first()
    .waitFor();
  assert.ok(await hall.locator('#board').isVisible());
});

test('a mirror sends every heat, to a projector that comes in mid-round', async (t) => {
  const cluster = await startCluster(t);
  const [owner, mirror] = cluster.nodes;
  const host = await openSmallTables(t, owner.wsUrl('far'));
  await playNextRound(host);
  const link = `${mirror.url}/?room=far&watch`;
  const prepare = withHostKey('far', host.welcome.host_token);
  const pages = [
    await shared.visit(t, link, PROJECTOR),
    await shared.visit(t, link, { ...PROJECTOR, prepare }),
  ];
  await Promise.all(pages.map((page) => everyTileMoves(page, 3)));
  await playNextRound(host);
  await Promise.all(pages.map((page) => everyTileMoves(page, 2)));
  const party = await command(host, 'feature', { heat: 2 }, ({ featured }) => featured);
  for (const page of pages) await showsHeat(page, party, 2);
});
