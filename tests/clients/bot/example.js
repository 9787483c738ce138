// The example bot, run as its first lines say.

import { join } from 'node:path';
import { ROOT } from '../../support/folders.js';
import { startProcess } from '../../support/process.js';

export const EXAMPLE = join(ROOT, 'clients/bot/example.js');

export function startExample(t, link, nodeFlags = []) {
  const env = { NODE_PATH: join(ROOT, 'tests/node_modules') };
  const bot = startProcess(process.execPath, [...nodeFlags, EXAMPLE, link], { env });
  t.after(() => bot.kill());
  return bot;
}
