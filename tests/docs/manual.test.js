// The manual as it is installed: README.md, CHANGELOG.md, LICENSE and docs/, and nothing else.

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/folders.js';

const inFolder = (folder) => readdirSync(join(ROOT, folder)).map((name) => join(folder, name));
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const prose = (page) => read(page).replace(/^```.*?^```/gms, '');
const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...inFolder('docs').filter((path) => path.endsWith('.md')),
];

function anchorsOf(page) {
  return [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

const LINKS = PAGES.flatMap((page) =>
  [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => ({
    page,
    target: file ? join(dirname(page), file) : page,
    anchor,
  })),
);

test('every link leads to a page, a heading or a picture of the installed manual', () => {
  const dead = LINKS.filter(
    ({ target, anchor }) =>
      !/^(README\.md|CHANGELOG\.md|LICENSE|docs\/.*)$/.test(target) ||
      !existsSync(join(ROOT, target)) ||
      (anchor && !anchorsOf(target).includes(anchor)),
  );
  assert.deepEqual(dead, []);
});

test('the README leads to every page, and some page to every picture', () => {
  const isLinked = (path, from) =>
    LINKS.some(({ page, target }) => target === path && (!from || page === from));
  assert.deepEqual(
    PAGES.slice(1).filter((page) => !isLinked(page, 'README.md')),
    [],
  );
  assert.deepEqual(
    inFolder('docs/images').filter((picture) => !isLinked(picture)),
    [],
  );
});

test('every file and folder of the source that it names is there', () => {
  // The changelog also names what has gone.
  const paths = PAGES.filter((page) => page !== 'CHANGELOG.md').flatMap((page) =>
    [
      ...prose(page).matchAll(
        /`((?:common|proto|server|clients|tests|docker|\.ci)\/[a-z\d_./-]*)`/g,
      ),
    ]
      .map(([, path]) => path)
      .filter((path) => !existsSync(join(ROOT, path))),
  );
  assert.deepEqual(paths, []);
});
