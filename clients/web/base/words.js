// Numbers, times and games, in words.

import { build } from '../core/core.js';
import { locale, N_, t } from './language.js';
import { intl } from './message-format.js';

/** @typedef {{world: string, mode?: string}} Game */

/** @param {number} value */
export const figure = (value) => intl(Intl.NumberFormat, locale).format(Math.round(value));

/** @param {string} word */
export const capitalise = (word) => word.replace(/^./, (first) => first.toUpperCase());

/** @param {number} guests */
export const guestCount = (guests) =>
  t('{guests, plural, one {# guest} other {# guests}}', { guests });

/** "5 rounds with a final". @param {number} rounds @param {unknown} hasFinal */
export const roundCount = (rounds, hasFinal) =>
  t(
    hasFinal
      ? N_('{rounds, plural, one {# round} other {# rounds}} with a final')
      : N_('{rounds, plural, one {# round} other {# rounds}}'),
    { rounds },
  );

/** @param {number} heat */
export const tableName = (heat) => t('Table {heat}', { heat });

/** The parts that there are, in one line. @param {unknown[]} parts */
export const line = (...parts) => parts.filter(Boolean).join(' · ');

/** "1:05". @param {number} seconds */
export const clock = (seconds) =>
  `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, '0')}`;

/** @param {number} seconds */
export const aboutMinutes = (seconds) =>
  t('about {minutes, plural, one {# minute} other {# minutes}}', {
    minutes: Math.max(1, Math.round(seconds / 60)),
  });

/** With no mode, the world's first. @param {Game} game */
export const sceneOf = ({ world, mode }) =>
  build.scenes.find((scene) => scene.world === world && (!mode || scene.mode === mode));

/** "Arcade". @param {Game} game */
export const gameName = (game) => sceneOf(game)?.title ?? `${game.world}`;

/** "Ring, Catch". @param {Game[]} games */
export const namesOfGames = (games) =>
  intl(Intl.ListFormat, locale, 'unit').format(new Set(games.map(gameName)));

/** "Arcade". Most modes are named as their scene is, and so need no message of their own. @param {string} mode */
export const modeName = (mode) => (t(mode) === mode ? t(capitalise(mode)) : capitalise(t(mode)));

/** "Breakout · Arcade". @param {Game} game */
export const gameTitle = ({ world, mode }) =>
  line(gameName({ world }), mode && modeName(`${mode}`));
