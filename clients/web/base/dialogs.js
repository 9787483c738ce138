// The ways in which the page tells or asks something.

import { button, byId, setText, show } from './elements.js';
import { N_, t } from './language.js';

const TOAST_MS = 10_000;
let toastTimer = 0;

/** Shows a sentence for a while, counted from when it can be seen. @param {string} sentence */
export function tell(sentence) {
  setText('toast', sentence);
  // A second refusal has the words of the first, and must still be seen to be new.
  byId('toast').animate({ opacity: [0, 1] }, 300);
  clearTimeout(toastTimer);
  const start = () => {
    toastTimer = setTimeout(() => setText('toast', ''), TOAST_MS);
  };
  if (document.hidden) document.addEventListener('visibilitychange', start, { once: true });
  else start();
}

/** @typedef {[label: string, act: () => unknown]} WayOn the label is in English */

/** @type {WayOn} */
export const RELOAD = [N_('Try again'), () => location.reload()];

/**
 * Says what went wrong. There is always a way back to the lobby, and there may be two more.
 * @param {string} sentence @param {WayOn[]} ways
 */
export function showProblem(sentence, ...ways) {
  setText('problem-text', sentence);
  ['problem-action', 'problem-other'].forEach((id, at) => {
    show(id, ways[at]);
    setText(id, t(ways[at]?.[0] ?? ''));
    byId(id).onclick = ways[at]?.[1];
  });
  if (!byId('problem').open) byId('problem').showModal();
}

/** For a fault that the page cannot go on from. @param {unknown} error */
export function giveUp(error) {
  showProblem(t('The page has run into trouble. Loading it again should help.'), RELOAD);
  throw error;
}

/** Resolves to the value of the button that closed it. @param {string} id @returns {Promise<string>} */
export function showDialog(id) {
  const dialog = byId(id);
  dialog.returnValue = '';
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => dialog.open || resolve(dialog.returnValue);
  });
}

/**
 * Resolves to undefined if the answer is no, and else to what was typed in the field, if any.
 * @param {{title: string, text?: string, agree: string, decline?: string, label?: string,
 *   value?: string, maxLength?: number, required?: boolean}} question
 */
export async function askUser({ title, text = '', agree, decline = t('Cancel'), label, ...field }) {
  setText('question-title', title);
  setText('question-text', text);
  setText('answer-label', label ?? '');
  setText('agree', agree);
  setText('decline', decline);
  show('decline', decline);
  show('answer-field', label);
  const answer = Object.assign(
    byId('answer'),
    { value: '', maxLength: 512, required: false },
    field,
  );
  // Unless it has a length of its own, the answer is a name.
  answer.dataset.characters = field.maxLength ? '' : byId('name').dataset.characters;
  answer.setAttribute('autocapitalize', field.maxLength ? 'none' : 'words');
  const closed = showDialog('question');
  if (label) answer.select();
  else byId('decline').focus();
  if (await closed) return answer.value;
}

/** With no lobby behind it the problem is all that there is, and it may end by itself. */
const keepProblem = (/** @type {KeyboardEvent} */ event) => {
  const isAlone = byId('problem').open && !document.querySelector('dialog[open]:not(#problem)');
  if (event.key === 'Escape' && isAlone && byId('lobby').hidden) event.preventDefault();
};

export function prepareDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) {
    if (dialog.id === 'problem' || dialog.querySelector('.close')) continue;
    const close = button('×', () => dialog.close(), t('Close'));
    close.className = 'close icon';
    dialog.append(close);
  }
  addEventListener('keydown', keepProblem);
  // A phone's Back dismisses it too, which would leave nothing to do.
  byId('problem').oncancel = () => {
    if (byId('lobby').hidden) location.assign('./');
  };
}
