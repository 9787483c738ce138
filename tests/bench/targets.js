// What Carom aims for. A target's value comes from one round, so a ratio never spans two.

import { CONTESTS } from './works.js';

const atMost = (limit) => ({ goal: `≤ ${limit}`, met: (value) => value <= limit });
const under = (limit) => ({ goal: `< ${limit}`, met: (value) => value < limit });
const atLeast = (limit) => ({ goal: `≥ ${limit}`, met: (value) => value >= limit });
const reported = { goal: '', met: () => undefined };
/** For promises that must hold in every round, and not just in the median one. */
const always = (bound) => ({ ...bound, goal: `always ${bound.goal}`, everyRound: true });

/** `figure('a/carom', 'bytes')` reads a round. It gives NaN if that run was not chosen. */
const figure = (run, name) => (round) => round[run]?.[name] ?? Number.NaN;
const ratio = (run, other, name) => (round) =>
  figure(run, name)(round) / figure(other, name)(round);
const cost = (run, other) => ratio(run, other, 'microseconds');
const crowd = (name) => figure('crowd/every', name);

const FAULTS = 'ticks missed or clients lost';

function partyTargets(contest) {
  const run = `party/${contest}`;
  return [
    ['× the floor', cost(run, 'party/floor'), atMost(0.75)],
    ['× Bun', cost(run, 'party/bun'), atMost(0.65)],
    ['× the floor with three ticks a message', cost(run, 'party/batched'), reported],
    [FAULTS, figure(run, 'faults'), always(atMost(0))],
    ['ticks a second', figure(run, 'ticksPerSecond'), atLeast(59.5)],
    ['% of inputs that act at their tick', figure(run, 'onTimePercent'), atLeast(99.9)],
    ["a phone's messages a second, up", figure(run, 'messagesUp'), always(atMost(30))],
    ["a phone's messages a second, down", figure(run, 'messagesDown'), always(atMost(30))],
    ["a phone's kB a second, up", figure(run, 'kilobytesUp'), reported],
    ["a phone's kB a second, down", figure(run, 'kilobytesDown'), always(atMost(8))],
    ["the big screen's kB a second", figure(run, 'screenKilobytes'), reported],
    ["the hall's messages a second", figure(run, 'hallMessages'), reported],
    ["the hall's Mbit/s, with TCP and IP headers", figure(run, 'hallMegabits'), reported],
    ['tables', figure(run, 'tables'), reported],
    ['MiB', figure(run, 'residentMib'), reported],
  ].map(([title, ...rest]) => [`Party, ${contest}: ${title}`, ...rest]);
}

