// Lists of players and of teams, with their scores.

import { byId, fill, make, nameTag, span } from '../base/elements.js';
import { figure } from '../base/words.js';
import { ROW_KINDS } from '../core/core.js';
import { showTeams, swatch } from './teams.js';

/** @import {Frame, Row} from '../core/core.js' */

const PHONE_ROWS = 4;
const ROWS_IN_A_COLUMN = 16;

/** @param {Row} row */
export const isYou = ({ kind }) => ROW_KINDS[kind] === 'you';

/** @param {Row & {minor?: boolean}} row */
export function standingRow({ kind, name, tag, colour, place, score, gain, team, fans, minor }) {
  const className = [ROW_KINDS[kind], place === 1 && score && 'first', minor && 'minor']
    .filter(Boolean)
    .join(' ');
  const row = make('li', { className });
  if (place) row.append(span('place', `${place}`));
  if (colour) row.append(swatch(colour, team));
  row.append(nameTag(name), span('tag', tag), span('score', score < 0 ? '' : figure(score)));
  if (gain >= 0) row.append(span('gain', `+${figure(gain)}`));
  if (fans >= 0) row.append(span('fans', `♥ ${figure(fans)}`));
  return row;
}

/** @param {Frame} frame */
export function showScoreboard(frame) {
  const leaders = PHONE_ROWS - Number(frame.standings.findIndex(isYou) >= PHONE_ROWS);
  const rows = frame.standings.map((row, at) => ({ ...row, minor: at >= leaders && !isYou(row) }));
  showTeams('teams', frame.teams);
  if (!fill('standings', rows, standingRow)) return;
  byId('table').classList.toggle('crowded', rows.length > ROWS_IN_A_COLUMN);
  byId('standings').style.setProperty('--rows', `${Math.ceil(rows.length / 2)}`);
}
