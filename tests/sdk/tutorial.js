// Follows docs/adding-a-world.md.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/folders.js';
import { edit, must } from './installed.js';

export const PAGE = readFileSync(join(ROOT, 'docs/adding-a-world.md'), 'utf8');

export const blocksOf = (text) =>
  [...text.matchAll(/^```(\w+)\n([\s\S]*?)^```$/gm)].map(([, kind, code]) => ({ kind, code }));

/** The text of each numbered section. */
export const STEPS = PAGE.split(/^## /m).filter((section) => /^\d\. /.test(section));

function applyDiff(folder, diff) {
  for (const [, file, hunks] of diff.matchAll(/^--- (\S+)\n((?:(?!--- ).*\n)*)/gm)) {
    for (const hunk of hunks.split('@@\n')) {
      const without = (sign) => hunk.replace(sign, '').replace(/^./gm, '');
      edit(folder, file, without(/^\+.*\n/gm), without(/^-.*\n/gm));
    }
  }
}

export async function follow(folder, step) {
  for (const { kind, code } of blocksOf(step)) {
    if (kind === 'diff') applyDiff(folder, code);
    else await must(folder, 'sh', '-c', code);
  }
}
