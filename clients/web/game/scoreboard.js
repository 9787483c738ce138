// Lists of players and of teams, with their scores.

import { byId, fill, make, nameTag, span } from '../base/elements.js';
import { figure } from '../base/words.js';
import { build } from '../core/core.js';
import { cssColour } from '../core/painter.js';

/**
 * @typedef {{name: string, place?: number, colour?: number, score?: number, gain?: number,
 *   tag?: string, minor?: boolean}} Row `tag` is "you", "bot", "away" or "left"
 */

const PHONE_ROWS = 4;
const ROWS_IN_A_COLUMN = 16;

/** A team's colour where there is one, and else the seat's. @param {{team?: number, player?: number}} who */
export const colourOf = ({ team = -1, player = -1 }) =>
  (build.teams[team] ?? build.seats[player])?.colour;

/** @param {Row} row */
export function standingRow({ name, place, colour, score, gain, tag = '', minor }) {
  const className = [tag, place === 1 && score && 'first', minor && 'minor']
    .filter(Boolean)
    .join(' ');
  const row = make('li', { className });
  if (place) row.append(span('place', `${place}`));
  if (colour) row.appendChild(span('swatch')).style.background = cssColour(colour);
  row.append(
    nameTag(name),
    span('tag', tag),
    span('score', score === undefined ? '' : figure(score)),
  );
  if (gain !== undefined) row.append(span('gain', `+${figure(gain)}`));
  return row;
}

/** @param {string} id @param {{team: number, score: number}[]} teams */
export function showTeams(id, teams) {
  const known = teams.filter(({ team }) => build.teams[team]);
  fill(id, known, ({ team, score }) => {
    const row = make('li', {}, build.teams[team].name, span('score', figure(score)));
    row.style.background = cssColour(build.teams[team].colour);
    return row;
  });
}

/** @param {import('../core/core.js').Frame} frame @returns {Row[]} */
export function rowsOfFrame({ standings, me, scored }) {
  return standings.map(({ player, name, colour, score, bot, connected }) => ({
    name: name || (player === me ? 'You' : 'Bot'),
    colour,
    place:
      scored && standings[0].score ? 1 + standings.findIndex((other) => other.score === score) : 0,
    score: scored ? score : undefined,
    tag: player === me ? 'you' : bot ? 'bot' : connected ? '' : 'away',
  }));
}

/** @param {import('../core/core.js').Frame} frame */
export function showScoreboard(frame) {
  const rows = rowsOfFrame(frame);
  const leaders = PHONE_ROWS - Number(rows.findIndex(({ tag }) => tag === 'you') >= PHONE_ROWS);
  rows.forEach((row, at) => {
    row.minor = at >= leaders && row.tag !== 'you';
  });
  showTeams('teams', frame.teams);
  if (!fill('standings', rows, standingRow)) return;
  byId('table').classList.toggle('crowded', rows.length > ROWS_IN_A_COLUMN);
  byId('standings').style.setProperty('--rows', `${Math.ceil(rows.length / 2)}`);
}
