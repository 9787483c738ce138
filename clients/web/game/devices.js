// Tells a core what the keyboard, the mouse, fingers and gamepads do.

import { byId, fill, make } from '../base/elements.js';

/** @import {Core, Scene} from '../core/core.js' */

export const [LEFT, RIGHT, UP, DOWN, LAUNCH, FIRST_BUTTON] = [0, 1, 2, 3, 4, 6];
const [GONE, HOVERING, PRESSED] = [0, 1, 2];

/** By place on the keyboard, whatever its layout. @type {Record<string, number>} */
const KEYS = {
  ArrowLeft: LEFT,
  KeyA: LEFT,
  ArrowRight: RIGHT,
  KeyD: RIGHT,
  ArrowUp: UP,
  KeyW: UP,
  ArrowDown: DOWN,
  KeyS: DOWN,
  Space: LAUNCH,
  Enter: LAUNCH,
};
// The core tells sources apart by number: the keys above come first.
const [BUTTON_KEY_SOURCE, GAMEPAD_SOURCE, SCREEN_SOURCE] = [29, 30, 31];
const STICK_THRESHOLD = 0.35;
const PAD_START = 9;

let touch = matchMedia('(pointer: coarse)').matches;

/** Whether a finger steers. */
export const usesTouch = () => touch;

/** Whether a key press is meant for a menu or for the browser. @param {KeyboardEvent} event */
export function isForMenu({ target, code, ctrlKey, metaKey, altKey }) {
  const controls = `dialog,select,#party${KEYS[code] === LAUNCH ? ',button,a' : ''}`;
  return ctrlKey || metaKey || altKey || /** @type {Element} */ (target).closest?.(controls);
}

/** A button is named by its letter, or on a keyboard of another script by its place. @param {KeyboardEvent} event */
const letterOf = ({ key, code }) =>
  (/^[ a-z0-9]$/i.test(key) ? key : code.replace(/^(Key|Digit)/, '')).toLowerCase();

export class Devices {
  #core;
  #onPause;
  /** The world's own. @type {Scene['buttons']} */
  #buttons = [];
  /** Where each finger is, oldest first. @type {Map<number, PointerEvent>} */
  #fingers = new Map();
  /** What the gamepads hold, by key. @type {boolean[]} */
  #held = [];
  #startHeld = false;

  /** @param {Core} core @param {() => void} onPause */
  constructor(core, onPause) {
    this.#core = core;
    this.#onPause = onPause;
    document.onkeydown = document.onkeyup = (event) => this.#key(event);
    window.onblur = document.onvisibilitychange = () => this.release();

    const stage = byId('stage');
    stage.oncontextmenu = (event) => event.preventDefault();
    for (const type of ['down', 'move', 'up', 'cancel', 'leave']) {
      stage.addEventListener(`pointer${type}`, (event) =>
        this.#pointer(type, /** @type {PointerEvent} */ (event)),
      );
    }
  }

  /** From now on they steer this core. @param {Core} core */
  steer(core) {
    if (core !== this.#core) this.release();
    this.#core = core;
  }

  /** @param {Scene['buttons']} buttons */
  offerButtons(buttons) {
    this.#buttons = buttons;
    fill('buttons', touch ? buttons : [], ({ label }, at) => this.#screenButton(label, at));
  }

  release() {
    this.#fingers.clear();
    this.#core.call('client_release');
  }

  /** Gamepads send no events, so they are read before each frame. */
  pollGamepads() {
    const pads = navigator.getGamepads?.() ?? [];
    /** @type {(button: number, axis?: number, sign?: number) => boolean} */
    const holds = (button, axis = 0, sign = 0) =>
      pads.some(
        (pad) => pad && (pad.buttons[button]?.pressed || sign * pad.axes[axis] > STICK_THRESHOLD),
      );
    // In the order of the keys, with the buttons of the standard layout.
    const held = [holds(14, 0, -1), holds(15, 0, 1), holds(12, 1, -1), holds(13, 1, 1), holds(0)];
    this.#buttons.forEach(({ pad }, at) => {
      held[FIRST_BUTTON + at] = holds(pad);
    });
    for (let key = 0; key < Math.max(held.length, this.#held.length); key++) {
      if (!held[key] === !this.#held[key]) continue;
      this.#core.call('client_key', key, GAMEPAD_SOURCE, Boolean(held[key]));
    }
    this.#held = held;
    if (holds(PAD_START) && !this.#startHeld) this.#onPause();
    this.#startHeld = holds(PAD_START);
  }

  /** @param {string} label @param {number} at */
  #screenButton(label, at) {
    const button = make('button', { tabIndex: -1 }, label);
    button.onpointerdown = button.onlostpointercapture = ({ type, pointerId }) => {
      const down = type === 'pointerdown';
      if (down) button.setPointerCapture(pointerId);
      button.classList.toggle('held', down);
      this.#core.call('client_key', FIRST_BUTTON + at, SCREEN_SOURCE, down);
    };
    return button;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { type, key, code = '', repeat } = event;
    const down = type === 'keydown';
    // macOS reports no release for a key that is let go under Command.
    if (key === 'Meta') this.release();
    if (!code || (down && isForMenu(event))) return;
    const source = Object.keys(KEYS).indexOf(code);
    const button = this.#buttons.findIndex((each) => each.key === letterOf(event));
    if (down && (source >= 0 || button >= 0)) event.preventDefault();
    if (repeat) return;
    if (source >= 0) this.#core.call('client_key', KEYS[code], source, down);
    if (button >= 0) this.#core.call('client_key', FIRST_BUTTON + button, BUTTON_KEY_SOURCE, down);
    else if (down && code === 'KeyP') this.#onPause();
  }

  /** @param {string} type @param {PointerEvent} event */
  #pointer(type, event) {
    const { pointerId, pointerType, buttons } = event;
    if (type === 'down') {
      if (/** @type {Element} */ (event.target).closest('a,button,ol')) return;
      touch = pointerType === 'touch';
      byId('stage').setPointerCapture(pointerId);
    }
    if (pointerType !== 'touch') {
      const over = type !== 'leave' && type !== 'cancel';
      const pressed = buttons & 1 && byId('stage').hasPointerCapture(pointerId);
      return this.#point(event, pressed ? PRESSED : over ? HOVERING : GONE);
    }
    // The newest finger steers, and when it lifts the one before takes over.
    if (type === 'down' || (type === 'move' && this.#fingers.has(pointerId))) {
      this.#fingers.set(pointerId, event);
    } else if (!this.#fingers.delete(pointerId)) return;
    const finger = [...this.#fingers.values()].pop();
    this.#point(finger ?? event, finger ? PRESSED : GONE);
  }

  /** @param {PointerEvent} event @param {number} state */
  #point({ clientX, clientY }, state) {
    const { left, top } = byId('board').getBoundingClientRect();
    this.#core.call('pointer', clientX - left, clientY - top, state);
  }
}
