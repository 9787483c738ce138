// All that only a party and its saved results need.

import '../main.js'; // see base/parts.js

export { PartyView } from './party-view.js';
export { showSavedResults } from './saved-results.js';
