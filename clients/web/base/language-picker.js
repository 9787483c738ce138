// The choice of a language. It reloads the page, which a seat and a party's place both outlast.

import '../main.js'; // see parts.js
import { prepareDialogs } from './dialogs.js';
import { button, byId, make } from './elements.js';
import { LANGUAGES, t } from './language.js';
import { preferences } from './settings.js';

/** In that language, so that it is found by someone who reads no other. @param {string} tag */
function ownName(tag) {
  const name = new Intl.DisplayNames(tag, { type: 'language' }).of(tag) ?? tag;
  return name.replace(/^./, (first) => first.toLocaleUpperCase(tag));
}

/** @param {string | null} tag or null to follow the browser */
function choice(tag) {
  const control = button(tag ? ownName(tag) : t('As in my browser'), () => {
    preferences.set('language', tag);
    location.reload();
  });
  const chosen = preferences.get('language');
  const isChosen = tag === (LANGUAGES.includes(chosen) ? chosen : null);
  control.setAttribute('aria-pressed', `${isChosen}`);
  control.classList.toggle('primary', isChosen);
  return tag ? Object.assign(control, { lang: tag, dir: 'auto' }) : control;
}

export function pickLanguage() {
  if (!byId('languages')) {
    const dialog = make(
      'dialog',
      { id: 'languages' },
      make('h2', { id: 'languages-title' }, t('Language')),
      choice(null),
      make('div', { className: 'fields narrow' }, ...LANGUAGES.map(choice)),
      make(
        'small',
        {},
        t('The translations were made by a language model, and may have mistakes.'),
      ),
    );
    dialog.setAttribute('aria-labelledby', 'languages-title');
    document.body.append(dialog);
    prepareDialogs();
  }
  byId('languages').showModal();
}
