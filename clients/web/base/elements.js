// Finding, making and changing elements. Text only ever enters the page as text.

/** @type {(id: string) => HTMLElement & HTMLInputElement & HTMLDialogElement & HTMLAnchorElement} */
export const byId = (id) => /** @type {any} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} className @param {(Node | string)[]} children */
export const span = (className, ...children) => make('span', { className }, ...children);

/** Writing the same text again would have screen readers say it again. */
export function setText(/** @type {string} */ id, /** @type {string} */ text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {string} id @param {unknown} shown */
export function show(id, shown) {
  byId(id).toggleAttribute('hidden', !shown);
}

/** @type {Record<string, string>} */
const filledWith = {};

/**
 * Rebuilds a list if its data has changed. The focus stays on a link that is still there.
 * @template Data
 * @param {string} id
 * @param {Data[]} data
 * @param {(data: Data) => Node} build
 */
export function fill(id, data, build) {
  const key = JSON.stringify(data);
  if (filledWith[id] === key) return;
  filledWith[id] = key;
  const { href } = /** @type {HTMLAnchorElement} */ (document.activeElement);
  byId(id).replaceChildren(...data.map(build));
  [...byId(id).querySelectorAll('a')].find((link) => link.href === href)?.focus();
}

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`;

/**
 * Says what went wrong. There is always a way back to the lobby, and `act` is a second way on.
 * @param {string} sentence
 */
export function showProblem(sentence, label = 'Try again', act = () => location.reload()) {
  setText('problem-text', sentence);
  setText('problem-action', label);
  show('problem-action', label);
  byId('problem-action').onclick = act;
  if (!byId('problem').open) byId('problem').showModal();
}

/** For a fault that the page cannot go on from. @param {unknown} error */
export function giveUp(error) {
  showProblem('The page has run into trouble. Loading it again should help.', 'Reload');
  throw error;
}
