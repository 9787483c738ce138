// Finds what a screenshot would show as clipped or overlapping.

/** Runs in the page. */
function findFaults() {
  const SLACK = 1;
  const root =
    document.querySelector('dialog[open]') ?? document.querySelector('main:not([hidden])');
  const describe = (element) => element.outerHTML.slice(0, 70);
  const hasText = (element) =>
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());

  // A long name ends in an ellipsis on purpose. Any other text counts at its full extent.
  function extent(element) {
    if (element.matches('button,a,canvas,svg,input,select,.name,#title,figcaption')) {
      return element.getBoundingClientRect();
    }
    const range = document.createRange();
    range.selectNodeContents(element);
    const [{ left, right }, { top, bottom }] = [range, element].map((each) =>
      each.getBoundingClientRect(),
    );
    return { left, right, top, bottom };
  }

  const items = [...root.querySelectorAll('*')]
    .filter((element) => element.matches('button,a,canvas,svg,input,select') || hasText(element))
    .filter((element) => element.checkVisibility() && !element.closest('.unseen'))
    .map((element) => ({ element, box: extent(element) }));
  const bottom = root.id === 'lobby' ? Infinity : innerHeight;
  const floats = (element) => element.closest('#overlay,#notice,#hint');

  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push('The page scrolls sideways');
  for (const [at, { element, box }] of items.entries()) {
    const beyond = Math.max(-box.left, box.right - innerWidth, box.bottom - bottom);
    if (Math.max(beyond, -box.top - scrollY) > SLACK)
      faults.push(`Off screen: ${describe(element)}`);
    if (element.matches('button,a') && element.scrollWidth > element.clientWidth + SLACK) {
      faults.push(`Too narrow: ${describe(element)}`);
    }
    for (const other of items.slice(0, at)) {
      if (other.element.contains(element)) continue;
      if (other.element.id === 'board' && floats(element)) continue;
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      if (Math.min(across, down) > SLACK) {
        faults.push(`Overlap: ${describe(element)} and ${describe(other.element)}`);
      }
    }
  }
  return faults;
}

export const layoutFaults = (page) => page.evaluate(findFaults);

export const SIZES = [
  { width: 390, height: 844 },
  { width: 844, height: 390 },
  { width: 1920, height: 1080 },
];

/** The faults at each size. With SCREENSHOTS set to a folder, a picture of each goes there. */
export async function faultsAtEverySize(page, title) {
  const faults = [];
  const before = page.viewportSize();
  for (const size of SIZES) {
    const name = `${title}-${size.width}x${size.height}`;
    await page.setViewportSize(size);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    faults.push(...(await layoutFaults(page)).map((fault) => `${name}: ${fault}`));
    if (process.env.SCREENSHOTS) {
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
    }
  }
  await page.setViewportSize(before);
  return faults;
}
