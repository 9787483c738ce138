// All that only someone who opens a room or hosts a party needs.

import '../main.js'; // see base/parts.js

export { showHostControls } from './controls.js';
export { openPartyForm } from './party-form.js';
export { explainRefusal } from './refusal.js';
export { openRoomForm } from './room-form.js';
