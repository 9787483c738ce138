// Paints the chosen picture on a canvas of any shape. Nothing of an image is ever cut off.

import { make } from '../base/elements.js';
import { DEEP_COLOURS, wash } from './brush.js';
import { paintLandscape } from './landscape.js';
import { chosenPicture } from './store.js';
import { paintWords } from './words.js';

/** @typedef {HTMLCanvasElement | ImageBitmap} Image */

const PALE_COLOURS = ['#fff6e0', '#ffffff', '#dff1ff'];
const SAMPLE_PIXELS = 128;
const BLUR_PIXELS = [48, 8, 32, 128];
/** Of the canvas. */
const LOGO_SIZE = 0.84;

/** @param {Image} image @param {number} side */
function squeezed(image, side) {
  const canvas = make('canvas', { width: side, height: side });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(image, 0, 0, side, side);
  return pen;
}

/**
 * How light the image is where it meets its transparent parts, from 0 to 1: there it must stand out
 * from what lies behind. Undefined for an image that has none to speak of.
 * @param {Image} image
 */
function outlineLightness(image) {
  const { data } = squeezed(image, SAMPLE_PIXELS).getImageData(0, 0, SAMPLE_PIXELS, SAMPLE_PIXELS);
  let [clear, weights, sum] = [0, 0, 0];
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue, opacity] = data.subarray(at, at + 4);
    const around = [0, -1, 1, -SAMPLE_PIXELS, SAMPLE_PIXELS].map((by) => data[at + 4 * by + 3]);
    if (opacity < 200) clear++;
    if (!around.some((each) => each < 200)) continue;
    weights += opacity;
    sum += (opacity * (0.3 * red + 0.59 * green + 0.11 * blue)) / 255;
  }
  return clear > SAMPLE_PIXELS ** 2 / 100 ? sum / (weights || 1) : undefined;
}

/** The colour of an image whose whole border has one, as a logo on white does. @param {Image} image */
function borderColour(image) {
  const { data } = squeezed(image, SAMPLE_PIXELS).getImageData(0, 0, SAMPLE_PIXELS, SAMPLE_PIXELS);
  const last = SAMPLE_PIXELS - 1;
  const border = Array.from({ length: SAMPLE_PIXELS }, (_, at) => [
    ...[at, last * SAMPLE_PIXELS + at],
    ...[at * SAMPLE_PIXELS, at * SAMPLE_PIXELS + last],
  ]).flat();
  const isLikeFirst = (/** @type {number} */ at) =>
    [0, 1, 2].every((part) => Math.abs(data[4 * at + part] - data[part]) < 12);
  return border.every(isLikeFirst) ? `rgb(${data.subarray(0, 3)})` : undefined;
}

/** Not every browser's canvas has a filter that blurs. @param {CanvasRenderingContext2D} pen @param {Image} image */
function paintBlurred(pen, image) {
  const { width, height } = pen.canvas;
  const blurred = BLUR_PIXELS.reduce((from, side) => squeezed(from, side).canvas, image);
  pen.drawImage(blurred, 0, 0, width, height);
  wash(pen, '#0004', '#0004');
}

/** @param {CanvasRenderingContext2D} pen @param {Image} image */
function paintImage(pen, image) {
  const { width, height } = pen.canvas;
  const lightness = outlineLightness(image);
  wash(pen, ...(Number(lightness) < 0.6 ? PALE_COLOURS : DEEP_COLOURS));
  const border = lightness === undefined && borderColour(image);
  if (border) wash(pen, border, border);
  else if (lightness === undefined) paintBlurred(pen, image);
  const fit = Math.min(width / image.width, height / image.height);
  const scale = lightness === undefined ? fit : LOGO_SIZE * fit;
  const [across, down] = [image.width * scale, image.height * scale];
  pen.drawImage(image, (width - across) / 2, (height - down) / 2, across, down);
}

/** @param {CanvasRenderingContext2D} pen */
export function paintPicture(pen) {
  const { image, words } = chosenPicture();
  pen.save();
  pen.imageSmoothingQuality = 'high';
  if (image) paintImage(pen, image);
  else if (words) paintWords(pen, words);
  else paintLandscape(pen);
  pen.restore();
}
