// What axe-core has against a page.

import axe from 'axe-core';

/** Findings of any weight, not only the serious ones. */
export async function accessFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  return violations.flatMap(({ id, impact, nodes }) =>
    nodes.map(({ html }) => `${impact}: ${id}: ${html.slice(0, 100)}`),
  );
}
