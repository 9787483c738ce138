// `make bench`. docs/performance.md has the method.

import { writeFileSync } from 'node:fs';
import { cpus, release } from 'node:os';
import { parseArgs } from 'node:util';
import { built } from '../support/folders.js';
import { chart } from './chart.js';
import { brief, runsTable, targetsTable } from './report.js';
import { WORKS } from './works.js';

const RUNS = Object.entries(WORKS).flatMap(([work, { servers }]) =>
  servers.map((server) => `${work}/${server}`),
);

const USAGE = `usage: make bench BENCH="[--rounds N] [--seconds N] [WORK | WORK/SERVER]..."

  --rounds N   how often everything is run (5)
  --seconds N  how long each run is measured for (4)

${Object.entries(WORKS)
  .map(([work, { title, servers }]) => `  ${work.padEnd(11)}${title} (${servers.join(', ')})`)
  .join('\n')}

BENCH_CORES=0,1 names the server's core and the load generator's.
BENCH_BASELINE=PATH also measures that build of carom, as the server "baseline".`;

function wrongCall(problem) {
  console.error(`${problem}\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const options = {
    rounds: { type: 'string', default: '5' },
    seconds: { type: 'string', default: '4' },
    help: { type: 'boolean' },
  };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    return wrongCall(error.message);
  }
}

const { values: flags, positionals: names } = readArguments();
if (flags.help) {
  console.log(USAGE);
  process.exit(0);
}
if (!(flags.rounds >= 1 && flags.seconds > 0)) wrongCall('--rounds and --seconds take numbers');
const covers = (name, run) => run === name || run.startsWith(`${name}/`);
for (const name of names) {
  if (!RUNS.some((run) => covers(name, run))) wrongCall(`There is no work called ${name}`);
}
const chosen = RUNS.filter((run) => names.length === 0 || names.some((name) => covers(name, run)));

const rounds = [];
while (rounds.length < flags.rounds) {
  const round = {};
  // Every other round goes backwards, so that a machine that drifts favours no server.
  for (const run of rounds.length % 2 === 0 ? chosen : [...chosen].reverse()) {
    const [work, server] = run.split('/');
    round[run] = await WORKS[work].run(server, { 'measure-ms': Math.round(1000 * flags.seconds) });
    console.error(
      `  round ${rounds.length + 1}: ${run}, ${brief(round[run].cpuPercent)}% of a core`,
    );
  }
  rounds.push(round);
  writeFileSync(built('bench/rounds.json'), JSON.stringify(rounds, undefined, 1));
}

console.log(`\n${cpus().length} × ${cpus()[0].model}, Linux ${release()}, ${rounds.length} rounds`);
console.log(`\n${runsTable(rounds)}\n\n${targetsTable(rounds)}\n`);
writeFileSync(built('bench/cpu.svg'), chart(rounds));
console.log(
  `Every figure is in ${built('bench/rounds.json')}, and the chart in cpu.svg beside it.`,
);
