// The catalogues, and the program that keeps and compiles them.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { ROOT, temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';

const FOLDER = 'clients/web/languages';
const SHIPPED = ['ar', 'de', 'es', 'fr', 'ja', 'pt', 'uk', 'zh-Hans'];

const translations = (...args) => runProcess(join(ROOT, FOLDER, 'translations'), args);

/** A scratch folder with these files. Resolves to the path of a file in it, or of itself. */
function folderWith(files) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return (name = '') => join(folder, name);
}

async function compile(po, name = 'de.po') {
  const at = folderWith({ [name]: po });
  const result = await translations('compile', at(), at(name));
  const json = result.code === 0 && readFileSync(at(`${result.stdout}.json`), 'utf8');
  return { ...result, json };
}

function filesUnder(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(`${folder}/${entry.name}`) : `${folder}/${entry.name}`,
  );
}

/** What is wrong with the plural and ordinal forms of a message, by the browser's own rules. */
function formFaults(message, tag) {
  return [...message.matchAll(/\{\s*\w+\s*,\s*(plural|selectordinal)\s*,/g)].flatMap((start) => {
    const forms = [];
    let depth = 1;
    for (const [, before, brace] of message
      .slice(start.index + start[0].length)
      .matchAll(/([^{}]*)([{}])/g)) {
      if (brace === '{' && depth === 1) forms.push(before.trim());
      depth += brace === '{' ? 1 : -1;
      if (!depth) break;
    }
    const rules = new Intl.PluralRules(tag, {
      type: start[1] === 'plural' ? 'cardinal' : 'ordinal',
    });
    // A form that only millions take, as French has, is not needed.
    const needed = new Set(Array.from({ length: 1025 }, (_, number) => rules.select(number)));
    const known = rules.resolvedOptions().pluralCategories;
    return [
      ...[...needed].filter((form) => !forms.includes(form)).map((form) => `lacks ${form}`),
      ...forms
        .filter((form) => form[0] !== '=' && !known.includes(form))
        .map((form) => `has ${form}`),
    ].map((fault) => `${fault}: ${message}`);
  });
}

test('each catalogue translates every message of the sources, and no other', async (t) => {
  assert.deepEqual(
    filesUnder(FOLDER)
      .filter((path) => path.endsWith('.po'))
      .map((path) => basename(path, '.po'))
      .sort(),
    SHIPPED,
  );
  const { stdout, stderr } = await runProcess('make', ['check-catalogues'], {
    env: { MAKEFLAGS: '' },
  });
  assert.equal(stderr.replace(/^make.*/gm, '').trim(), '');
  for (const tag of SHIPPED) {
    await t.test(tag, () => {
      const faults = stdout.split('\n').filter((line) => line.startsWith(`${FOLDER}/${tag}.po`));
      assert.equal(
        faults.length,
        0,
        `${faults.length} faults, such as:\n${faults.slice(0, 10).join('\n')}`,
      );
    });
  }
});

test('each has the plural forms of its language, says who made it, and is read by gettext', async () => {
  const at = folderWith({});
  const paths = SHIPPED.map((tag) => `${FOLDER}/${tag}.po`);
  const { stdout, stderr } = await translations('compile', at(), ...paths);
  assert.equal(stderr, '');
  for (const tag of stdout.split(' ')) {
    const { messages } = JSON.parse(readFileSync(at(`${tag}.json`), 'utf8'));
    assert.deepEqual(
      Object.values(messages).flatMap((message) => formFaults(message, tag)),
      [],
    );
  }
  for (const path of paths) {
    assert.match(readFileSync(join(ROOT, path), 'utf8'), /^# .*made by a language model/);
    assert.equal((await runProcess('msgfmt', ['--check', '-o', at('x.mo'), path])).stderr, '');
  }
  assert.deepEqual(
    formFaults('{n, plural, one {# {a}} two {#} other {#}}', 'uk').map(
      (fault) => fault.split(':')[0],
    ),
    ['lacks many', 'lacks few', 'has two'],
  );
});

test('no sentence in a script, a scene, a label or a refusal is left unmarked', () => {
  const LITERALS =
    /\/\*.*?\*\/|\/\/[^\n]*|(\w*\(\s*)?(?:'((?:[^'\\\n]|\\.)*)'|"((?:[^"\\\n]|\\.)*)"(?:\s*"[^"\n]*")*|`([^`]*)`)/gs;
  const KEY_NAMES = /^(Escape|Space|Enter|Meta|Tab)$/;
  const isProse = (text) =>
    /^[A-Z][a-z]*([ ,.!?:…]|$)/.test(text) && /[a-z]/.test(text) && !KEY_NAMES.test(text);
  const unmarked = (source, isShown) =>
    [...source.matchAll(LITERALS)]
      .filter(
        (match) =>
          !/^(t|N?_|\w*Error)\(/.test(match[1] ?? '') &&
          isShown(source.slice(0, match.index + (match[1]?.length ?? 0))),
      )
      .map((match) => match[2] ?? match[3] ?? match[4])
      .filter((text) => text && isProse(text));
  const faultsIn = (folder, pattern, isShown = () => true) =>
    filesUnder(folder)
      .filter((path) => pattern.test(path))
      .flatMap((path) =>
        unmarked(readFileSync(join(ROOT, path), 'utf8'), isShown).map((text) => `${path}: ${text}`),
      );

  assert.deepEqual(
    unmarked("t('Fine'); // Said so\ntell(`Round 1`, 'Oh no');", () => true),
    ['Round 1', 'Oh no'],
  );
  assert.deepEqual(
    [
      ...faultsIn('clients/web', /^(?!.*\/(admin|dev)\/).*\.js$/),
      ...faultsIn('clients/core/wording', /\.c$/),
      ...faultsIn('common', /\/(scene|draw)\/.*\.c$/),
      ...faultsIn('common', /\.c$/, (before) =>
        /\.(label|buttons) =[^;]*$/.test(before.slice(-100)),
      ),
      // A join without a world is refused in words for programmers, and the page has its own.
      ...faultsIn('server', /\.c$/, (before) =>
        /\bdeny\(\s*"(?!no_such_room)\w+",\s*$/.test(before.slice(-200)),
      ),
    ],
    [],
  );
});

const CLEAN = String.raw`# A note.
msgid ""
msgstr ""
"Language: de\n"

#: a.js
msgid "Say \"{word}\""
msgstr ""
"Sag "
"„{word}“"

msgctxt "replay"
msgid "Play"
msgstr "Abspielen"

#, fuzzy
msgid "Stay"
msgstr "Stehen"

#~ msgid "Gone"
#~ msgstr "Weg"
`;

test('a catalogue reads the same however it was saved, and a guess in it is not used', async () => {
  const { json } = await compile(CLEAN);
  assert.deepEqual(Object.values(JSON.parse(json).messages), ['Sag „{word}“', 'Abspielen']);
  for (const saved of [
    `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
    CLEAN.replaceAll('\n', '\r'),
    CLEAN.replaceAll('\n\n', '\n').trimEnd(),
    CLEAN.replaceAll('\n', ' \t\n\n  '),
  ]) {
    assert.equal((await compile(saved)).json, json);
  }
  assert.equal((await compile(CLEAN, 'pt_BR.po')).stdout, 'pt-BR');
});

test('a broken catalogue stops the build with its line and the cause', async () => {
  const entry = (translation) => `\nmsgid "{n} of {all}"\nmsgstr "${translation}"\n`;
  for (const [po, cause, name] of [
    [
      entry('{n} von {alle}'),
      /de\.po:2: the English has {all} {n}, but the translation has {alle} {n}/,
    ],
    [entry('{n} von allen'), /:2: the English has {all} {n}, but the translation has {n}$/],
    [entry('{n von {all}'), /:2: {n must go on with }/],
    [entry('{n}} von {all}'), /:2: a } has no {/],
    [entry('{n, plural, one {#}} von {all}'), /:2: {n} needs the form "other"/],
    [entry('{n, plural, eins {#} other {#}} {all}'), /:2: "eins" is no plural form/],
    [entry('{all} {n, plural, other {#}'), /:2: {n lacks its }/],
    [entry("{n} d'{all}"), /:2: write ’ for the apostrophe/],
    [entry('{n} "von" {all}'), /:3: expected msgid or msgstr, and a text in straight quotes/],
    [entry('') + entry(''), /:5: this msgid is on line 2 too/],
    ['msgid "A"\n\nmsgid "B"\nmsgstr ""', /:1: this msgid has no msgstr/],
    ['msgid "A"\nmsgid_plural "As"\n', /:2: write plurals in the message/],
    [Buffer.from('msgid "Green"\nmsgstr "Grün"', 'latin1'), /de\.po: save this file as UTF-8/],
    [Buffer.from(CLEAN, 'utf16le'), /de\.po: save this file as UTF-8/],
    [CLEAN, /German\.po: name a catalogue for its language/, 'German.po'],
  ]) {
    const { code, stderr } = await compile(po, name);
    assert.notEqual(code, 0, `${cause}`);
    assert.match(stderr, cause);
  }
});

test('the check finds what is missing or stale, and an update keeps what was translated', async () => {
  const at = folderWith({
    'de.po': `${CLEAN}\nmsgid "Old"\nmsgstr "Alt"\n`,
    'a.js': `t('Say "{word}"', {}); t(\n'replay|Play'); // t('A comment')\nformat('No'); N_('Stay');`,
    'b.c': '/* Translators: a shout. */\nf(_("Go" "al!"), "_(\\"No\\")");',
    'c.html': '<p title="Tip">Tom &amp; Jo <b translate="no">Carom</b>×</p>',
  });
  const sources = ['a.js', 'b.c', 'c.html'].map(at);
  const faults = async () => {
    const { code, stdout } = await translations('check', at(), ...sources);
    assert.equal(code, 1);
    return stdout.replace(/^.*de\.po: /gm, '').split('\n');
  };
  const lacking = ['Stay', 'Goal!', 'Tip', 'Tom & Jo'].map((english) => `lacks "${english}"`);
  assert.deepEqual(await faults(), [...lacking, 'no source has "Old"']);

  assert.match((await translations('update', at(), ...sources)).stdout, /dropped "Old" = "Alt"/);
  assert.deepEqual(await faults(), lacking);
  const updated = readFileSync(at('de.po'), 'utf8');
  assert.match(
    updated,
    /^# A note\.\n.*^#, fuzzy\nmsgid "Stay"\nmsgstr "Stehen".*^#\. a shout\./ms,
  );
  assert.equal((await compile(updated)).json, (await compile(CLEAN)).json);
});
