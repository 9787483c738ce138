// Draws the core's list of shapes (common/draw/shape.h) on a canvas.

import { giveUp } from '../base/elements.js';

/** @import {Core, Frame} from './core.js' */

const [BOX, ELLIPSE, LINE, TRIANGLE, TEXT] = [0, 1, 2, 3, 4];
const SHAPE_WORDS = 10;

export const calm = matchMedia('(prefers-reduced-motion: reduce)');

/** @param {number} colour as 0xRRGGBBAA */
export const cssColour = (colour) => `#${colour.toString(16).padStart(8, '0')}`;

/**
 * Gives a canvas one pixel for each of the screen's, and a pen that draws in CSS pixels.
 * Asking anew for each picture catches a zoom and a move to another screen as well as a resize.
 * @param {HTMLCanvasElement} canvas
 */
export function fitCanvas(canvas) {
  const { width, height } = canvas.getBoundingClientRect();
  const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) {
    canvas.width = across;
    canvas.height = down;
  }
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
  pen.setTransform(across / width, 0, 0, down / height, 0, 0);
  return { pen, width, height };
}

/** @param {CanvasRenderingContext2D} pen @param {string} text @param {Float32Array} shape */
function write(pen, text, [x, y, size, maxWidth, align]) {
  /** @param {number} pixels */
  const measure = (pixels) => {
    pen.font = `600 ${pixels.toFixed(1)}px system-ui, sans-serif`;
    return pen.measureText(text).width;
  };
  let width = measure(size);
  if (maxWidth && width > maxWidth) width = measure((size * maxWidth) / width);
  pen.fillText(text, x - align * width, y);
}

/** @param {CanvasRenderingContext2D} pen @param {number} kind @param {Float32Array} shape */
function trace(pen, kind, [x, y, u, v, a, b, stroke]) {
  pen.beginPath();
  if (kind === BOX) {
    if (a > 0 && pen.roundRect) pen.roundRect(x, y, u, v, a);
    else pen.rect(x, y, u, v);
  } else if (kind === ELLIPSE) {
    pen.ellipse(x, y, Math.abs(u), Math.abs(v), Math.atan2(b, a), 0, 2 * Math.PI);
  } else {
    pen.moveTo(x, y);
    pen.lineTo(u, v);
    if (kind === TRIANGLE) pen.lineTo(a, b);
  }
  if (stroke > 0) {
    pen.lineWidth = stroke;
    pen.strokeStyle = pen.fillStyle;
    pen.stroke();
  } else if (kind !== LINE) pen.fill();
}

/**
 * Advances the core to a moment, and draws that.
 * @param {Core} core
 * @param {HTMLCanvasElement} canvas
 * @param {number} timeMs
 * @returns {Frame}
 */
export function paint(core, canvas, timeMs, touch = false) {
  const { pen, width, height } = fitCanvas(canvas);
  core.call('set_viewport', width, height, touch, calm.matches);
  const frame = core.frame(timeMs);

  pen.fillStyle = frame.scene ? cssColour(frame.background) : '#0b0e1a';
  pen.fillRect(0, 0, width, height);
  pen.lineCap = 'round';
  pen.textBaseline = 'middle';

  const words = new Uint32Array(core.bytes.buffer, frame.shapes, frame.shapeCount * SHAPE_WORDS);
  const floats = new Float32Array(words.buffer, frame.shapes, words.length);
  for (let at = 0, colour = -1; at < words.length; at += SHAPE_WORDS) {
    if (colour !== words[at + 1]) {
      colour = words[at + 1];
      pen.fillStyle = cssColour(colour);
    }
    const shape = floats.subarray(at + 2, at + 9);
    if (words[at] === TEXT) write(pen, core.text(frame.texts + words[at + 9]), shape);
    else trace(pen, words[at], shape);
  }
  return frame;
}

/** Calls `draw` before each picture that the screen shows. @param {(timeMs: number) => void} draw */
export function everyFrame(draw) {
  requestAnimationFrame((timeMs) => {
    try {
      draw(timeMs);
    } catch (error) {
      giveUp(error);
    }
    everyFrame(draw);
  });
}
