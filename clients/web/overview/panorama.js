// Draws tables that share one board: the picture, the board over it, and the meter above them.

import { byId, setText } from '../base/elements.js';
import { loadPicture } from '../base/parts.js';
import { line } from '../base/words.js';
import { drawShapes, readShapes } from '../core/painter.js';
import { playTone } from '../core/sound.js';
import { gridRatio } from './wall.js';

/** @import {Tables} from './tables.js' */

const PICTURE_PIXELS = 2048;
/** A pattern has no fine detail, and each of its pixels is worked out. */
const PATTERN_PIXELS = 640;

/** @param {string} id @returns {HTMLCanvasElement} */
const canvasOf = (id) => /** @type {any} */ (byId(id));

/** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
function penAtSize(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
}

export class Panorama {
  #tables;
  #size = { width: 0, height: 0 };
  /** @type {typeof import('../picture/picture.js') | undefined} */
  #pictures;
  /** What the backdrop was last painted for. @type {unknown[]} */
  #painted = [];

  /** @param {Tables} tables */
  constructor(tables) {
    this.#tables = tables;
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
    }).observe(byId('panorama-view'));
  }

  /** So that the host's picture is ready when its round begins. */
  async fetchPicture() {
    this.#pictures ??= await loadPicture();
  }

  /** The next round must not begin with a glimpse of this one. */
  forgetPicture() {
    this.#painted = [];
    canvasOf('backdrop').width = canvasOf('parts').width = 0;
  }

  /**
   * Returns whether it has put the banner into the meter, where that hides nothing.
   * @param {string} banner @param {boolean} hasPicture or else it shows the scene's pattern
   */
  draw(banner, hasPicture) {
    const { width, height } = this.#size;
    if (!width || !height) return false;
    const ratio = gridRatio(this.#size);
    const drawn = this.#tables.drawPanorama(Math.floor(width * ratio), Math.floor(height * ratio));
    if (!drawn.image) return false;
    const { image, picture, meter, tones } = drawn;
    const pen = penAtSize(canvasOf('parts'), image.width, image.height);
    pen.putImageData(image, 0, 0);
    drawShapes(pen, readShapes(this.#tables, drawn));
    tones.forEach(playTone);

    const backdrop = this.#paintBackdrop(picture.width / picture.height, hasPicture);
    const [across, down] = [width / image.width, height / image.height];
    const scale = [picture.width / backdrop.width, picture.height / backdrop.height];
    backdrop.style.transform = `scale(${across}, ${down}) translate(${picture.x}px, ${picture.y}px) scale(${scale})`;
    backdrop.style.opacity = `${picture.light}`;

    const verdict = meter.share === 1 ? banner || meter.words : line(banner, meter.words);
    setText('meter-words', meter.hasEnded ? verdict : line(meter.words, meter.remark));
    byId('meter').classList.toggle('urgent', meter.isUrgent);
    byId('meter-fill').style.transform = `scaleX(${meter.share.toFixed(3)})`;
    byId('game').classList.toggle('unveiled', meter.hasEnded);
    return meter.hasEnded;
  }

  /** @param {number} shape its width for a height of 1 @param {boolean} hasPicture */
  #paintBackdrop(shape, hasPicture) {
    const canvas = canvasOf('backdrop');
    const width = hasPicture ? PICTURE_PIXELS : PATTERN_PIXELS;
    // The quarter keeps a rounding error from flipping the height while the view moves.
    const height = Math.floor(width / shape + 0.26);
    const sources = [height, hasPicture, hasPicture && this.#pictures?.chosenPicture()];
    if (sources.every((source, at) => source === this.#painted[at])) return canvas;
    this.#painted = sources;
    const pen = penAtSize(canvas, width, height);
    const pattern = hasPicture ? undefined : this.#tables.drawPattern(width, height);
    if (pattern) pen.putImageData(pattern, 0, 0);
    else this.#pictures?.paintPicture(pen);
    return canvas;
  }
}
