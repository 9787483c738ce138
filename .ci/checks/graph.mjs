// Finds the loops in a graph whose edges are {from, to, file, why}.

/** For each node that `start` reaches, the last edge of a shortest way there. */
function waysFrom(start, edgesFrom) {
  const ways = new Map();
  const queue = [start];
  for (const node of queue) {
    for (const edge of edgesFrom.get(node) ?? []) {
      if (ways.has(edge.to)) continue;
      ways.set(edge.to, edge);
      queue.push(edge.to);
    }
  }
  return ways;
}

function loopThrough(start, ways) {
  const loop = [ways.get(start)];
  while (loop[0].from !== start) loop.unshift(ways.get(loop[0].from));
  return loop;
}

/** Findings that show, between them, a shortest loop through every node that is in one. */
export function findLoops(edges, kind) {
  const edgesFrom = new Map();
  for (const edge of edges.filter(({ from, to }) => from !== to)) {
    if (!edgesFrom.has(edge.from)) edgesFrom.set(edge.from, []);
    edgesFrom.get(edge.from).push(edge);
  }

  const shown = new Set();
  const findings = [];
  for (const node of edgesFrom.keys()) {
    const ways = waysFrom(node, edgesFrom);
    if (shown.has(node) || !ways.has(node)) continue;
    const loop = loopThrough(node, ways);
    for (const { from } of loop) shown.add(from);
    findings.push({
      files: loop.map(({ file }) => file),
      text: `a loop among ${kind}: ${loop.map(({ why }) => why).join('; ')}`,
    });
  }
  return findings;
}
