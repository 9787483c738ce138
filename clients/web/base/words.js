// Numbers, times and games, in words.

import { build } from '../core/core.js';

/** @typedef {{world: string, mode?: string}} Game */

/** @param {number} value */
export const figure = (value) => Math.round(value).toLocaleString('en');

/** @param {number} value @param {string} noun */
export const count = (value, noun) => `${figure(value)} ${noun}${value === 1 ? '' : 's'}`;

/** @param {string} word */
export const capitalise = (word) => word.replace(/^./, (first) => first.toUpperCase());

/** The parts that there are, in one line. @param {unknown[]} parts */
export const line = (...parts) => parts.filter(Boolean).join(' · ');

/** "1:05". @param {number} seconds */
export const clock = (seconds) =>
  `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, '0')}`;

/** @param {number} seconds */
export const aboutMinutes = (seconds) =>
  `about ${count(Math.max(1, Math.round(seconds / 60)), 'minute')}`;

/** With no mode, the world's first. @param {Game} game */
export const sceneOf = ({ world, mode }) =>
  build.scenes.find((scene) => scene.world === world && (!mode || scene.mode === mode));

/** "Arcade". @param {Game} game */
export const gameName = (game) => sceneOf(game)?.title ?? `${game.world}`;

/** "Ring, Catch". @param {Game[]} games */
export const namesOfGames = (games) => [...new Set(games.map(gameName))].join(', ');

/** "Breakout · Arcade". @param {Game} game */
export const gameTitle = ({ world, mode }) =>
  line(gameName({ world }), mode && capitalise(`${mode}`));
