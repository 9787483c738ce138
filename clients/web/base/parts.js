// The parts of the page that only some visitors need, each fetched when it is first used.
//
// Each part imports main.js, which runs only once. That makes esbuild put all that the parts share
// into one chunk, where it would otherwise make many small ones, which compress badly.

import { prepareDialogs, RELOAD, showProblem } from './dialogs.js';
import { byId, make } from './elements.js';
import { languageReady, t, translateMarkup } from './language.js';
import { download } from './server.js';

/** @param {string} href */
const addStyles = (href) =>
  new Promise((onload, onerror) => {
    document.head.append(make('link', { rel: 'stylesheet', href, onload, onerror }));
  });

/** @param {string} address @param {Element} parent */
async function addMarkup(address, parent) {
  const { body } = await download(address, (response) => response.text());
  if (!body) throw new Error(`${address} did not come.`);
  const { content } = make('template', { innerHTML: body });
  await languageReady;
  translateMarkup(content);
  parent.append(content);
  prepareDialogs();
}

/**
 * If a file does not come, the user is offered a reload, and the part's promise never settles: a
 * browser may remember that a script failed, so only a reload is sure to try again.
 * @template Module
 * @param {() => [Promise<Module>, ...Promise<unknown>[]]} fetchFiles
 */
function part(fetchFiles) {
  /** @type {Promise<Module> | undefined} */
  let loaded;
  return () =>
    (loaded ??= new Promise((resolve) => {
      Promise.all(fetchFiles()).then(
        ([module]) => resolve(module),
        () => showProblem(t('A part of the page could not be fetched from the server.'), RELOAD),
      );
    }));
}

export const loadLobby = part(() => [
  import('../lobby/lobby.js'),
  addMarkup('lobby.html', byId('lobby')),
  addStyles('lobby.css'),
]);
export const loadParty = part(() => [import('../party/party.js'), addStyles('party.css')]);
export const loadInvite = part(() => [import('../game/invite.js')]);
export const loadInventedNames = part(() => [import('./invented-names.js')]);
export const loadLanguagePicker = part(() => [import('./language-picker.js')]);
export const loadReplay = part(() => [
  import('../game/replay.js'),
  addMarkup('replay.html', byId('game')),
  addStyles('replay.css'),
]);
/** For whoever opens a room or hosts a party. */
export const loadHost = part(() => [
  import('../host/host.js'),
  addMarkup('host.html', document.body),
  addStyles('host.css'),
]);
const loadPictureFiles = part(() => [
  import('../picture/picture.js'),
  addMarkup('picture.html', document.body),
  addStyles('picture.css'),
]);
/** For a host whose party has a game with a hidden picture. */
export async function loadPicture() {
  const module = await loadPictureFiles();
  await module.pictureReady;
  return module;
}
/** For a projector in a party of several heats, or with a hidden picture. */
export const loadBigScreen = part(() => [
  import('../overview/big-screen.js'),
  addMarkup('big-screen.html', byId('game')),
  addStyles('big-screen.css'),
]);
/** Only `make dev` serves a page that asks for it. */
export const loadDev = part(() => [import('../dev/dev.js'), addStyles('dev.css')]);
