// How a team is shown, by shape as well as colour, and how a player chooses one.

import { button, byId, fill, make, nameTag, span } from '../base/elements.js';
import { figure } from '../base/words.js';
import { build } from '../core/core.js';
import { cssColour } from '../core/painter.js';

/** @typedef {{team: number, name: string, score: number}} Team `score` is none if below 0 */

/** @param {unknown} names a room's `team_names` @param {number} team */
export const teamName = (names, team) =>
  `${(Array.isArray(names) && names[team]) || build.teams[team].name}`;

/** A dot in a player's colour, or their team's shape. @param {number} colour @param {number} [team] */
export function swatch(colour, team = -1) {
  const mark = span('swatch');
  mark.style.color = cssColour(colour);
  if (team >= 0) mark.dataset.team = `${team}`;
  return mark;
}

/** @param {number} team */
export const teamShape = (team) => swatch(build.teams[team].colour, team);

/** @param {string} id @param {Team[]} teams */
export function showTeams(id, teams) {
  fill(id, teams, ({ team, name, score }) => {
    const row = make('li', {}, teamShape(team), nameTag(name), span('score', figure(score)));
    row.style.background = cssColour(build.teams[team].colour);
    return row;
  });
}

/**
 * @param {string} id @param {Team[]} teams none, if there is no choice
 * @param {number | undefined} own @param {import('./connection.js').Connection} connection
 */
export function offerTeams(id, teams, own, connection) {
  // The buttons stay as the numbers change, so that no tap is lost.
  const names = teams.map(({ team, name }) => ({ team, name })).sort((a, b) => a.team - b.team);
  fill(id, names, ({ team, name }) => {
    const choice = button('', () => connection.send({ type: 'team', team }), name);
    choice.append(teamShape(team), nameTag(name), span('score'));
    return choice;
  });
  for (const { team, score } of teams) {
    const choice = byId(id).children[team];
    choice.setAttribute('aria-pressed', `${team === own}`);
    if (score >= 0) choice.children[2].textContent = figure(score);
  }
}
