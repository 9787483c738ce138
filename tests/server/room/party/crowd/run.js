import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { built, temporaryFolder } from '../../../../support/folders.js';
import { startProcess } from '../../../../support/process.js';
import { startServer } from '../../../../support/server.js';
import { join } from '../../../../support/socket.js';
import { waitFor } from '../../../../support/wait.js';

/** Runs one of the crowd's scenarios, and yields what it measured in each stage. */
async function* stagesOf(server, scenario, count, seconds) {
  const args = [scenario, server.port, server.process.pid, count, seconds];
  const crowd = startProcess(built('crowd'), args);
  const patience = { timeoutMs: 110_000 };
  for (let next = 0; ; next++) {
    await waitFor(() => crowd.output[next] ?? crowd.exit, crowd.report, patience);
    if (next === crowd.output.length) break;
    yield JSON.parse(crowd.output[next]);
  }
  assert.equal(crowd.exit.code, 0, crowd.report());
}

/** Gives the stages by name. */
export async function runCheering({ spectators, seconds }) {
  const server = await startServer();
  try {
    const stages = {};
    for await (const stage of stagesOf(server, 'cheering', spectators, seconds))
      stages[stage.stage] = stage;
    return stages;
  } finally {
    await server.stop();
  }
}

/** A player in a room of their own. The function gives their longest gap since it was last asked. */
async function standBy(server) {
  const { socket } = await join(server.wsUrl('bystander'), { world: 'circles' });
  socket.removeAllListeners('message');
  let heard = performance.now();
  let longest = 0;
  socket.on('message', () => {
    longest = Math.max(longest, performance.now() - heard);
    heard = performance.now();
  });
  return () => {
    const gap = longest;
    longest = 0;
    return gap;
  };
}

const peakMiB = ({ pid }) =>
  Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

/** A party's whole life on a server with a data folder, beside a bystander. */
export async function runLife({ guests, seconds }) {
  const args = ['--data', temporaryFolder()];
  const server = await startServer({ args });
  try {
    const takeGap = await standBy(server);
    const stages = [];
    let csv;
    for await (const stage of stagesOf(server, 'life', guests, seconds)) {
      if (stage.stage === 'podium')
        csv = await (await fetch(`${server.url}/api/parties/${stage.resultsId}.csv`)).text();
      stages.push({ ...stage, bystanderGapMs: takeGap(), peakMiB: peakMiB(server.process) });
    }
    return { stages, csv };
  } finally {
    await server.stop();
  }
}
