// Why a room could not be opened, and the ways on.

import { showProblem } from '../base/dialogs.js';
import { byId } from '../base/elements.js';
import { N_, t } from '../base/language.js';

/**
 * @param {import('../game/connection.js').Connection} connection
 * @param {import('../base/rooms.js').Enter} enter
 * @param {string} code @param {string} problem
 */
export function explainRefusal(connection, enter, code, problem) {
  const { room, watch, visit } = connection;
  const form = byId(visit.options?.hosted ? 'new-party' : 'new-room');
  /** @param {string} label @returns {import('../base/dialogs.js').WayOn[]} */
  const backToForm = (label) =>
    form.querySelector('form')?.onsubmit ? [[label, () => form.showModal()]] : [];
  connection.forget();
  history.replaceState(null, '', './');
  if (code !== 'room_exists' && code !== 'wrong_world')
    return showProblem(problem, ...backToForm(N_('Change it')));
  showProblem(
    t('There is a room called “{room}” already.', { room }),
    [N_('Join it'), () => enter(room, watch, {})],
    ...(visit.fresh ? backToForm(N_('Choose another name')) : []),
  );
}
