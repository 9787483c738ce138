import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { temporaryFolder } from '../../support/folders.js';
import { startServer } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';
import { churn, ENDING_NAMES } from './churn.js';

/** For the connection that asks for the metrics, and for files that SQLite opens late. */
const SPARE_DESCRIPTORS = 4;

function residentKib({ process: { pid } }) {
  return Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmRSS:\s*(\d+)/)[1]);
}

async function assertEmpties(server) {
  let left;
  await waitFor(
    async () => {
      const metrics = await server.metrics();
      left = { connections: metrics.carom_connections, rooms: metrics.carom_rooms };
      return left.connections === 0 && left.rooms === 0;
    },
    () => `the server to empty: it has ${JSON.stringify(left)}`,
  );
}

/**
 * Churns a new server, and checks that it ends with no connections, rooms or extra descriptors,
 * and exits cleanly, which under the sanitizers means with no leak. Resolves to what the clients
 * counted, and to the server's resident memory at each second.
 */
export async function soak(binary, plan) {
  const silence = plan.silenceMs / 1000;
  const timeouts = ['--seat-grace', '--silence-timeout', '--join-timeout'];
  const args = ['--data', temporaryFolder(), ...timeouts.flatMap((flag) => [flag, silence])];
  const server = await startServer({ binary, args });
  const descriptors = () => readdirSync(`/proc/${server.process.pid}/fd`).length;
  const descriptorsAtStart = descriptors();

  const memoryKib = [];
  const sampler = setInterval(() => server.exit || memoryKib.push(residentKib(server)), 1000);
  const counts = await churn(server, plan).finally(() => clearInterval(sampler));

  assert.equal(server.exit, undefined, `The server died:\n${server.report()}`);
  for (const name of ['welcome', 'snapshot', ...ENDING_NAMES]) {
    assert.ok(counts[name] > 0, `No ${name} in ${JSON.stringify(counts)}`);
  }
  await assertEmpties(server);
  await waitFor(
    () => descriptors() <= descriptorsAtStart + SPARE_DESCRIPTORS,
    () => `${descriptors()} descriptors to come down to ${descriptorsAtStart}`,
  );
  await server.stop();
  return { counts, memoryKib: memoryKib.slice(0, plan.seconds) };
}
