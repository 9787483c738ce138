// play.js [ROUND_TRIP_MS LOSS_PERCENT SECONDS]: four carom-bot players on a link that drops real
// packets, between two network namespaces of their own. It needs root.

import assert from 'node:assert/strict';
import { built } from '../../support/folders.js';
import { runProcess, startProcess } from '../../support/process.js';
import { waitFor } from '../../support/wait.js';

const [roundTripMs = 80, lossPercent = 2, seconds = 100] = process.argv.slice(2).map(Number);
const [SERVER, CLIENT] = ['s', 'c'].map((side) => `carom${side}${process.pid}`);
const ADDRESSES = { [SERVER]: '192.0.2.1', [CLIENT]: '192.0.2.2' };
const READ_METRICS = `fetch('http://127.0.0.1:8080/metrics')
  .then((answer) => answer.text()).then(console.log)`;

const inside = (space, ...command) => ['netns', 'exec', space, ...command];

async function ip(...words) {
  const { code, stdout, stderr } = await runProcess('ip', words);
  assert.equal(code, 0, `ip ${words.join(' ')}: ${stderr}`);
  return stdout;
}

/** Each namespace gets the device of its own name, and no other way out. */
async function plugIn(space) {
  await ip('netns', 'add', space);
  await ip('link', 'set', space, 'netns', space);
  await ip('-n', space, 'address', 'add', `${ADDRESSES[space]}/30`, 'dev', space);
  for (const device of [space, 'lo']) await ip('-n', space, 'link', 'set', device, 'up');
}

function report({ players, drops }, metrics) {
  const count = (name) => Number(metrics.match(new RegExp(`^carom_${name}_total (.*)`, 'm'))?.[1]);
  const [inputs, late, forgiven] = ['inputs', 'late_inputs', 'forgiven_inputs'].map(count);
  // A server that does not forgive has no such counter.
  const share = (part) => `${part} (${((100 * part) / inputs).toFixed(1)}%)`;
  console.log(`${roundTripMs} ms, ${lossPercent}% lost each way, ${seconds} s`);
  console.log(
    `inputs ${inputs}, late ${share(late)}, not forgiven ${share(late - (forgiven || 0))}`,
  );
  console.log(`gaps between snapshots ${JSON.stringify(players.gap_ms)}, dropped links ${drops}`);
}

const started = [];
function start(program, args) {
  started.push(startProcess(program, args));
  return started.at(-1);
}

try {
  const link = [SERVER, CLIENT, roundTripMs / 2, lossPercent, seconds + 60];
  const wire = start(built('lossy-wire'), link);
  await waitFor(() => wire.output.length > 0, wire.report);
  for (const space of [SERVER, CLIENT]) await plugIn(space);
  start('ip', inside(SERVER, built('carom'), '--host', '0.0.0.0', '--data', 'none'));
  const readMetrics = () => ip(...inside(SERVER, process.execPath, '-e', READ_METRICS));
  await waitFor(() => readMetrics().catch(() => false), 'the server', { intervalMs: 200 });

  const flags = ['--players', 4, '--seconds', seconds, '--json'];
  const bot = start(
    'ip',
    inside(CLIENT, built('carom-bot'), `${ADDRESSES[SERVER]}:8080`, ...flags),
  );
  await waitFor(() => bot.output.length > 0, bot.report, { timeoutMs: 1000 * (seconds + 30) });
  report(JSON.parse(bot.output[0]), await readMetrics());
} finally {
  for (const program of started.reverse()) await program.kill('SIGTERM');
  for (const space of [SERVER, CLIENT]) await runProcess('ip', ['netns', 'delete', space]);
}
