import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../support/folders.js';

// No package.json says that the page's scripts are modules, so Node would not take the file itself.
const source = readFileSync(join(ROOT, 'clients/web/base/message-format.js'), 'base64');
const { formatMessage } = await import(`data:text/javascript;base64,${source}`);

const format = (tag, message, values, isolates = false) =>
  formatMessage(message, values, { language: tag, locale: tag, isolates, ordinal: (n) => `${n}.` });

test('a plural takes the form that its language gives the number, or the one that names it', () => {
  const message = '{n, plural, =0 {нікого} one {# гість} few {# гості} many {# гостей} other {?}}!';
  assert.deepEqual(
    [0, 1, 3, 11, 21, 1024].map((n) => format('uk', message, { n })),
    ['нікого!', '1 гість!', '3 гості!', '11 гостей!', '21 гість!', '1\xa0024 гості!'],
  );
});

test('forms nest, may be empty, and leave a # outside them alone', () => {
  const message = '#{a, plural, one {} other {# {b, plural, one{x} other{#y}} {c} #}}';
  assert.equal(format('en', message, { a: 2, b: 3, c: 'z' }), '#2 3y z 2');
  assert.equal(format('en', message, { a: 1, b: 3, c: 'z' }), '#');
});

test('ordinals and lists are the language’s', () => {
  const places = '{n, selectordinal, one {#er} other {#e}}';
  assert.deepEqual(
    [1, 2, 21].map((n) => format('fr', places, { n })),
    ['1er', '2e', '21e'],
  );
  assert.equal(format('de', '{n, ordinal} Platz', { n: 2 }), '2. Platz');
  assert.equal(format('de', '{names}', { names: ['A', 'B', 'C'] }), 'A, B und C');
});

test('a value is never read as a message, and is isolated wherever directions can mix', () => {
  assert.equal(format('en', '{a} {b}', { a: '{b} #', b: '$&' }), '{b} # $&');
  assert.equal(format('en', '{name}!', { name: 'نور' }), '\u2068نور\u2069!');
  assert.equal(format('ar', '{name}!', { name: 'Ada' }, true), '\u2068Ada\u2069!');
});
