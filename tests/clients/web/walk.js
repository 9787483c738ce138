// Two people do seeded, random things to their pages. After each step nobody is seated twice, no
// points have vanished unannounced, the console has no error, and each screen offers a way on.

import assert from 'node:assert/strict';
import { openPage, PHONE } from '../../support/browser.js';
import { temporaryFolder } from '../../support/folders.js';
import { startServer } from '../../support/server.js';
import { connect, join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { allowSuspending, setHidden } from './recorder.js';
import { startSlowLink } from './slow-link.js';

/** In these a player's score never falls within a game. */
const RISING = ['classic', 'catch'];
/** What the browser itself says of a link that is down, or of a page that is left. */
const NETWORK_NOISE = /^Failed to load resource|^WebSocket (connection|is closed)/;
const WEIGHTS = {
  click: 12,
  play: 3,
  key: 2,
  back: 2,
  forward: 1,
  reload: 2,
  cut: 1,
  hide: 1,
  follow: 2,
  score: 0.4,
  restart: 0.3,
};

export function seededRandom(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

/** Runs in the page. Gives `window.controls()`, and notes what the user is told or agrees to. */
function instrument() {
  window.controls = () => {
    const top = document.querySelector('#problem[open], #question[open]');
    const root = top ?? [...document.querySelectorAll('dialog[open]')].pop() ?? document;
    const leadsOut = '[target],[download],#full-screen,#open-replay';
    // A page that has its script must get further than offering to load again.
    const lostScript = document.readyState === 'complete' && !window.carom;
    const passedOver = lostScript ? leadsOut : `${leadsOut},#loading a`;
    return [...root.querySelectorAll('button,a,summary,[type=radio],[type=checkbox]')].filter(
      (control) => control.checkVisibility() && !control.disabled && !control.matches(passedOver),
    );
  };
  addEventListener('click', ({ target }) => target.id === 'agree' && console.info('told'), true);
  addEventListener('DOMContentLoaded', () => {
    const news = document.getElementById('toast');
    if (news)
      new MutationObserver(() => news.textContent && console.info('told')).observe(news, {
        childList: true,
      });
  });
}

async function arrive(browser, server, name, options) {
  const link = await startSlowLink(server.port, 0);
  const person = { name, link, isCut: false, isHidden: false, wasTold: false, errors: [] };
  const prepare = async (page) => {
    await allowSuspending(page);
    await page.addInitScript(instrument);
    page.on('console', (message) => {
      person.wasTold ||= message.text() === 'told';
      if (message.type() === 'error' && !NETWORK_NOISE.test(message.text()))
        person.errors.push(message.text());
    });
  };
  const light = { framesPerSecond: 5, reducedMotion: 'reduce' };
  person.page = await openPage(browser, link.url, { name, prepare, ...light, ...options });
  return person;
}

/** A page may go elsewhere at any moment, which is no fault. */
const inPage = (page, act, value) => page.evaluate(act, value).catch(() => undefined);
const addressOf = ({ page }) => new URL(page.url());
const roomOf = (person) => addressOf(person).searchParams.get('room');

/** Ends a cut and a hidden time. */
async function comeBack(person) {
  person.link.mend();
  if (person.isHidden) await setHidden(person.page, false).catch(() => {});
  person.isCut = person.isHidden = false;
}

async function navigate(person, go) {
  await comeBack(person);
  await go(person.page).catch(() => {});
  if (!addressOf(person).host) await person.page.goto(person.link.url);
}

function actions(random, site) {
  const clickOne = async (person, selector) => {
    if (person.isHidden) return comeBack(person);
    return inPage(
      person.page,
      ([chance, only, isCut]) => {
        // Without a link, a browser has its own page for an address that it cannot load.
        const navigates = 'a,#problem button,#agree,#decline,#question .close,#find-room button';
        const all = window.controls().filter((each) => !(isCut && each.matches(navigates)));
        const some = all.filter((each) => each.matches(only));
        const control = (some.length ? some : all)[chance % (some.length || all.length)];
        control?.click();
        return control?.getAttribute('aria-label') ?? control?.textContent;
      },
      [random(1e6), selector, person.isCut],
    );
  };
  return {
    click: (person) => clickOne(person, '*'),
    play: (person) => clickOne(person, '.primary'),
    key: async (person) => {
      const key = ['Space', 'ArrowLeft', 'KeyP', 'Escape', 'Tab'][random(5)];
      await comeBack(person);
      await person.page.keyboard.press(key);
      return key;
    },
    back: (person) => navigate(person, (page) => page.goBack()),
    forward: (person) => navigate(person, (page) => page.goForward()),
    reload: (person) => navigate(person, (page) => page.reload()),
    follow: (person, other) => {
      const room = roomOf(other);
      return navigate(person, (page) => page.goto(`${person.link.url}/${room ?? ''}`));
    },
    cut: async (person) => {
      if (person.isCut) return comeBack(person);
      person.isCut = true;
      person.link.cut();
    },
    hide: async (person) => {
      if (person.isHidden) return comeBack(person);
      person.isHidden = true;
      await setHidden(person.page, true).catch(() => {});
    },
    // By chance alone hardly anyone would stay in a game for long enough to have points to lose.
    score: async (person) => {
      const room = `points-${random(2)}`;
      const opener = await join(site.server.wsUrl(room), {
        role: 'spectator',
        world: 'breakout',
        rate: 5,
      });
      await navigate(person, (page) => page.goto(`${person.link.url}/${room}`));
      const { tick } = await opener.next('snapshot');
      const hasPoints = ({ players }) => players.length && players.every(({ score }) => score);
      await opener.next('snapshot', (now) => hasPoints(now.state) || now.tick > tick + 6 * 60);
      opener.socket.terminate();
    },
    restart: () => site.restart(),
  };
}

/** What the server holds of a room, if there is one. */
async function lookInto(server, room) {
  const watcher = await connect(server.wsUrl(room));
  watcher.send({ type: 'join', role: 'spectator', rate: 60 });
  const isWhole = () =>
    watcher.latest('welcome')?.party
      ? watcher.latest('party')
      : watcher.latest('roster') && watcher.latest('snapshot');
  await waitFor(() => watcher.latest('error') || isWhole(), `a look into ${room}`);
  watcher.socket.terminate();
  if (watcher.latest('error')) return undefined;
  const { mode } = watcher.latest('welcome');
  const people = watcher.latest('party')?.guests ?? watcher.latest('roster').players;
  return {
    mode,
    people,
    state: watcher.latest('party') ? undefined : watcher.latest('snapshot').state,
  };
}

async function checkScreen(person) {
  const hasSettled = (mayWait) => {
    // The link broke before any of the page came, and the browser offers to load it again.
    if (location.protocol === 'chrome-error:') return true;
    const { link } = document.getElementById('game').dataset;
    const isWaiting = link && link !== 'live' && !document.querySelector('dialog[open]');
    return window.controls().length > 0 && (mayWait || !isWaiting);
  };
  await waitFor(
    () => inPage(person.page, hasSettled, person.isCut || person.isHidden),
    () => `a way on at ${person.page.url()}`,
    { intervalMs: 40 },
  );
  assert.deepEqual([...person.page.faults, ...person.errors], []);
}

async function checkSeat(person, server) {
  const room = roomOf(person);
  const inside = room && (await lookInto(server, room));
  if (!inside) return;
  const mine = inside.people.filter(({ name, bot }) => !bot && name.split(' ')[0] === person.name);
  assert.ok(mine.length <= 1, `${person.name} is seated twice: ${JSON.stringify(mine)}`);
  const seat =
    mine[0]?.connected && inside.state?.players.find(({ player }) => player === mine[0].player);
  const token = await inPage(
    person.page,
    (key) => JSON.parse(sessionStorage[key]).token,
    `carom:/${room}`,
  );
  if (!seat || !token) return;

  const now = { room, token, score: seat.score, seed: inside.state.seed, tick: inside.state.tick };
  const { before } = person;
  if (before?.room === room && now.score < before.score && !person.wasTold) {
    const isSameGame = now.seed === before.seed && now.tick >= before.tick;
    const isLost = now.token !== before.token || (isSameGame && RISING.includes(inside.mode));
    assert.ok(!isLost, `${person.name}'s points vanished: ${JSON.stringify([before, now])}`);
  }
  Object.assign(person, { before: now, wasTold: false });
  return now.score;
}

/** Resolves to how often each thing was done, and to how often someone had points to lose. */
export async function walk(browser, { seed, steps }) {
  const args = ['--data', temporaryFolder()];
  const site = { server: await startServer({ args }) };
  site.restart = async () => {
    await site.server.stop();
    site.server = await startServer({ args: [...args, '--port', site.server.port] });
  };
  const people = [
    await arrive(browser, site.server, 'Ada', { viewport: { width: 640, height: 400 } }),
    await arrive(browser, site.server, 'Bo', { ...PHONE, viewport: { width: 320, height: 568 } }),
  ];
  const random = seededRandom(seed);
  const acts = actions(random, site);
  await acts.score(people[0]);
  const kinds = Object.entries(WEIGHTS).flatMap(([kind, weight]) => Array(10 * weight).fill(kind));
  const tally = { withPoints: 0 };
  const diary = [];
  try {
    for (let step = 0; step < steps; step++) {
      const [kind, who] = [kinds[random(kinds.length)], random(2)];
      const done = await acts[kind](people[who], people[1 - who]);
      diary.push(
        `${step} ${people[who].name} ${kind} ${done ?? ''} ${addressOf(people[who]).search}`,
      );
      tally[kind] = (tally[kind] ?? 0) + 1;
      for (const person of people) {
        await checkScreen(person);
        if (await checkSeat(person, site.server)) tally.withPoints++;
      }
    }
  } catch (error) {
    // Not as its `cause`, which Node.js leaves out of a report that goes to a file.
    throw new Error(`With seed ${seed}, after:\n${diary.slice(-15).join('\n')}\n${error.stack}`);
  } finally {
    for (const { page, link } of people) {
      await page.context().close();
      await link.stop();
    }
    await site.server.stop();
  }
  return tally;
}
