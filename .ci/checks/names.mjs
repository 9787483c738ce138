// One type for each name, and no world's name outside its folder.

const TYPE_DEFINITIONS = [
  /\b(?:struct|union|enum) (\w+) \{/g,
  /^\} (\w+);/gm,
  /^typedef (?!struct|union|enum)[^;(]*?\b(\w+)(?:\(|\[|;)/gm,
];

export function checkTypeNames(sources) {
  const definers = new Map();
  for (const { path, code } of sources.filter(({ path }) => !path.endsWith('.js'))) {
    for (const [, name] of TYPE_DEFINITIONS.flatMap((pattern) => [...code.matchAll(pattern)])) {
      definers.set(name, new Set(definers.get(name)).add(path));
    }
  }
  return [...definers]
    .filter(([, paths]) => paths.size > 1)
    .map(([name, paths]) => ({
      files: [...paths],
      text: `the type ${name} is defined in ${[...paths].join(' and ')}`,
    }));
}

// The two lists; the reader of LBreakout2's files, which needs the C library; and an example.
const MAY_NAME_WORLDS =
  /^(common\/(worlds\/|worlds\.c|scenes\.c)|server\/(levels\/|commands\/levels\.c)|clients\/bot\/example)/;

function worldNames(sources) {
  const tables = sources
    .filter(({ path }) => path.startsWith('common/worlds/'))
    .flatMap(({ text }) => text.match(/^const World \w+ = \{[^;]*/gm) ?? []);
  return [...tables.join().matchAll(/^ {4}\.(?:name|mode) = "(\w+)"/gm)].map((match) => match[1]);
}

/** A line that says "default" may name one. */
export function checkWorldNames(sources) {
  const names = worldNames(sources).join('|');
  const naming = new RegExp(`"common/worlds/|\\b[A-Z]+_(WORLD|SCENE)\\b|(["'])(${names})\\2`);
  const constants = new Set(
    sources.filter(({ path }) => path.startsWith('common/worlds/')).flatMap((s) => s.exports),
  );
  const namesOne = (line) => {
    const [found, constant] = naming.exec(line) ?? [];
    return found && (!constant || constants.has(found)) && !/default|^\s*(\/?\*|\/\/)/i.test(line);
  };
  return sources
    .filter(({ path }) => !MAY_NAME_WORLDS.test(path))
    .flatMap(({ path, text }) =>
      text.split('\n').flatMap((line, index) => {
        const finding = `${path}:${index + 1}: names a world: ${line.trim()}`;
        return namesOne(line) ? [{ files: [path], text: finding }] : [];
      }),
    );
}
