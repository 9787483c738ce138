// Tests wait for a condition, never for a length of time.

import { setTimeout as sleep } from 'node:timers/promises';

/** Long enough for a loaded machine; only a failing test ever waits it out. */
export const PATIENCE_MS = 30_000;

/**
 * Polls `condition`, which may be async, and resolves to its first truthy value.
 * `what` ends the sentence "Timed out waiting for ..."; as a function it is asked only on failure.
 */
export async function waitFor(
  condition,
  what = String(condition),
  { timeoutMs = PATIENCE_MS, intervalMs = 10 } = {},
) {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    const value = await condition();
    if (value) return value;
    if (performance.now() > deadline) {
      throw new Error(`Timed out waiting for ${typeof what === 'function' ? what() : what}`);
    }
    await sleep(intervalMs);
  }
}
