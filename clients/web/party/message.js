// The `party` message (docs/parties.md), and what follows from it.

import { count, line, ordinal } from '../base/words.js';
import { build } from '../core/core.js';
import { colourOf } from '../game/scoreboard.js';

/**
 * @import {Outcome, Place} from '../game/outcome.js'
 * @typedef {{guest: number, name: string, points: number, place: number, connected?: boolean,
 *   seated?: boolean, player?: number, team?: number, heat?: number, host?: boolean,
 *   result?: Place}} Guest
 * @typedef {{round: number, heat: number, world: string, mode: string, replay?: string}} Heat
 * @typedef {{title?: string, guests: Guest[], games?: Heat[], team_points?: number[]}} Results
 * @typedef {Results & {phase: string, stage?: string, round: number, rounds: number, heat: number,
 *   heats: number, until?: number, paused?: boolean, deserted?: boolean, count: number,
 *   you?: Guest, plan: import('../forms/rounds.js').Round[], next: number, choices?: number[],
 *   ballot?: number, total_seconds: number, result?: Outcome & Heat, results_id?: string,
 *   has_password?: boolean, locked?: boolean, code_hidden?: boolean, voting?: boolean,
 *   bots?: number, skill?: string}} Party
 */

/** "waiting", "intro", "play", "results" or "finished". @param {Party} party */
export const screenOf = ({ phase, stage }) => (phase === 'playing' ? (stage ?? 'play') : phase);

/** @param {Party} party */
export const stepOf = ({ round, rounds, heat, heats }) =>
  line(`Round ${round} of ${rounds}`, heats > 1 && `Heat ${heat} of ${heats}`);

/** Best first. @param {number[]} [scores] by team */
export const rankTeams = (scores = []) =>
  scores.map((score, team) => ({ team, score })).sort((a, b) => b.score - a.score);

/** @param {Guest} guest @param {Guest} [you] @returns {import('../game/scoreboard.js').Row} */
export const rowOfGuest = ({ guest, name, place, points, team }, you) => ({
  name,
  place,
  colour: colourOf({ team }),
  score: points,
  tag: guest === you?.guest ? 'you' : '',
});

/** @param {Guest} you */
export const teamSentence = ({ team = -1 }) =>
  build.teams[team] ? ` You are in team ${build.teams[team].name}.` : '';

/** When a guest who is not playing now will be. @param {Party} party @param {Guest} you */
export function turnSentence({ heat, next, round, rounds }, you) {
  if (you.heat && you.heat > heat) {
    return you.heat === heat + 1 ? 'You play next.' : `You play in heat ${you.heat}.`;
  }
  if (you.heat) return round < rounds ? 'You play again in the next round.' : '';
  return next ? 'You play from the next heat.' : '';
}

/** @param {Party} party @param {Guest} you */
export const placeWords = (party, { place, points }) =>
  `${ordinal(place)} of ${party.count}, with ${count(points, 'point')}`;
