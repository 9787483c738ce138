// The pages between a party's games: the waiting room, a round's intro, its result, and the end.

import { button, byId, fill, labelled, make, setText, show, span } from '../base/elements.js';
import { t } from '../base/language.js';
import { csvLink, replayLink, resultsLink } from '../base/rooms.js';
import {
  aboutMinutes,
  figure,
  gameName,
  line,
  namesOfGames,
  roundCount,
  sceneOf,
  tableName,
} from '../base/words.js';
import { build } from '../core/core.js';
import { isYou } from '../game/scoreboard.js';
import { offerTeams, showTeams, teamName } from '../game/teams.js';
import { showChips, showPages } from './lists.js';
import { showPlaces } from './podium.js';

/** @import {Heat, Party} from './party-view.js' */
/** @import {Core, Frame, Scene} from '../core/core.js' */

const PARTS = { waiting: 'waiting', intro: 'intro', results: 'heat-result', finished: 'finale' };
/** Of more guests, the waiting room lists the newest. */
const MAX_WAITING_GUESTS = 60;
const MAX_AWAY_IN_A_CROWD = 12;

/** Shows the page of a screen, or the board for one that has none. @param {string} screen */
export function showScreen(screen) {
  if (byId('game').dataset.party === screen) return;
  byId('game').dataset.party = screen;
  for (const [name, id] of Object.entries(PARTS)) show(id, name === screen);
  show('party', screen in PARTS);
  show('table', !(screen in PARTS));
  show('result-links', screen === 'finished');
  show('awards', screen === 'finished');
  show('poster', false);
  byId('party').scrollTop = 0;
  if (screen in PARTS) return;
  // Whoever is about to steer must not be left in a dialog that they opened while waiting.
  for (const id of ['help', 'invite', 'replays']) byId(id).close();
  byId('board').focus();
}

/** A team's colour where there is one, and else their own. @param {{team?: number, colour?: number}} guest */
const colourOf = ({ team = -1, colour = -1 }) => (build.teams[team] ?? build.seats[colour])?.colour;

/** @param {string} step @param {Frame} frame @param {import('../game/teams.js').Team[]} [teams] */
function showHead(step, { headline, detail }, teams = []) {
  setText('party-step', step);
  setText('party-heading', headline);
  setText('party-you', detail);
  showTeams('party-teams', teams);
}

/** @param {Frame} frame @param {Party} party @param {import('../game/connection.js').Connection} connection @param {(scene: Scene) => void} practise */
export function showWaiting(frame, party, connection, practise) {
  const { guests, you, plan, rounds, heats, locked } = party;
  const sizes = Array.isArray(party.team_sizes)
    ? party.team_sizes.slice(0, build.teams.length)
    : [];
  const teams = sizes.map((score, team) => ({
    team,
    name: teamName(party.team_names, team),
    score,
  }));
  const chooses = party.choose_teams && you && !you.queue_place && teams.length;
  showHead(frame.guestCount, frame, chooses ? [] : teams);
  show('team-offer', chooses);
  offerTeams('team-choice', chooses ? teams : [], you?.team, connection);
  // Those who are away come first, so that the host sees them however many there are.
  const newest = [...guests].sort((a, b) => b.guest - a.guest);
  const away = newest.filter(({ connected }) => !connected);
  if (guests.length > MAX_WAITING_GUESTS) away.splice(MAX_AWAY_IN_A_CROWD);
  const chips = [...away, ...newest.filter(({ connected }) => connected)]
    .slice(0, MAX_WAITING_GUESTS)
    .map((each) => ({
      guest: each.guest,
      name: each.name,
      colour: colourOf(each),
      team: each.team,
      away: !each.connected,
    }));

  show('poster', connection.isHost || !you);
  const door = locked
    ? t('The party is locked.')
    : party.has_password && t('Ask the host for the password.');
  const warning = party.code_hidden ? t('The code is hidden.') : byId('invite-warning').textContent;
  setText('poster-note', [warning, door].filter(Boolean).join(' '));
  const length = roundCount(rounds, plan.at(-1)?.best);
  const tables = heats > 1 && t('{heats, plural, one {# table} other {# tables}}', { heats });
  setText('plan', line(namesOfGames(plan), length, tables, aboutMinutes(party.total_seconds)));

  const scenes = [...new Set(plan.map(sceneOf))].flatMap((scene) => (scene?.demo ? [scene] : []));
  show('practice-offer', you && scenes.length);
  fill('practice-games', scenes, (scene) =>
    button(scene.title, () => practise(scene), t('Try {game}', { game: scene.title })),
  );
  showChips('arrivals', chips, party.count);
}

/** @param {Core} core @param {Frame} frame @param {Party} party */
export function showIntro(core, frame, { you, heats, best, guests, count: guestCount }) {
  showHead(frame.progress, frame, heats > 1 && !you ? core.partyStandings(frame).teams : []);
  const finalists = guests
    .filter(({ seated }) => best && seated)
    .sort((a, b) => a.guest - b.guest)
    .map(({ guest, name, colour }) => ({ guest, name, colour: colourOf({ colour }) }));
  // A guest is sent only the leaders, who may not be all of the finalists.
  const areAll = finalists.length === best || guests.length >= guestCount;
  showChips('finalists', finalists, areAll ? finalists.length : 0);
}

/** @param {Core} core @param {Frame} frame @param {Party} party */
export function showResult(core, frame, { plan, round, heats, count: guestCount }) {
  const { teams, rows } = core.partyStandings(frame);
  // The headline is then about the whole party, and one table of many is left out.
  const followsLeaders = heats > 1 && !frame.resultRows.some(isYou);
  const step = line(frame.progress, gameName(plan[round - 1]));
  showHead(step, frame, followsLeaders ? teams : frame.resultTeams);
  const totals = followsLeaders ? [] : teams.map(({ name, score }) => `${name} ${figure(score)}`);
  setText(
    'leaders-title',
    line(
      rows.length < guestCount
        ? t('Leaders of {guests, plural, one {# guest} other {# guests}}', { guests: guestCount })
        : t('Standings'),
      ...totals,
    ),
  );
  showPages('leaders', rows);
  show('heat', !followsLeaders);
  setText('heat-places-title', frame.resultTitle);
  showPages('heat-places', frame.resultRows);
}

/** @param {Core} core @param {Frame} frame @param {unknown} awards */
export function showPodium(core, frame, awards) {
  const { teams, rows } = core.partyStandings(frame);
  showHead(frame.progress, frame, teams);
  showPlaces(core, rows, awards);
}

/** @param {string | undefined} id of the saved results, if there are any @param {Heat[]} games */
export function showResultLinks(id, games = []) {
  const recorded = games.filter(({ replay }) => replay);
  const hasHeats = games.some(({ heat }) => heat > 1);
  if (!recorded.length) byId('replays').close();
  show('open-replays', recorded.length);
  byId('open-replays').onclick = () => byId('replays').showModal();
  fill('replay-links', recorded, (game) => {
    const title = line(
      t('Round {round}', { round: game.round }),
      hasHeats && tableName(game.heat),
      gameName(game),
    );
    const link = make(
      'a',
      { className: 'button', href: replayLink(`${game.replay}`), target: '_blank' },
      t('Watch'),
    );
    return make('li', {}, span('', title), labelled(link, t('Watch {game}', { game: title })));
  });
  show('csv', id);
  show('results-link', id);
  byId('csv').href = csvLink(`${id}`);
  byId('results-link').href = resultsLink(`${id}`);
}
