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
 * Rebuilds a list if its data has changed, and says whether it had. The focus stays on a link or
 * a button that is still there.
 * @template Data
 * @param {string} id
 * @param {Data[]} data
 * @param {(data: Data, index: number) => Node | string} build
 */
export function fill(id, data, build) {
  const key = JSON.stringify(data);
  if (filledWith[id] === key) return false;
  filledWith[id] = key;
  const list = byId(id);
  const controls = () => [...list.querySelectorAll('a'), ...list.querySelectorAll('button')];
  /** @param {Element} [control] */
  const words = (control) => control?.getAttribute('aria-label') ?? control?.textContent;
  const at = controls().indexOf(/** @type {any} */ (document.activeElement));
  const focused = words(controls()[at]);
  list.replaceChildren(...data.map(build));
  if (at >= 0)
    (controls().find((control) => words(control) === focused) ?? controls()[at])?.focus();
  return true;
}

/** @template {Element} Control @param {Control} control @param {string} label for screen readers */
export function labelled(control, label) {
  if (label) control.setAttribute('aria-label', label);
  return control;
}

/** @param {string} text @param {() => unknown} onclick */
export const button = (text, onclick, label = '') =>
  labelled(make('button', { type: 'button', onclick }, text), label);

/** A name, which may be written in either direction. @param {string} name */
export const nameTag = (name) => make('bdi', { className: 'name', title: name }, name);
