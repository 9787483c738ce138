// The form's first question: how long the party may take.

import { button, byId } from '../base/elements.js';
import { t } from '../base/language.js';
import { figure } from '../base/words.js';

const USUAL_MINUTES = [3, 6, 10, 15, 20];

/** 0 for no limit. */
export const chosenMinutes = () =>
  byId('party-minutes').validity.valid ? Number(byId('party-minutes').value) : 0;

/** @param {number} minutes @param {() => void} onChange */
export function askMinutes(minutes, onChange) {
  const field = byId('party-minutes');
  const choices = USUAL_MINUTES.map((each) => {
    const label = t('{minutes, plural, one {# minute} other {# minutes}}', { minutes: each });
    const choose = () => {
      field.value = `${each}`;
      changed();
    };
    return button(figure(each), choose, label);
  });
  const mark = () => {
    for (const [at, choice] of choices.entries())
      choice.setAttribute('aria-pressed', `${USUAL_MINUTES[at] === chosenMinutes()}`);
  };
  const changed = () => {
    mark();
    onChange();
  };
  byId('usual-minutes').replaceChildren(...choices);
  field.value = minutes ? `${minutes}` : '';
  field.oninput = changed;
  mark();
}
