// The picture that a host's big screen hides behind a board. Nothing here talks to the server.

import '../main.js'; // see base/parts.js

import { restorePicture } from './store.js';

export { openPictureDialog } from './dialog.js';
export { paintPicture } from './paint.js';
export { chosenPicture } from './store.js';

export const pictureReady = restorePicture();
