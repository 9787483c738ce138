// The dialog in which a host chooses the picture. It may be on the projector, so it gives nothing
// away, not even a file's name, unless the host asks to see it.

import { byId, setText, show } from '../base/elements.js';
import { t } from '../base/language.js';
import { ImageFault, readImageFile } from './image-file.js';
import { paintPicture } from './paint.js';
import { choosePicture, chosenPicture } from './store.js';

/** Counts the choices, so that a file that is slow to read does not undo a later one. */
let choices = 0;

function showChoice() {
  const { image, words } = chosenPicture();
  const own = image ? t('Your image is behind the wall.') : t('Your words are behind the wall.');
  setText('picture-state', image || words ? own : t('The built-in picture is behind the wall.'));
  show('picture-remove', image || words);
  const isShown = byId('picture-shown').checked;
  byId('picture-words').classList.toggle('masked', !isShown);
  show('picture-preview', isShown);
  if (isShown) paintPicture(/** @type {any} */ (byId('picture-preview')).getContext('2d'));
}

/** @param {Parameters<typeof choosePicture>[0]} choice */
async function choose(choice) {
  const turn = ++choices;
  setText('picture-problem', '');
  if (choice.words === undefined) byId('picture-words').value = '';
  const kept = choosePicture(choice);
  showChoice();
  byId('picture').ariaBusy = 'true';
  await kept.catch(() =>
    setText(
      'picture-problem',
      t('This browser cannot store the picture, so a reload will lose it.'),
    ),
  );
  if (turn === choices) byId('picture').ariaBusy = 'false';
}

async function takeFile() {
  const file = byId('picture-file').files?.[0];
  if (!file) return;
  const turn = ++choices;
  byId('picture-file').value = '';
  byId('picture').ariaBusy = 'true';
  try {
    const image = await readImageFile(file);
    if (turn === choices) await choose({ image });
  } catch (fault) {
    if (!(fault instanceof ImageFault)) throw fault;
    if (turn !== choices) return;
    setText('picture-problem', fault.message);
    byId('picture').ariaBusy = 'false';
  }
}

export function openPictureDialog() {
  const words = byId('picture-words');
  words.value = chosenPicture().words ?? '';
  words.oninput = () => choose({ words: words.value.trim() });
  byId('picture-choose').onclick = () => byId('picture-file').click();
  byId('picture-file').onchange = takeFile;
  byId('picture-remove').onclick = () => {
    choose({});
    byId('picture-choose').focus();
  };
  Object.assign(byId('picture-shown'), { checked: false, onchange: showChoice });
  setText('picture-problem', '');
  showChoice();
  byId('picture').showModal();
}
