// What a source file includes, defines and mentions. It counts on the formatter's layout.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const COMMENT_OR_STRING = /\/\*[\s\S]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const FUNCTION = /^(?![#\s}])([^;{}=#]*?)\b(\w+)\([^;{}]*\)\n\{/gm;
const CONSTANT = /^(?![#\s}]|typedef|extern)([^;{}=#()\n]*?)\b(\w+)(?:\[[^\]]*\])* =/gm;

const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function includesOf(path, text) {
  if (path.endsWith('.js')) {
    const imports = captures(text, /^(?:import|export)\b[^;'"(]*'(\.[^']*)';/gm);
    return imports.map((name) => join(dirname(path), name));
  }
  return captures(text, /^\s*#\s*include\s*(<[^>]*>|"[^"]*")/gm).map((name) =>
    name.replaceAll('"', ''),
  );
}

export function readSource(path) {
  const text = readFileSync(path, 'utf8');
  const code = text.replace(COMMENT_OR_STRING, (part) => part.replace(/[^\n]/g, ''));
  const definitions = path.endsWith('.js')
    ? []
    : [...code.matchAll(FUNCTION), ...code.matchAll(CONSTANT)];
  const macros = captures(code, /^#define (\w+)/gm);
  const own = new Set([...definitions.map((match) => match[2]), ...macros]);
  // A header's declarations, which begin in the first column, use nothing.
  const uses = path.endsWith('.h') ? code.replace(/^\w.*/gm, '') : code;
  const includes = includesOf(path, text);
  return {
    path,
    text,
    code,
    includes,
    exports: definitions.filter((match) => !/\bstatic\b/.test(match[1])).map((match) => match[2]),
    mentions: new Set(captures(uses, /(?<!\.|->)\b([A-Za-z_]\w*)/g).filter((n) => !own.has(n))),
  };
}
