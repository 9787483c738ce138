// The lobby's high scores: one table for each mode, level set and number of players.

import { byId, count, fill, make, setText, show, span } from '../base/elements.js';
import { askList } from '../base/server.js';
import { gameTitle } from './room-form.js';

/**
 * @typedef {{replay: ?string, score: number, won: boolean, level: number, finished: string,
 *   players: {name: string}[]}} Result
 * @typedef {{world: string, mode: string, levels: string, players: number, ranked: boolean,
 *   scores: Result[]}} Board
 */

const NAMES_SHOWN = 3;

/** @param {Result} result */
function scoreRow({ replay, score, won, level, finished, players }) {
  const names = (Array.isArray(players) ? players : []).map((player) => `${player?.name}`);
  const team = names
    .slice(0, NAMES_SHOWN)
    .flatMap((name, at) => [at ? ', ' : '', make('bdi', {}, name)]);
  if (names.length > NAMES_SHOWN) team.push(` and ${names.length - NAMES_SHOWN} more`);

  const points = Number(score).toLocaleString('en');
  const day = new Date(finished).toLocaleDateString('en', { dateStyle: 'medium' });
  const facts = make('small', {}, `${won ? 'Won' : `Level ${level}`} · ${day}`);
  const row = make('li', {}, make('div', {}, ...team, facts), span('score', points));
  if (replay) {
    const link = { className: 'button', href: `?replay=${encodeURIComponent(replay)}` };
    row.append(make('a', link, 'Replay', span('unseen', ` of the game that scored ${points}`)));
  }
  return row;
}

/** @param {import('../core/core.js').Scene[]} scenes */
export async function showScores(scenes) {
  /** @type {Board[] | undefined} */
  const boards = await askList('scores?limit=5', 'boards');
  if (!boards) return;
  boards.sort((a, b) => Number(b.ranked) - Number(a.ranked));
  const titles = boards.map((board) =>
    [
      gameTitle(scenes, board),
      board.levels,
      count(board.players, 'player'),
      !board.ranked && 'with bots or a chosen seed',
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
  setText('scores-news', boards.length ? '' : 'Finish a game, and it shows here with its replay.');
}