export const TARGETS = [
  ['A: CPU a snapshot, × the floor', cost('a/carom', 'a/floor'), atMost(1.1)],
  ['A: × Bun', cost('a/carom', 'a/bun'), atMost(1)],
  ['A: × Colyseus', cost('a/carom', 'a/colyseus'), atMost(0.55)],
  [`A: ${FAULTS}`, figure('a/carom', 'faults'), always(atMost(0))],

  ['B: CPU a snapshot, × the floor', cost('b/carom', 'b/floor'), atMost(0.8)],
  ['B: × Bun', cost('b/carom', 'b/bun'), atMost(0.7)],
  ['B: × Colyseus', cost('b/carom', 'b/colyseus'), atMost(0.45)],
  ['B, a message each tick: × the floor', cost('b/every', 'b/floor'), atMost(1.2)],
  ['B, a message each tick: × Bun', cost('b/every', 'b/bun'), reported],
  [`B: ${FAULTS}`, figure('b/carom', 'faults'), always(atMost(0))],
  ['B: ticks a second', figure('b/carom', 'ticksPerSecond'), atLeast(59.5)],
  ['B: × without forgiveness', cost('b/carom', 'b/strict'), atMost(1.05)],
  ['B, 1 input in 20 late: × without forgiveness', cost('b/late', 'b/strict'), atMost(1.15)],
  ['B with --data: CPU, × without', cost('b/stored', 'b/carom'), atMost(1.1)],
  [
    'B with --data: p99 gap, ms more',
    (round) => figure('b/stored', 'gapP99Ms')(round) - figure('b/carom', 'gapP99Ms')(round),
    atMost(2),
  ],

  ['Worst case: × the floor', cost('worst/carom', 'worst/floor'), reported],
  ['Worst case: × Bun', cost('worst/carom', 'worst/bun'), reported],
  ['Rings: × the floor', cost('rings/carom', 'rings/floor'), reported],
  [`Rings: ${FAULTS}`, figure('rings/carom', 'faults'), always(atMost(0))],

  ...CONTESTS.flatMap(partyTargets),
  ...[
    ['CPU a snapshot', 'microseconds'],
    ["a phone's messages, down", 'messagesDown'],
    ["a phone's kB, down", 'kilobytesDown'],
  ].map(([title, name]) => [
    `Party, mural: ${title}, × with 64 guests`,
    ratio('party/mural', 'party-64/mural', name),
    atMost(1.1),
  ]),

  ['A: × the baseline build', cost('a/carom', 'a/baseline'), atMost(1.05)],
  ['B: × the baseline build', cost('b/carom', 'b/baseline'), atMost(1.05)],
  [
    'B: × the baseline build, on one core at once',
    figure('b-pair/carom', 'timesBaseline'),
    reported,
  ],
  ['Worst case: × the baseline build', cost('worst/carom', 'worst/baseline'), reported],
  ['Rings: × the baseline build', cost('rings/carom', 'rings/baseline'), reported],

  ['A, default rate: CPU, × Bun at 60 a second', cost('a-default/carom', 'a/bun'), atMost(0.25)],
  ['A, default rate: × Bun, bundled', cost('a-default/carom', 'a-default/bundled'), reported],
  [`A, default rate: ${FAULTS}`, figure('a-default/carom', 'faults'), always(atMost(0))],

  ['Crowd: ticks a second', crowd('ticksPerSecond'), atLeast(59.5)],
  [`Crowd: ${FAULTS}`, crowd('faults'), always(atMost(0))],
  ['Crowd: furthest that a spectator was behind, ms', crowd('behindMs'), atMost(500)],
  ['Crowd: messages a second to a spectator', crowd('spectatorRate'), reported],
  ["Crowd: players' p99 gap, ms", crowd('gapP99Ms'), under(25)],
  ['Crowd: all have arrived after, s', crowd('arrivalSeconds'), atMost(10)],
  ["Crowd: players' p99 gap meanwhile, ms", crowd('arrivalGapP99Ms'), under(35)],

  ['Memory: KiB a spectator', crowd('spectatorKib'), atMost(4)],
  [
    'Memory: KiB a room, with its four players',
    (round) => figure('b/carom', 'addedKib')(round) / 250,
    atMost(128),
  ],
  ['Memory: idle, × Bun', ratio('a/carom', 'a/bun', 'idleMib'), atMost(0.6)],

  ['Ten times the rooms: × the CPU', ratio('b/carom', 'b-tenth/carom', 'cpuPercent'), atMost(11)],
  ['Ten times the rooms: × the memory', ratio('b/carom', 'b-tenth/carom', 'addedKib'), atMost(11)],
  [
    'Ten times the spectators: × the CPU',
    ratio('a/carom', 'a-tenth/carom', 'cpuPercent'),
    atMost(11),
  ],
  [
    'Ten times the spectators: × the memory',
    ratio('a/carom', 'a-tenth/carom', 'addedKib'),
    atMost(11),
  ],

  ['No rooms: wake-ups a second', figure('empty/carom', 'wakesPerSecond'), atMost(2)],
  ['No rooms: % of a core', figure('empty/carom', 'cpuPercent'), atMost(0.1)],
].map(([title, value, bound]) => ({ title, value, ...bound }));
