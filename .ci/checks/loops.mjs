// Loops among files. A header and the source of the same name count as one.

import { mayInclude } from './folders.mjs';
import { findLoops } from './graph.mjs';

const unitOf = (path) => path.replace(/\.[ch]$/, '');

export function checkFileLoops(sources) {
  const definers = new Map();
  for (const { path, exports } of sources) {
    for (const name of exports) definers.set(name, [...(definers.get(name) ?? []), path]);
  }

  const edges = [];
  for (const { path, includes, mentions } of sources) {
    const add = (to, why) => edges.push({ from: unitOf(path), to: unitOf(to), file: path, why });
    for (const included of includes) add(included, `${path} includes ${included}`);
    for (const name of path.endsWith('.js') ? [] : mentions) {
      const paths = name === 'main' ? [] : (definers.get(name) ?? []);
      // Two programs may each have a function of one name.
      for (const to of paths.filter((to) => paths.length === 1 || mayInclude(path, to))) {
        add(to, `${path} uses ${name} of ${to}`);
      }
    }
  }
  return findLoops(edges, 'files');
}
