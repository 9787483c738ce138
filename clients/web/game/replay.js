// Plays a recorded game, from the server or from a file.

import '../main.js'; // see base/parts.js
import { RELOAD, showProblem } from '../base/dialogs.js';
import { byId, setText, show } from '../base/elements.js';
import { t } from '../base/language.js';
import { download } from '../base/server.js';
import { clock } from '../base/words.js';
import { Core, Link } from '../core/core.js';
import { everyFrame } from '../core/painter.js';
import { waitForWorld } from '../core/worlds.js';
import { isForMenu } from './devices.js';
import { drawGameView, openGameView } from './game-view.js';

const SKIP_MS = 5000;
const MAX_FILE_SIZE = 256 * 1024 * 1024;

/** @param {Blob} file @param {string} title */
export async function playReplay(file, title) {
  if (file.size > MAX_FILE_SIZE) return showProblem(t('That file is too large to be a replay.'));
  const core = await Core.create();
  await core.playReplay(await file.arrayBuffer(), (scene) => waitForWorld(core, scene));
  let frame = core.advance();
  if (frame.link === Link.FAILED) return showProblem(frame.problem);

  const [slider, speed] = [byId('seek'), byId('speed')];
  let paused = false;
  const ended = () => frame.positionMs >= frame.durationMs;
  const applySpeed = () => core.call('client_set_speed', paused ? 0 : Number(speed.value));
  /** @param {number} positionMs */
  const seek = (positionMs) => core.call('client_seek', Math.max(0, positionMs));
  const toggle = () => {
    paused = !paused && !ended();
    if (ended()) seek(0);
    applySpeed();
  };

  byId('play').onclick = toggle;
  // A list that kept the focus after a click would take the arrows and Space.
  let clicked = false;
  speed.onpointerdown = speed.onkeydown = (/** @type {Event} */ { type }) => {
    clicked = type === 'pointerdown';
  };
  speed.onchange = () => {
    applySpeed();
    if (clicked) byId('board').focus();
  };
  slider.max = `${frame.durationMs}`;
  slider.oninput = () => seek(Number(slider.value));
  document.onkeydown = (event) => {
    if (isForMenu(event)) return;
    if (event.code === 'Space') toggle();
    else if (event.code === 'ArrowLeft') seek(frame.positionMs - SKIP_MS);
    else if (event.code === 'ArrowRight') seek(frame.positionMs + SKIP_MS);
    else return;
    event.preventDefault();
  };

  // A file has no address of its own, yet Back should lead to the lobby.
  if (!byId('lobby').hidden) history.pushState(null, '', '#replay');
  openGameView(title);
  show('transport', true);
  everyFrame((timeMs) => {
    frame = core.advance(timeMs);
    drawGameView(core, frame);
    if (frame.link === Link.FAILED) showProblem(frame.problem);
    const time = `${clock(frame.positionMs / 1000)} / ${clock(frame.durationMs / 1000)}`;
    slider.value = `${frame.positionMs}`;
    slider.setAttribute('aria-valuetext', time);
    setText('time', time);
    const stopped = byId('play').classList.toggle('stopped', paused || ended());
    byId('play').setAttribute('aria-label', stopped ? t('replay|Play') : t('Pause'));
  });
}

/** @param {string} id */
export async function showReplay(id) {
  const address = `api/replays/${encodeURIComponent(id)}`;
  const { body: file, isMissing } = await download(address, (response) => response.blob());
  if (isMissing) {
    return showProblem(t('This replay is not here. The server keeps only the newest ones.'));
  }
  if (!file) return showProblem(t('The replay could not be fetched from the server.'), RELOAD);
  byId('download').href = address;
  show('download', true);
  await playReplay(file, t('Replay'));
}
