// The pages between a party's games: the waiting room, a round's intro, its result, and the end.

import { button, byId, fill, make, setText, show, span } from '../base/elements.js';
import { csvLink, replayLink, resultsLink } from '../base/rooms.js';
import {
  aboutMinutes,
  count,
  figure,
  gameName,
  line,
  namesOfGames,
  sceneOf,
} from '../base/words.js';
import { build } from '../core/core.js';
import { fillHelp, hintOf } from '../game/help.js';
import { showTeams } from '../game/scoreboard.js';
import { showChips, showPages } from './lists.js';

/** @import {Heat, Party} from './party-view.js' */
/** @import {Core, Frame, Row, Scene} from '../core/core.js' */

const PARTS = { waiting: 'waiting', intro: 'intro', results: 'heat-result', finished: 'finale' };
const PODIUM_STEPS = 3;

/** Shows the page of a screen, or the board for one that has none. @param {string} screen */
export function showScreen(screen) {
  if (byId('game').dataset.party === screen) return;
  byId('game').dataset.party = screen;
  for (const [name, id] of Object.entries(PARTS)) show(id, name === screen);
  show('party', screen in PARTS);
  show('table', !(screen in PARTS));
  show('result-links', screen === 'finished');
  show('poster', false);
  byId('party').scrollTop = 0;
  if (screen in PARTS) return;
  // Whoever is about to steer must not be left in a dialog that they opened while waiting.
  for (const id of ['help', 'invite', 'replays']) byId(id).close();
  byId('board').focus();
}

/** A team's colour where there is one, and else their own. @param {{team?: number, colour?: number}} guest */
const colourOf = ({ team = -1, colour = -1 }) => (build.teams[team] ?? build.seats[colour])?.colour;

/** @param {string} step @param {Frame} frame @param {Row[]} [teams] */
function showHead(step, { headline, detail }, teams = []) {
  setText('party-step', step);
  setText('party-heading', headline);
  setText('party-you', detail);
  showTeams('party-teams', teams);
}

/** @param {Frame} frame @param {Party} party @param {boolean} isHost @param {(scene: Scene) => void} practise */
export function showWaiting(frame, party, isHost, practise) {
  const { guests, you, plan, rounds, heats, locked } = party;
  showHead(frame.guestCount, frame);
  // Those who are away come first, so that the host sees them however many there are.
  const chips = guests
    .map((each) => ({
      guest: each.guest,
      name: each.name,
      colour: colourOf(each),
      away: !each.connected,
    }))
    .sort((a, b) => Number(b.away) - Number(a.away) || b.guest - a.guest);

  show('poster', isHost || !you);
  const door = locked
    ? 'The party is locked.'
    : party.has_password && 'Ask the host for the password.';
  const warning = party.code_hidden ? 'The code is hidden.' : byId('invite-warning').textContent;
  setText('poster-note', [warning, door].filter(Boolean).join(' '));
  const length = `${count(rounds, 'round')}${heats > 1 ? ` of ${heats} heats` : ''}`;
  setText('plan', line(namesOfGames(plan), length, aboutMinutes(party.total_seconds)));

  show('practice-offer', you);
  const scenes = [...new Set(plan.map(sceneOf))].filter((scene) => scene !== undefined);
  fill('practice-games', scenes, (scene) =>
    button(scene.title, () => practise(scene), `Try ${scene.title}`),
  );
  showChips('arrivals', chips, party.count);
}

/** @param {Core} core @param {Frame} frame @param {Party} party */
export function showIntro(core, frame, { you, plan, round, heats, guests, count: guestCount }) {
  showHead(frame.progress, frame);
  const scene = sceneOf(plan[round - 1]);
  if (scene) {
    const hints = you ? [hintOf(scene)] : [`📱 ${scene.touchHint}`, `💻 ${scene.keysHint}`];
    fillHelp('intro-help', core, scene, hints);
  }
  const listsPlayers = heats > 1 && guests.length >= guestCount;
  const chips = guests
    .filter(({ seated }) => listsPlayers && seated)
    .map((player) => ({ guest: player.guest, name: player.name, colour: colourOf(player) }));
  showChips('heat-players', chips, chips.length);
}

/** @param {Core} core @param {Frame} frame @param {Party} party */
export function showResult(core, frame, { plan, round }) {
  const { teams, rows } = core.partyStandings(frame);
  showHead(line(frame.progress, gameName(plan[round - 1])), frame, frame.resultTeams);
  setText('heat-places-title', frame.resultTitle);
  const totals = teams.map(({ name, score }) => `${name} ${figure(score)}`);
  setText('leaders-title', line('Standings', ...totals));
  showPages('heat-places', frame.resultRows);
  showPages('leaders', rows);
}

/** @param {Core} core @param {Row} row */
function podiumStep(core, { name, place, score }) {
  const step = make('div', {}, make('b', {}, `${place}`), core.pointsCaption(score));
  const item = make('li', {}, make('bdi', {}, name), step);
  item.dataset.place = `${place}`;
  const words = name.split(' ');
  item.style.setProperty('--letters', `${Math.max(...words.map(({ length }) => length))}`);
  return item;
}

/** @param {Core} core @param {Frame} frame */
export function showPodium(core, frame) {
  const { teams, rows } = core.partyStandings(frame);
  const placed = rows.filter(({ place }) => place);
  showHead(frame.progress, frame, teams);
  fill('podium', placed.slice(0, PODIUM_STEPS), (row) => podiumStep(core, row));
  showPages('places', placed.slice(PODIUM_STEPS));
}

/** @param {string | undefined} id of the saved results, if there are any @param {Heat[]} games */
export function showResultLinks(id, games = []) {
  const recorded = games.filter(({ replay }) => replay);
  const hasHeats = games.some(({ heat }) => heat > 1);
  if (!recorded.length) byId('replays').close();
  show('open-replays', recorded.length);
  byId('open-replays').onclick = () => byId('replays').showModal();
  fill('replay-links', recorded, (game) => {
    const title = line(`Round ${game.round}`, hasHeats && `Heat ${game.heat}`, gameName(game));
    const link = make(
      'a',
      { className: 'button', href: replayLink(`${game.replay}`), target: '_blank' },
      'Watch',
    );
    link.setAttribute('aria-label', `Watch ${title}`);
    return make('li', {}, span('', title), link);
  });
  show('csv', id);
  show('results-link', id);
  byId('csv').href = csvLink(`${id}`);
  byId('results-link').href = resultsLink(`${id}`);
}
