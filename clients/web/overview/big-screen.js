// The big screen in a round of several heats: all tables, a tour of them, and who leads. It also
// shows a round whose tables share one board.

import '../main.js'; // see base/parts.js

import { button, byId, fill, setText, show, span } from '../base/elements.js';
import { t } from '../base/language.js';
import { tabMemory } from '../base/settings.js';
import { gameName, line, sceneOf, tableName } from '../base/words.js';
import { loadAssets } from '../core/assets.js';
import { calm } from '../core/painter.js';
import { sceneOfFrame, showCard, showFacts } from '../game/game-view.js';
import { standingRow } from '../game/scoreboard.js';
import { showTeams, teamName } from '../game/teams.js';
import { Panorama } from './panorama.js';
import { Tables } from './tables.js';
import { gridRatio, Wall } from './wall.js';

/** @import {Frame} from '../core/core.js' */
/** @import {Connection} from '../game/connection.js' */
/** @import {Party} from '../party/party-view.js' */
/** @import {Tile, View} from './tables.js' */

/** Names that changed places in every frame could not be read. */
const RACE_MS = 500;
const OVERALL_ROWS = 5;

const large = matchMedia('(orientation: landscape) and (min-height: 501px)');
// The page has tidied its address by now, so this is the one that it was opened with.
const [visit] = performance.getEntriesByType('navigation');
if (new URL(visit?.name ?? location.href).searchParams.has('picture'))
  tabMemory.set('picture', true);
const tables = await Tables.create();

