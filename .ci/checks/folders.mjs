// Which folders there are, and which may include which.

import { dirname } from 'node:path';
import { findLoops } from './graph.mjs';

const TOP_LEVEL =
  /^((Makefile|(README|CHANGELOG)\.md|LICENSE)$|(common|proto|server|clients|tests|docker|docs)\/|\.)/;

const PURE = /^(common\/|proto\/(?!json\/|url\/)|clients\/core\/)/;
// What a freestanding compiler brings, and jsmn, which is one header that needs nothing more.
const FREESTANDING = /^<(float|limits|stdalign|stdarg|stdbool|stddef|stdint|jsmn)\.h>$/;

const SCENE = /^common\/(draw\/|scenes\.|worlds\/(.*\/)?scene[/.])/;
const RULES = /^(common|proto|server)\//;

// The first row that a file matches says what it may include, besides its own folder.
const ORDER = [
  [/^common\//, /^common\//],
  [/^proto\/(json|url)\//, /^(common|proto)\//],
  [/^proto\//, /^common\//],
  [/^server\/base\//, /^(common|proto)\//],
  [/^server\/table\//, /^(common|proto|server\/base)\//],
  [/^server\/room\//, /^(common|proto|server\/(base|table))\//],
  [/^server\/audience\//, /^(common|proto|server\/(base|table|room))\//],
  [/^server\/hub\//, /^(common|proto|server\/(base|table|room|audience))\//],
  [/^server\//, /^(common|proto|server)\//],
  [/^clients\/core\//, /^(common\/|proto\/(?!json\/|url\/)|clients\/core\/)/],
  [/^clients\/web\//, /^(common|proto|clients\/core)\//],
  [/^clients\//, /^(common|proto|clients\/(core|native))\//],
];

/** The folder directly under server/, clients/ or clients/core/, or else the file's own. */
const partOf = (path) =>
  /^(clients\/core|clients|server)\/[^/]+(?=\/)/.exec(path)?.[0] ?? dirname(path);

export function mayInclude(path, included) {
  return partOf(path) === partOf(included) || ORDER.find(([at]) => at.test(path))[1].test(included);
}

export function checkTopLevel(paths) {
  return paths
    .filter((path) => !TOP_LEVEL.test(path))
    .map((path) => ({ files: [path], text: `${path}: does not belong at the top level` }));
}

function faultOf(path, included) {
  if (included.startsWith('<')) {
    return PURE.test(path) && !FREESTANDING.test(included) && 'this part has no C library';
  }
  if (RULES.test(path) && !SCENE.test(path) && SCENE.test(included)) {
    return 'rules, the codec and the server know no scene';
  }
  if (path.startsWith('proto/') && included === 'common/worlds.h') {
    return 'the codec is handed its worlds';
  }
  return !mayInclude(path, included) && 'that is against the order of the folders';
}

export function checkIncludes(sources) {
  return sources
    .filter(({ path }) => !path.endsWith('.js'))
    .flatMap(({ path, includes }) =>
      includes.flatMap((included) => {
        const fault = faultOf(path, included);
        return fault
          ? [{ files: [path], text: `${path}: includes ${included}, but ${fault}` }]
          : [];
      }),
    );
}

/**
 * A state.h in the server holds its folder's own structs. Only that folder and those within it may
 * include it, or a header that leads to it. Each policy is entered by its policy.h, from one file.
 */
export function checkPrivateHeaders(sources) {
  const includesOf = new Map(sources.map(({ path, includes }) => [path, includes]));
  const reached = (header, seen = new Set()) => {
    if (seen.has(header)) return seen;
    seen.add(header);
    for (const next of includesOf.get(header) ?? []) reached(next, seen);
    return seen;
  };
  const isPolicy = (path) => /^server\/room\/[^/]+\//.test(path);
  const privateFault = (path, included) => {
    const isOutside = (header) => !path.startsWith(`${dirname(header)}/`);
    if (isPolicy(included) && isOutside(included) && path !== 'server/room/opening.c') {
      return 'only server/room/opening.c may know which policy a room has';
    }
    const state = [...reached(included)].find(
      (header) => /^server\/.*\/state\.h$/.test(header) && isOutside(header),
    );
    return state && `${dirname(state)} keeps its structs to itself`;
  };
  return sources.flatMap(({ path, includes }) =>
    includes.flatMap((included) => {
      const fault = privateFault(path, included);
      return fault ? [{ files: [path], text: `${path}: includes ${included}, but ${fault}` }] : [];
    }),
  );
}

/** The files directly in server/ and clients/core/ both serve the folders there and join them. */
export function checkFolderLoops(sources) {
  const isInPart = (path) => /^(server|clients\/core)\/.*\//.test(path);
  const edges = sources
    .filter(({ path }) => isInPart(path))
    .flatMap(({ path, includes }) =>
      includes.filter(isInPart).map((included) => ({
        from: partOf(path),
        to: partOf(included),
        file: path,
        why: `${path} includes ${included}`,
      })),
    );
  return findLoops(edges, 'folders');
}
