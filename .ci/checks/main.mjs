// Takes every file's path on standard input. Each check returns findings, as {files, text}.

import { existsSync, readFileSync } from 'node:fs';
import { checkFolderLoops, checkIncludes, checkPrivateHeaders, checkTopLevel } from './folders.mjs';
import { checkFileLoops } from './loops.mjs';
import { checkTypeNames, checkWorldNames } from './names.mjs';
import { readSource } from './source.mjs';

const paths = readFileSync(0, 'utf8').split('\n').filter(existsSync);
const sources = paths.filter((path) => /\.([ch]|js)$/.test(path)).map(readSource);
const product = sources.filter(({ path }) => /^(common|proto|server|clients)\//.test(path));

const wanted = new Set(process.argv.slice(2));
const findings = [
  ...checkTopLevel(paths),
  ...checkIncludes(product),
  ...checkPrivateHeaders(product),
  ...checkFolderLoops(product),
  ...checkFileLoops(product),
  ...checkTypeNames(product),
  ...checkWorldNames(product),
].filter(({ files }) => wanted.size === 0 || files.some((file) => wanted.has(file)));

for (const { text } of findings) console.log(text);
process.exitCode = findings.length > 0 ? 1 : 0;
