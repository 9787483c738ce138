// Tells a browser that is too old so. This file is in the oldest syntax, as main.js would not parse.
// Every browser that has these two style rules has all else that the page needs.

if (
  !window.WebAssembly ||
  !window.CSS ||
  !CSS.supports('selector(:has(a))') ||
  !CSS.supports('container-type', 'size')
) {
  /** @type {HTMLElement} */ (document.getElementById('too-old')).removeAttribute('hidden');
}
