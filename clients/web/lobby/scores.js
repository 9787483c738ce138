// The lobby's high scores: one table for each mode, level set and number of players.

import { byId, fill, labelled, make, setText, show, span } from '../base/elements.js';
import { locale, t } from '../base/language.js';
import { askList } from '../base/server.js';
import { capitalise, figure, gameTitle, line } from '../base/words.js';
import { build } from '../core/core.js';

/**
 * @typedef {{replay: ?string, score: number, won: boolean, level: number, finished: string,
 *   kind?: string, players: {name: string, bot?: boolean}[]}} Result
 * @typedef {{world: string, mode: string, levels: string, players: number, ranked: boolean,
 *   options?: object, scores: Result[]}} Board
 */

const NAMES_SHOWN = 3;
/** It needs no translation, and has the language's own commas and "and". */
const LIST = '{names}';
const BOARDS_LISTED = 12;

/** @param {Result} result */
function scoreRow({ replay, score, won, level, finished, kind = 'together', players }) {
  const all = Array.isArray(players) ? players : [];
  // A contest's score is that of its best person.
  const scorers = kind === 'together' ? all : all.filter((player) => !player?.bot).slice(0, 1);
  const names = scorers.map((player) => `${player?.name}`);
  const more = names.splice(NAMES_SHOWN).length;
  if (more) names.push(t('{more} more', { more }));
  const team = t(LIST, { names });

  const points = figure(Number(score));
  const day = new Date(finished).toLocaleDateString(locale, { dateStyle: 'medium' });
  const facts = make(
    'small',
    {},
    line(kind === 'together' && (won ? t('Won') : t('Level {level}', { level })), day),
  );
  const row = make('li', {}, make('div', {}, team, facts), span('score', points));
  if (replay) {
    const link = { className: 'button', href: `?replay=${encodeURIComponent(replay)}` };
    row.append(
      labelled(
        make('a', link, t('Replay')),
        t('Replay of the game that scored {points}', { points }),
      ),
    );
  }
  return row;
}

/** "seconds 60". An option's label is its name with a capital, as a rule. @param {string} name @param {unknown} value */
function optionWords(name, value) {
  const label = t(capitalise(name));
  return `${label === capitalise(name) ? name : label} ${t(`${value}`)}`;
}

export async function showScores() {
  const game = byId('score-game');
  const games = build.scenes.filter(({ scored }) => scored);
  fill('score-game', [undefined, ...games], (scene) => {
    if (!scene) return new Option(t('All games'), '');
    return new Option(
      gameTitle(scene),
      `&${new URLSearchParams({ world: scene.world, mode: scene.mode })}`,
    );
  });
  show('score-game', games.length > 1);
  game.onchange = showScores;
  const filter = game.value;
  /** @type {Board[] | undefined} */
  const boards = await askList(`scores?limit=5&boards=${BOARDS_LISTED}${filter}`, 'boards');
  if (!boards || filter !== game.value) return;
  boards.sort((a, b) => Number(b.ranked) - Number(a.ranked));
  const titles = boards.map((board) =>
    [
      gameTitle(board),
      board.levels,
      ...Object.entries(board.options ?? {}).map(
        ([name, value]) => value && optionWords(name, value),
      ),
      t('{players, plural, one {# player} other {# players}}', { players: board.players }),
      !board.ranked && t('with bots or a chosen seed'),
    ]
      .filter(Boolean)
      .join(' · '),
  );

  const choice = byId('score-table');
  const chosen = choice.value;
  fill('score-table', titles, (title) => new Option(title, title, false, title === chosen));
  const showChosen = () => {
    const scores = boards[titles.indexOf(choice.value)]?.scores;
    fill('scores', Array.isArray(scores) ? scores.filter(Boolean) : [], scoreRow);
  };
  choice.onchange = showChosen;
  showChosen();
  show('score-table', boards.length);
  setText(
    'scores-note',
    boards.length ? '' : t('Finish a game, and it shows here with its replay.'),
  );
}
