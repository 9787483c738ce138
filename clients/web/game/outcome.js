// The unchanging result of a game, in words and rows.

import { build } from '../core/core.js';
import { colourOf } from './scoreboard.js';

/**
 * @typedef {{place: number, player?: number, name: string, score: number, team?: number,
 *   bot?: boolean, left?: boolean, guest?: number, points?: number}} Place
 * @typedef {{world: string, mode: string, kind: string, won?: boolean, abandoned?: boolean,
 *   skipped?: boolean, winning_team?: number, team_scores?: number[], replay?: string,
 *   places: Place[]}} Outcome
 */

/** @param {Outcome} outcome @param {Place} [mine] */
export function verdict({ kind, won, abandoned, skipped, winning_team: team = -1, places }, mine) {
  if (skipped) return 'Skipped';
  if (abandoned) return 'Everybody left';
  if (kind === 'together') return won ? (mine ? 'You win!' : 'Victory!') : '';
  if (kind === 'teams') return build.teams[team] ? `${build.teams[team].name} wins!` : 'A draw';
  const winners = places.filter(({ place }) => place === 1);
  if (winners.length !== 1) return 'A draw';
  return winners[0] === mine ? 'You win!' : `\u2068${winners[0].name}\u2069 wins!`;
}

/** @param {Outcome} outcome @param {Place} [mine] @returns {import('./scoreboard.js').Row[]} */
export const rowsOfOutcome = ({ places }, mine) =>
  places.map((row) => ({
    name: row.name,
    place: row.place,
    colour: colourOf(row),
    score: row.score,
    gain: row.bot ? undefined : row.points,
    tag: row === mine ? 'you' : row.bot ? 'bot' : row.left ? 'left' : '',
  }));