export class BigScreen {
  #connection;
  #wall = new Wall(tables);
  #panorama = new Panorama(tables);
  #size = { width: 0, height: 0 };
  #layout = '';
  #close = 0;
  #round = 0;
  #raceDueMs = 0;
  /** Whether each that was asked for has come. @type {Map<import('../core/core.js').Scene, boolean>} */
  #loaded = new Map();

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    const { core } = connection;
    core.onReceived = (message) => tables.receive(message, core.now());
    byId('stage').prepend(byId('wall'), byId('panorama'));
    byId('scoreboard').after(byId('race'));
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
    }).observe(byId('stage'));
    byId('close').onclick = byId('stay').onclick = () =>
      this.#feature(connection.party?.featured ? undefined : this.#close);
  }

  /** @param {number} [heat] */
  #feature(heat) {
    if (this.#connection.isHost) this.#connection.command('feature', { heat });
  }

  /** Returns whether the tables can show every game of the party. @param {Party} party */
  #loadPlan({ plan }) {
    const scenes = plan.map(sceneOf).filter((scene) => scene !== undefined);
    for (const scene of scenes) {
      if (this.#loaded.has(scene)) continue;
      this.#loaded.set(scene, false);
      tables.load(scene).then(() => this.#loaded.set(scene, true));
    }
    return scenes.every((scene) => this.#loaded.get(scene));
  }

  /** Returns whether it shows. @param {Frame} frame @param {Party} party @param {string} screen */
  show(frame, party, screen) {
    const { core, watch, isHost } = this.#connection;
    // Asking begins every table's stream anew, so none of it comes before there is a decoder.
    core.call('client_ask_overview', watch && large.matches && this.#loadPlan(party));
    const hasPicture = isHost || Boolean(tabMemory.get('picture'));
    if (hasPicture && party.plan.some((round) => sceneOf(round)?.hasPicture))
      this.#panorama.fetchPicture();
    const asOne = party.heats === 1 && Boolean(sceneOfFrame(frame)?.hasPicture);
    const shows =
      screen === 'play' && (asOne ? tables.count > 0 : party.heats > 1 && tables.count > 1);
    show('wall', shows && !asOne);
    show('panorama', shows && asOne);
    show('race', shows);
    byId('table').classList.toggle('overview', shows);
    if (this.#round !== (shows ? party.round : 0)) this.#restart();
    this.#round = shows ? party.round : 0;
    const { width, height } = this.#size;
    if (!shows || !width || !height) {
      this.#layout = '';
      return shows;
    }

    const scene = sceneOfFrame(frame);
    if (scene) loadAssets(scene);
    const ratio = gridRatio(this.#size);
    const featured = party.featured ?? 0;
    const wanted = { width, height, ratio, featured, calm: calm.matches, asOne };
    const view = tables.advance(wanted, core.now());
    if (!asOne) {
      this.#layOut(view.tiles, isHost);
      this.#wall.draw(view, width, height);
    } else if (this.#panorama.draw(view.banner, hasPicture)) {
      Object.assign(view, { banner: '', hasEnded: true });
    }
    this.#showWords(frame, party, view);
    if (core.now() >= this.#raceDueMs || view.close !== this.#close)
      this.#showRace(frame, view, asOne);
    this.#close = view.close;
    return true;
  }

  #restart() {
    tables.restartTour();
    this.#panorama.forgetPicture();
    byId('game').classList.remove('unveiled');
  }

  /** @param {Tile[]} tiles @param {boolean} isHost */
  #layOut(tiles, isHost) {
    const layout = JSON.stringify([tiles.length, tiles[0], this.#size, devicePixelRatio, isHost]);
    if (layout === this.#layout) return;
    this.#layout = layout;
    this.#wall.forgetPicture();
    byId('wall').classList.toggle('hosted', isHost);
    byId('tiles').replaceChildren(
      ...tiles.map(({ x, y, width, height }, at) => {
        const tile = button('', () => this.#feature(at + 1), tableName(at + 1));
        tile.append(span('', `${at + 1}`));
        tile.disabled = !isHost;
        tile.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
        return tile;
      }),
    );
  }

  /** @param {Frame} frame @param {Party} party @param {View} view */
  #showWords(frame, { plan, round, rounds, heats, featured, paused, deserted }, view) {
    const { close, seconds, banner, hasEnded } = view;
    const where = close
      ? t('Table {heat} of {heats}', { heat: close, heats })
      : heats > 1 && t('{heats, plural, one {# table} other {# tables}}', { heats });
    const heading = line(
      t('Round {round} of {rounds}', { round, rounds }),
      gameName(plan[round - 1]),
      where,
    );
    const secondsLeft = seconds < 0 ? frame.secondsLeft : Math.ceil(seconds);
    showFacts({ heading, lives: -1, secondsLeft: hasEnded ? -1 : secondsLeft });
    show('open-help', false);
    const words = (paused || deserted) && !hasEnded ? frame : { headline: banner, detail: '' };
    showCard({ ...frame, ...words, resultTeams: [], resultRows: [] }, this.#size.height / 2);
    show('stay', this.#connection.isHost && (close || featured));
    setText('stay', featured ? t('Show all tables') : t('Stay here'));
  }

  /** @param {Frame} frame @param {View} view @param {boolean} asOne */
  #showRace(frame, { close }, asOne) {
    const { core } = this.#connection;
    this.#raceDueMs = core.now() + RACE_MS;
    // On one board, all eyes are on the race for it.
    const overall = asOne ? { rows: [], teams: [] } : core.partyStandings(frame);
    const placed = overall.rows.filter(({ place }) => place).slice(0, OVERALL_ROWS);
    show('overall', placed.length);
    showTeams('overall-teams', overall.teams);
    fill('overall-leaders', placed, standingRow);

    const { teams, leaders } = tables.race(close);
    setText('live-title', close ? tableName(close) : t('Best in this round'));
    // Until the teams have points, their race is this round's, at all tables together.
    const racing = overall.teams.length ? [] : close ? tables.race(0).teams : teams;
    showTeams(
      'live-teams',
      racing
        .map((each) => ({ ...each, name: teamName(this.#connection.party?.team_names, each.team) }))
        .sort((a, b) => b.score - a.score),
    );
    const rows = leaders.map(({ name, colour, score, team }) => ({
      team,
      kind: 0,
      name,
      tag: '',
      colour,
      place: leaders[0].score ? 1 + leaders.findIndex((other) => other.score === score) : 0,
      score,
      gain: -1,
      seat: -1,
      fans: -1, // 0 would show a heart
    }));
    fill('live-leaders', rows, standingRow);
  }
}
