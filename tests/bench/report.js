// The rounds as Markdown tables: medians, with the least and the most in brackets.

import { SERVERS } from './servers.js';
import { TARGETS } from './targets.js';
import { WORKS } from './works.js';

/** Undefined if no round has the figure. */
export function spread(rounds, read) {
  const values = rounds.map(read).filter(Number.isFinite);
  if (values.length === 0) return undefined;
  values.sort((a, b) => a - b);
  const middle = (values.length - 1) / 2;
  const median = (values[Math.floor(middle)] + values[Math.ceil(middle)]) / 2;
  return { median, least: values[0], most: values.at(-1) };
}

export const brief = (value) => String(Number(value.toPrecision(3)));

function withRange({ median, least, most }) {
  const range = brief(least) === brief(most) ? '' : ` (${brief(least)} to ${brief(most)})`;
  return brief(median) + range;
}

function table(header, rows) {
  return [header, header.map(() => '---'), ...rows]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n');
}

const COLUMNS = {
  cpuPercent: '% of a core',
  deliveredPercent: 'Delivered %',
  playerRate: 'Messages a second to a player',
  inputRate: 'Inputs a second from a player',
  wakePercent: 'Sends that wake the generator, %',
  bytes: 'Bytes a tick',
  gapP99Ms: 'p99 gap, ms',
  idleMib: 'Idle MiB',
  inPlayPercent: 'In play %',
};

export function runsTable(rounds) {
  const rows = [];
  for (const run of Object.keys(rounds[0]).sort()) {
    const [work, server] = run.split('/');
    const of = (name) => spread(rounds, (round) => round[run][name]);
    if (!of('microseconds')) continue;
    const medians = Object.keys(COLUMNS).map((name) => (of(name) ? brief(of(name).median) : ''));
    const label = WORKS[work].title.replace(/:.*/, '');
    rows.push([label, SERVERS[server].title, withRange(of('microseconds')), ...medians]);
  }
  return table(['Work', 'Server', 'CPU µs a snapshot', ...Object.values(COLUMNS)], rows);
}

function verdict({ met, everyRound }, { median, least, most }) {
  if (met(median) === undefined) return '';
  return (everyRound ? met(least) && met(most) : met(median)) ? 'met' : '**missed**';
}

export function targetsTable(rounds) {
  const rows = TARGETS.flatMap((target) => {
    const values = spread(rounds, target.value);
    return values ? [[target.title, withRange(values), target.goal, verdict(target, values)]] : [];
  });
  return table(['Figure', 'Measured', 'Target', ''], rows);
}
