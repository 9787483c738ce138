// Keeps a field to as many characters as its `data-characters` says. `maxlength` counts UTF-16
// units, so it would take a flag for four characters, and cut it in half.

/** What the server keeps of a title, which is a little less than of a name. */
const MAX_BYTES = 240;

/** @param {string} text */
const charactersOf = (text) =>
  Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

/** What was typed or pasted last gives way. @param {HTMLInputElement} field @param {number} most */
function trimField(field, most) {
  /** @param {string} text */
  const fits = (text) =>
    new TextEncoder().encode(text).length <= MAX_BYTES && charactersOf(text).length <= most;
  if (fits(field.value)) return;
  const caret = field.selectionEnd ?? field.value.length;
  const rest = field.value.slice(caret);
  const kept = charactersOf(field.value.slice(0, caret)).slice(0, most);
  while (kept.length > 0 && !fits(kept.join('') + rest)) kept.pop();
  field.value = kept.join('');
  field.setRangeText(rest, field.value.length, field.value.length, 'start');
}

/** @param {Event} event */
function onEdit(event) {
  const field = /** @type {HTMLInputElement} */ (event.target);
  const most = Number(field.dataset.characters);
  if (most && !(/** @type {InputEvent} */ (event).isComposing)) trimField(field, most);
}

/** Where a browser cannot count characters, the server alone cuts. */
export function limitCharacters() {
  if (!Intl.Segmenter) return;
  document.addEventListener('input', onEdit, { capture: true });
  document.addEventListener('compositionend', onEdit, { capture: true });
}
