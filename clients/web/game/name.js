// Asking who plays.

import { askUser } from '../base/dialogs.js';
import { myName, preferences } from '../base/settings.js';

export const FIRST_NAME = { title: 'What shall we call you?', agree: 'Join', decline: '' };

/** Resolves to whether a name was given. @param {Parameters<typeof askUser>[0]} words */
export async function askName(words, value = myName()) {
  const name = (await askUser({ ...words, label: 'Your name', value }))?.trim();
  if (name || !myName()) preferences.set('name', name ?? '');
  return Boolean(name);
}
