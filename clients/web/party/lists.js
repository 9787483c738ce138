// Lists of guests that fit a screen which nobody scrolls.

import { byId, fill, make, nameTag, span } from '../base/elements.js';
import { t } from '../base/language.js';
import { build } from '../core/core.js';
import { cssColour } from '../core/painter.js';
import { standingRow } from '../game/scoreboard.js';
import { teamShape } from '../game/teams.js';

const PAGE_MS = 4500;

/** Fewer names are set larger. @param {HTMLElement} list @param {number} size in rem */
const setSize = (list, size) => list.style.setProperty('--size', `max(var(--small), ${size}rem)`);

/** Hides the last chips until the rest fit, and says how many there are besides. @param {HTMLElement} list */
function trimChips(list) {
  const chips = /** @type {HTMLElement[]} */ ([...list.children]);
  const more = chips.pop();
  if (!more) return;
  for (const chip of chips) chip.hidden = false;
  const fits = (/** @type {HTMLElement} */ { offsetTop, offsetHeight }) =>
    offsetTop + offsetHeight <= list.offsetTop + list.clientHeight + 1;
  let shown = chips.filter(fits).length;
  for (;;) {
    const others = Number(list.dataset.total) - shown;
    for (const chip of chips.slice(shown)) chip.hidden = true;
    Object.assign(more, {
      hidden: others <= 0,
      textContent: t('and {more} more', { more: others }),
    });
    if (more.hidden || !shown || fits(more)) return;
    shown--;
  }
}

const resizes = new ResizeObserver((changes) => {
  requestAnimationFrame(() => {
    for (const { target } of changes) trimChips(/** @type {HTMLElement} */ (target));
  });
});

/** Those who have had their entrance. @type {Set<number>} */
const arrived = new Set();

/**
 * @param {string} id
 * @param {{guest: number, name: string, colour?: number, team?: number, away?: boolean}[]} chips
 * @param {number} total of which these may be a part
 */
export function showChips(id, chips, total) {
  const list = byId(id);
  list.dataset.total = `${total}`;
  fill(id, total ? [...chips, undefined] : [], (chip) => {
    if (!chip) return make('li', { className: 'more' });
    const item = make('li', { className: chip.away ? 'away' : '' }, nameTag(chip.name));
    if (chip.team !== undefined && build.teams[chip.team]) item.prepend(teamShape(chip.team));
    if (chip.away) item.append(span('tag', t('away')));
    item.classList.toggle('new', !arrived.has(chip.guest));
    arrived.add(chip.guest);
    if (chip.colour) item.style.setProperty('--colour', cssColour(chip.colour));
    return item;
  });
  setSize(list, chips.length <= 12 ? 1.7 : chips.length <= 36 ? 1.15 : 0);
  resizes.observe(list);
  trimChips(list);
}

/** @type {Record<string, number>} */
const turners = {};

/**
 * On a wide screen the rows flow into columns, and those that do not fit come page by page.
 * @param {string} id @param {import('../core/core.js').Row[]} rows
 */
export function showPages(id, rows) {
  if (!fill(id, rows, standingRow)) return;
  const list = byId(id);
  setSize(list, rows.length <= 6 ? 1.4 : rows.length <= 12 ? 1.15 : 0.92);
  list.scrollLeft = 0;
  clearInterval(turners[id]);
  turners[id] = setInterval(() => {
    if (list.matches(':focus, :active')) return;
    const { columnGap, direction } = getComputedStyle(list);
    const end = Math.abs(list.scrollLeft) + list.clientWidth;
    const next = end < list.scrollWidth - 2 ? end + (Number.parseFloat(columnGap) || 0) : 0;
    list.scrollLeft = direction === 'rtl' ? -next : next;
  }, PAGE_MS);
}
