// A real Redis, three servers, and a real HAProxy on the configuration that is shipped.

import { join as joinPath } from 'node:path';
import { ROOT } from '../../support/folders.js';
import { freePort } from '../../support/ports.js';
import { startProcess } from '../../support/process.js';
import { startRedis } from '../../support/redis.js';
import { startServer } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';

export const getJson = async (url) => (await fetch(url)).json();

async function startHaproxy(nodes) {
  const port = await freePort();
  const env = { HAPROXY_BIND: `127.0.0.1:${port}`, HAPROXY_MAXCONN: '450' };
  for (const [index, node] of nodes.entries()) {
    env[`HAPROXY_SERVER_${index + 1}`] = `127.0.0.1:${node.port}`;
  }
  const program = startProcess('haproxy', ['-db', '-f', joinPath(ROOT, 'docker/haproxy.cfg')], {
    env,
  });
  const url = `http://127.0.0.1:${port}`;
  const answers = async () => (await fetch(`${url}/healthz`).catch(() => ({}))).ok;
  await waitFor(answers, () => `HAProxy to answer:\n${program.report()}`);
  return Object.assign(program, { url, wsUrl: (room) => `ws://127.0.0.1:${port}/ws/${room}` });
}

/** Everything is stopped when the test `t` ends, and a server that then ends badly fails it. */
export async function startCluster(t, { args = [], redis: redisOptions, binary } = {}) {
  const redis = await startRedis(redisOptions);
  const flags = ['--redis', redis.url, '--trusted-proxy', '127.0.0.1', ...args];
  const start = (more = []) => startServer({ args: [...flags, ...more], binary });
  const nodes = await Promise.all([start(), start(), start()]);
  const haproxy = await startHaproxy(nodes);
  const visitors = [];
  t.after(async () => {
    for (const visitor of visitors) visitor.stop();
    await haproxy.kill();
    for (const node of nodes) node.process.kill('SIGCONT');
    await Promise.all(nodes.map((node) => node.stop())).finally(() => redis.stop());
  });

  const cluster = {
    redis,
    nodes,
    haproxy,
    visitors,
    /** Puts a new process in the place of one that has ended. */
    async replace(node, more = []) {
      nodes[nodes.indexOf(node)] = await start(['--port', node.port, ...more]);
    },
    lease: async (room) => {
      const reply = await redis.command('HMGET', `carom:lease:${room}`, 'owner', 'fence');
      const [owner, fence] = reply.split('\n');
      return { fence: Number(fence), node: nodes.find((node) => idOf(node) === owner) };
    },
    /** The process that owns a room, and then the others. */
    async ownerFirst(room) {
      const { node: owner } = await cluster.lease(room);
      return [owner, ...nodes.filter((node) => node !== owner)];
    },
  };
  await waitFor(async () => (await redis.command('EXISTS', 'carom:grace')) === '0');
  return cluster;
}

export function idOf(node) {
  return node.logs.join('\n').match(/joined the cluster as process (\w+)/)?.[1];
}

/** Resolves once every process lists exactly these rooms. */
export function waitForLobby(cluster, names) {
  const wanted = [...names].sort().join();
  let seen;
  const whole = async () => {
    const pages = await Promise.all(
      cluster.nodes.map((node) => getJson(`${node.url}/api/rooms?limit=500`)),
    );
    seen = pages.map(({ rooms }) => rooms.map(({ room }) => room).sort());
    return seen.every((listed) => listed.join() === wanted);
  };
  return waitFor(whole, () => `the lobby to be whole: ${JSON.stringify(seen)}`, {
    intervalMs: 100,
  });
}
