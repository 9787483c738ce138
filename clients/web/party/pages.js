// The pages between a party's games: the waiting room, a round's intro, its result, and the end.

import { button, byId, fill, make, setText, show, span } from '../base/elements.js';
import { replayLink, resultsLink } from '../base/rooms.js';
import { aboutMinutes, count, gameName, line, ordinal, sceneOf } from '../base/words.js';
import { build } from '../core/core.js';
import { namesOfGames } from '../forms/rounds.js';
import { fillHelp, hintOf } from '../game/help.js';
import { rowsOfOutcome, verdict } from '../game/outcome.js';
import { colourOf, showTeams } from '../game/scoreboard.js';
import { showChips, showPages } from './lists.js';
import {
  placeWords,
  rankTeams,
  rowOfGuest,
  stepOf,
  teamSentence,
  turnSentence,
} from './message.js';

/** @import {Guest, Party, Results} from './message.js' */
/** @import {Core, Scene} from '../core/core.js' */

const PARTS = { waiting: 'waiting', intro: 'intro', results: 'heat-result', finished: 'finale' };
const PODIUM_STEPS = 3;

/** Shows the page of a screen, or the board for one that has none. @param {string} screen */
export function turnTo(screen) {
  if (byId('game').dataset.party === screen) return;
  byId('game').dataset.party = screen;
  for (const [name, id] of Object.entries(PARTS)) show(id, name === screen);
  show('party', screen in PARTS);
  show('table', !(screen in PARTS));
  show('keepsakes', screen === 'finished');
  show('poster', false);
  byId('party').scrollTop = 0;
  if (screen in PARTS) return;
  // Whoever is about to steer must not be left in a dialog that they opened while waiting.
  for (const id of ['help', 'invite', 'replays']) byId(id).close();
  byId('board').focus();
}

/** @param {string} step @param {string} heading @param {string} [yours] @param {number[]} [teams] */
function showHead(step, heading, yours = '', teams = []) {
  setText('party-step', step);
  setText('party-heading', heading);
  setText('party-you', yours.trim());
  showTeams('party-teams', rankTeams(teams));
}

/** @param {Party} party @param {boolean} isHost @param {(scene: Scene) => void} practise */
export function showWaiting(party, isHost, practise) {
  const { title, guests, you, plan, rounds, heats, locked } = party;
  const yours = you && `You are in, \u2068${you.name}\u2069!${teamSentence(you)}`;
  showHead(
    party.count ? count(party.count, 'guest') : 'Waiting for guests',
    title || 'Join the party',
    yours,
  );
  const chips = [...guests]
    .sort((a, b) => b.guest - a.guest)
    .map(({ guest, name, team, connected }) => ({
      guest,
      name,
      colour: colourOf({ team, player: guest % build.seats.length }),
      away: !connected,
    }));

  show('poster', isHost || !you);
  const door = locked
    ? 'The party is locked.'
    : party.has_password && 'Ask the host for the password.';
  const news = party.code_hidden ? 'The code is hidden.' : byId('invite-warning').textContent;
  setText('poster-news', [news, door].filter(Boolean).join(' '));
  const length = `${count(rounds, 'round')}${heats > 1 ? ` of ${heats} heats` : ''}`;
  setText('plan', line(namesOfGames(plan), length, aboutMinutes(party.total_seconds)));

  show('practice-offer', you);
  const scenes = [...new Set(plan.map(sceneOf))].filter((scene) => scene !== undefined);
  fill('practice-games', scenes, (scene) =>
    button(scene.title, () => practise(scene), `Try ${scene.title}`),
  );
  showChips('arrivals', chips, party.count);
}

/** @param {Party} party @param {Core} core @param {Guest[]} players */
export function showIntro(party, core, players) {
  const { you, plan, round } = party;
  const game = plan[round - 1];
  const yours =
    you && (you.seated ? `You play now!${teamSentence(you)}` : turnSentence(party, you));
  showHead(stepOf(party), gameName(game), yours);
  const scene = sceneOf(game);
  if (scene) {
    const hints = you ? [hintOf(scene)] : [`📱 ${scene.touchHint}`, `💻 ${scene.keysHint}`];
    fillHelp('intro-help', core, scene, hints);
  }
  const chips = players.map((player) => ({
    guest: player.guest,
    name: player.name,
    colour: colourOf(player),
  }));
  showChips('heat-players', chips, chips.length);
}

/** @param {Party} party */
export function showResult(party) {
  const { result, you, guests, heats } = party;
  if (!result) return;
  const mine = you && result.places.find(({ guest }) => guest === you.guest);
  const came =
    mine && result.kind === 'places' && !result.skipped ? `${ordinal(mine.place)} place: ` : '';
  const gain = mine ? `${came}+${count(mine.points ?? 0, 'point')}.` : '';
  const yours =
    you &&
    `${gain} ${you.points ? `You are ${placeWords(party, you)}.` : ''} ${heats > 1 || !mine ? turnSentence(party, you) : ''}`;
  const step = line(stepOf(party), gameName(result));
  showHead(step, verdict(result, mine) || 'Well played', yours, party.team_points);

  const teams = rankTeams(result.team_scores).map(
    ({ team, score }) => `${build.teams[team]?.name} ${score}`,
  );
  setText('heat-places-title', line(heats > 1 ? 'This heat' : 'This round', ...teams));
  showPages('heat-places', rowsOfOutcome(result, mine));
  const isListed = !you || guests.some(({ guest }) => guest === you.guest);
  showPages(
    'leaders',
    (isListed ? guests : [...guests, you]).map((guest) => rowOfGuest(guest, you)),
  );
}

/** @param {Guest} guest */
function podiumStep({ name, place, points }) {
  const step = make('div', {}, make('b', {}, `${place}`), count(points, 'point'));
  const item = make('li', {}, make('bdi', {}, name), step);
  item.dataset.place = `${place}`;
  const words = `${name}`.split(' ');
  item.style.setProperty('--letters', `${Math.max(...words.map(({ length }) => length))}`);
  return item;
}

/** @param {Results} results */
function winnerOf({ guests, team_points: teamPoints }) {
  const [best, second] = rankTeams(teamPoints);
  if (second)
    return best.score > second.score
      ? `Team ${build.teams[best.team].name} wins!`
      : 'The teams draw!';
  const winners = guests.filter(({ place }) => place === 1);
  const [one, two] = winners.map(({ name }) => `\u2068${name}\u2069`);
  if (winners.length === 1) return `${one} wins!`;
  if (winners.length === 2) return `${one} and ${two} win!`;
  return winners.length ? `${winners.length} share the win!` : 'Nobody played';
}

/** @param {Results} results @param {string | undefined} id @param {Party} [party] if it is live */
export function showFinale(results, id, party, step = 'The final standings') {
  const { guests, games = [] } = results;
  const you = party?.you;
  showHead(
    step,
    winnerOf(results),
    you && `You came ${placeWords(party, you)}.`,
    results.team_points,
  );
  fill(
    'podium',
    guests
      .slice(0, PODIUM_STEPS)
      .map(({ name, place, points }) => ({ guest: 0, name, place, points })),
    podiumStep,
  );
  showPages(
    'places',
    guests.slice(PODIUM_STEPS).map((guest) => rowOfGuest(guest, you)),
  );

  const recorded = games.filter(({ replay }) => replay);
  const hasHeats = games.some(({ heat }) => heat > 1);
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
  show('results-link', id && party);
  byId('csv').href = `api/parties/${encodeURIComponent(`${id}`)}.csv`;
  byId('results-link').href = resultsLink(`${id}`);
}
