// Draws the core's list of shapes (common/draw/shape.h) on a canvas.

import { giveUp } from '../base/dialogs.js';
import { picture } from './assets.js';

/** @import {Core, ShapeList} from './core.js' */

const [BOX, ELLIPSE, LINE, TRIANGLE, TEXT, ARC, PICTURE] = [0, 1, 2, 3, 4, 5, 6];
const SHAPE_WORDS = 10;
const LEGEND_PIXELS = 144;

export const calm = matchMedia('(prefers-reduced-motion: reduce)');

/** @param {number} colour as 0xRRGGBBAA */
export const cssColour = (colour) => `#${colour.toString(16).padStart(8, '0')}`;

/**
 * Gives a canvas one pixel for each of the screen's, and a pen that draws in CSS pixels.
 * Asking anew for each picture catches a zoom and a move to another screen as well as a resize.
 * @param {HTMLCanvasElement} canvas
 */
function fitCanvas(canvas) {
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
  // The isolate gives a text the direction of its own first letter, whatever the page's is.
  pen.fillText(`\u2068${text}\u2069`, x - align * width, y);
}

/** @param {CanvasRenderingContext2D} pen @param {number} kind @param {Float32Array} shape */
function trace(pen, kind, [x, y, u, v, a, b, stroke]) {
  pen.beginPath();
  if (kind === BOX) {
    if (a > 0 && pen.roundRect) pen.roundRect(x, y, u, v, a);
    else pen.rect(x, y, u, v);
  } else if (kind === ELLIPSE) {
    pen.ellipse(x, y, Math.abs(u), Math.abs(v), Math.atan2(b, a), 0, 2 * Math.PI);
  } else if (kind === ARC) {
    pen.arc(x, y, Math.abs(u), a, b);
  } else {
    pen.moveTo(x, y);
    pen.lineTo(u, v);
    if (kind === TRIANGLE) pen.lineTo(a, b);
  }
  if (stroke > 0) {
    pen.lineWidth = stroke;
    pen.lineCap = kind === ARC ? 'butt' : 'round';
    pen.strokeStyle = pen.fillStyle;
    pen.stroke();
  } else if (kind !== LINE && kind !== ARC) pen.fill();
}

/**
 * @param {CanvasRenderingContext2D} pen @param {string} file @param {number} colour
 * @param {Float32Array} shape
 */
function stamp(pen, file, colour, [x, y, u, v, a, b]) {
  const image = picture(file);
  if (!image) return trace(pen, ELLIPSE, Float32Array.of(x, y, u / 2, v / 2, a, b, 0));
  pen.save();
  pen.globalAlpha = (colour & 0xff) / 0xff;
  pen.transform(a, b, -b, a, x, y);
  pen.drawImage(image, -u / 2, -v / 2, u, v);
  pen.restore();
}

/** @param {Pick<Core, 'bytes' | 'text'>} core @param {ShapeList} list */
export function readShapes(core, { shapes, shapeCount, texts }) {
  const words = new Uint32Array(core.bytes.buffer, shapes, shapeCount * SHAPE_WORDS);
  const floats = new Float32Array(words.buffer, shapes, words.length);
  return Array.from({ length: shapeCount }, (_, index) => {
    const at = index * SHAPE_WORDS;
    const kind = words[at];
    const text = kind === TEXT || kind === PICTURE ? core.text(texts + words[at + 9]) : '';
    return { kind, colour: words[at + 1], numbers: floats.subarray(at + 2, at + 9), text };
  });
}

/** @param {CanvasRenderingContext2D} pen @param {ReturnType<typeof readShapes>} shapes */
export function drawShapes(pen, shapes) {
  pen.textBaseline = 'middle';
  pen.textAlign = 'left';
  let ink = -1;
  for (const { kind, colour, numbers, text } of shapes) {
    if (ink !== colour) pen.fillStyle = cssColour(colour);
    ink = colour;
    if (kind === TEXT) write(pen, text, numbers);
    else if (kind === PICTURE) stamp(pen, text, colour, numbers);
    else trace(pen, kind, numbers);
  }
}

/**
 * Draws the moment that the core has advanced to. `zoom` lays it out for a canvas that many times
 * smaller, and magnifies that.
 * @param {Core} core @param {HTMLCanvasElement} canvas
 */
export function paint(core, canvas, touch = false, zoom = 1) {
  const { pen, width, height } = fitCanvas(canvas);
  pen.scale(zoom, zoom);
  core.call('set_viewport', width / zoom, height / zoom, touch, calm.matches);
  const drawn = core.draw();
  pen.fillStyle = drawn.background ? cssColour(drawn.background) : '#0b0e1a';
  pen.fillRect(0, 0, width, height);
  drawShapes(pen, readShapes(core, drawn));
  return drawn;
}

/**
 * Takes a scene's legend apart, so that its words can be set as text. Each row begins with a tile
 * like the first, and has its words to the right of that (common/draw/legend.c).
 * @param {Core} core @param {import('./core.js').Scene} scene
 */
export function legendRows(core, scene) {
  const shapes = readShapes(core, core.legend(scene));
  const [left, , side] = shapes[0]?.numbers ?? [];
  /** @type {{top: number, shapes: typeof shapes, words: string[]}[]} */
  const rows = [];
  for (const shape of shapes) {
    const [x, top, width, , , , stroke] = shape.numbers;
    if (shape.kind === BOX && x === left && width === side && !stroke) {
      rows.push({ top, shapes: [], words: [] });
    }
    const row = rows[rows.length - 1];
    if (shape.kind === TEXT && x > left + side) row.words.push(shape.text);
    else row.shapes.push(shape);
  }
  return rows.map(({ top, shapes: icon, words }) => {
    const canvas = document.createElement('canvas');
    canvas.width = canvas.height = LEGEND_PIXELS;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    pen.scale(LEGEND_PIXELS / side, LEGEND_PIXELS / side);
    pen.translate(-left, -top);
    drawShapes(pen, icon);
    return { canvas, words };
  });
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
