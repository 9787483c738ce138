// Finds what a screenshot would show as clipped, overlapping, or too small to hit or to read.

/** Runs in the page. */
function findFaults({ isHall, within }) {
  const SLACK = 1;
  const TARGET = 44;
  const CONTROLS = 'button,a,input,select,summary';
  const root =
    [...document.querySelectorAll('dialog[open]')].pop() ?? document.querySelector(within);
  const describe = (element) => element.outerHTML.slice(0, 70);
  const hasText = (element) =>
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const hasEllipsis = (element) => getComputedStyle(element).textOverflow === 'ellipsis';

  // A long name ends in an ellipsis on purpose. Any other text counts at its full extent.
  function extent(element) {
    const own = element.getBoundingClientRect();
    const { left, right, top, bottom } = own;
    if (element.matches(`${CONTROLS},canvas,svg`) || hasEllipsis(element)) {
      return { left, right, top, bottom };
    }
    const range = document.createRange();
    range.selectNodeContents(element);
    const text = range.getBoundingClientRect();
    return { left: text.left, right: text.right, top, bottom };
  }

  /** The part of it that shows, and whether the rest cannot be scrolled to. */
  function visiblePart(element) {
    const box = extent(element);
    let isCut = false;
    for (let parent = element; parent !== root; ) {
      parent = parent.parentElement;
      const { overflowX, overflowY } = getComputedStyle(parent);
      const frame = parent.getBoundingClientRect();
      for (const [overflow, from, to] of [
        [overflowX, 'left', 'right'],
        [overflowY, 'top', 'bottom'],
      ]) {
        if (overflow === 'visible' || box[from] >= box[to]) continue;
        const beyond = Math.max(frame[from] - box[from], box[to] - frame[to]);
        // Nobody scrolls a projector, though its lists turn their pages.
        const scrolls = overflow === 'auto' && !(isHall && from === 'top');
        isCut ||= beyond > SLACK && !scrolls;
        box[from] = Math.max(box[from], frame[from]);
        box[to] = Math.min(box[to], frame[to]);
      }
    }
    return { element, box, isCut, shows: box.left < box.right && box.top < box.bottom };
  }

  function faultsOf({ element, box, isCut, shows }) {
    const bottom = root.id === 'lobby' ? Infinity : innerHeight;
    const beyond = Math.max(-box.left, box.right - innerWidth, box.bottom - bottom);
    const target = (
      element.matches('[type=checkbox]') ? element.parentElement : element
    ).getBoundingClientRect();
    const size = Number.parseFloat(getComputedStyle(element).fontSize);
    return [
      // The big screen's list leaves out whole rows that do not fit.
      isCut && (shows || !element.closest('#live-leaders')) && 'Clipped',
      shows && Math.max(beyond, -box.top - scrollY) > SLACK && 'Off screen',
      element.matches('button,a') &&
        element.scrollWidth > element.clientWidth + SLACK &&
        'Too narrow',
      element.matches(CONTROLS) &&
        Math.min(target.width, target.height) < TARGET - 0.1 &&
        'Too small to hit',
      isHall && hasText(element) && size < innerHeight / 40 && 'Too small to read',
    ].filter(Boolean);
  }

  /** What lies over the board, or stays while a form scrolls, does so on purpose. */
  function layerOf(element) {
    const isFloating = getComputedStyle(element.closest('#tools') ?? root).position === 'absolute';
    if (element.closest('#notices') || (element.closest('#tools') && isFloating)) return 'top';
    if (element.closest('.actions') && root.scrollHeight > root.clientHeight) return 'top';
    if (element.closest('#tiles')) return 'tiles';
    if (element.id === 'close') return 'close-up';
    return element.matches('#board,#grid-picture') ? 'ground' : '';
  }

  const items = [...root.querySelectorAll('*')]
    .filter((element) => element.matches(`${CONTROLS},canvas,svg`) || hasText(element))
    .filter(
      (element) =>
        element.checkVisibility({ visibilityProperty: true }) &&
        !element.closest('.unseen,#applause'),
    )
    .map(visiblePart);
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push('The page scrolls sideways');
  for (const [at, item] of items.entries()) {
    const { element, box } = item;
    faults.push(...faultsOf(item).map((fault) => `${fault}: ${describe(element)}`));
    for (const other of items.slice(0, at)) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      if (Math.min(across, down) <= SLACK || other.element.contains(element)) continue;
      if (layerOf(element) !== layerOf(other.element)) continue;
      faults.push(`Overlap: ${describe(element)} and ${describe(other.element)}`);
    }
  }
  return faults;
}

/** With `hall`, a wide screen must also be legible from afar, and need no scrolling. */
export async function layoutFaults(page, { hall = false, within = 'main:not([hidden])' } = {}) {
  await page.evaluate(async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    for (const animation of document.getAnimations()) {
      if (!animation.effect.target.closest('#applause')) animation.finish();
    }
  });
  const { width, height } = page.viewportSize();
  return page.evaluate(findFaults, { isHall: hall && width > height && height > 500, within });
}

export const sizes = (...names) =>
  names.map((name) => name.split('x').map(Number)).map(([width, height]) => ({ width, height }));

export const SIZES = sizes('320x568', '390x844', '844x340', '1024x768', '1920x1080');

/** The faults at each size. With SCREENSHOTS set to a folder, a picture of each goes there. */
export async function faultsAtEverySize(page, title, { at = SIZES, ...options } = {}) {
  const faults = [];
  const before = page.viewportSize();
  for (const size of at) {
    const name = `${title}-${size.width}x${size.height}`;
    await page.setViewportSize(size);
    faults.push(...(await layoutFaults(page, options)).map((fault) => `${name}: ${fault}`));
    if (process.env.SCREENSHOTS) {
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
    }
  }
  await page.setViewportSize(before);
  return faults;
}
