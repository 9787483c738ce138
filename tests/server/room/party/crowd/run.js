import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { built } from '../../../../support/folders.js';
import { startServer } from '../../../../support/server.js';

/** Runs the crowd against a server of its own, and gives what it measured by stage. */
export async function runCrowd({ spectators, seconds }) {
  const server = await startServer();
  try {
    const args = [server.port, server.process.pid, spectators, seconds].map(String);
    const { stdout } = await promisify(execFile)(built('crowd'), args, { timeout: 110_000 });
    const stages = stdout.trim().split('\n');
    return Object.fromEntries(stages.map((line) => JSON.parse(line)).map((s) => [s.stage, s]));
  } finally {
    await server.stop();
  }
}
