// The last release's programs, which build.mk builds from the repository's history.

import { existsSync } from 'node:fs';
import { built } from '../support/folders.js';
import { startProcess } from '../support/process.js';

export const RELEASED_SERVER = built('released/build/carom');
export const RELEASED_EXAMPLE = built('released/clients/bot/example.js');

/** The options of a test that needs them. */
export const NEEDS_RELEASE = {
  skip: !existsSync(RELEASED_SERVER) && 'the release cannot be built without the git history',
};

/** `finish` stops it, and resolves to its report and its exit `code`. */
export function startReleasedBot(t, ...args) {
  const bot = startProcess(built('released/build/carom-bot'), [...args, '--json']);
  t.after(() => bot.kill());
  return Object.assign(bot, {
    async finish() {
      const { code } = await bot.kill('SIGINT');
      return { code, ...JSON.parse(bot.output[0] ?? '{}') };
    },
  });
}
