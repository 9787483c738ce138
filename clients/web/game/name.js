// Asking who plays.

import { askUser } from '../base/dialogs.js';
import { t } from '../base/language.js';
import { myName, preferences } from '../base/settings.js';

export const firstName = () => ({
  title: t('What shall we call you?'),
  agree: t('Join'),
  decline: '',
});

/** Resolves to whether a name was given. @param {Parameters<typeof askUser>[0]} words */
export async function askName(words, value = myName()) {
  const name = (await askUser({ ...words, label: t('Your name'), value }))?.trim();
  if (name || !myName()) preferences.set('name', name ?? '');
  return Boolean(name);
}
