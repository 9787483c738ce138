// Draws the tables. The grid and the close view each have a canvas, and the tour only moves those.

import { byId } from '../base/elements.js';
import { cssColour, drawShapes, readShapes } from '../core/painter.js';
import { playTone } from '../core/sound.js';

/** @import {Tables, Tile, View} from './tables.js' */

/** The grid keeps its picture, so when time is short the tiles take turns to be drawn anew. */
const GRID_MS = 9;
const MOVING_GRID_MS = 2;
const MAX_GRID_PIXELS = 1920 * 1080;

/** The grid's pixels for each CSS pixel. @param {{width: number, height: number}} size */
export const gridRatio = ({ width, height }) =>
  Math.min(devicePixelRatio, Math.sqrt(MAX_GRID_PIXELS / (width * height)));

/**
 * Sizes a canvas, which is measured in CSS pixels.
 * @param {string} id @param {number} width @param {number} height @param {number} ratio
 */
function penOf(id, width, height, ratio) {
  const canvas = /** @type {HTMLCanvasElement} */ (/** @type {unknown} */ (byId(id)));
  const [across, down] = [width, height].map((size) => Math.round(size * ratio));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
}

/** @param {CanvasRenderingContext2D} pen @param {number} colour or 0 for the page's */
function clear(pen, colour) {
  pen.resetTransform();
  pen.fillStyle = colour ? cssColour(colour) : '#0b0e1a';
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
}

export class Wall {
  #tables;
  /** The tile whose turn it is, from 0. */
  #next = 0;
  /** Whether the grid's picture is too old to be mended a few tiles at a time. */
  #isStale = true;

  /** @param {Tables} tables */
  constructor(tables) {
    this.#tables = tables;
  }

  forgetPicture() {
    this.#isStale = true;
  }

  /** @param {View} view @param {number} width @param {number} height */
  draw(view, width, height) {
    const tile = view.tiles[view.close - 1];
    const isHidden = Boolean(tile) && view.closeness === 1;
    byId('grid').hidden = isHidden;
    byId('close').hidden = !tile;
    // A browser would paint the numbers at the size of the zoom, and keep that huge picture.
    byId('tiles').hidden = Boolean(tile);
    if (!isHidden) this.#drawGrid(view, width, height);
    if (tile) this.#drawClose(tile, view.closeness, width, height);
    else byId('grid').removeAttribute('style');
  }

  /** @param {View} view @param {number} width @param {number} height */
  #drawGrid({ tiles, close }, width, height) {
    const ratio = gridRatio({ width, height });
    const pen = penOf('grid-picture', width, height, ratio);
    if (this.#isStale) clear(pen, 0);
    const endMs = this.#isStale ? Infinity : performance.now() + (close ? MOVING_GRID_MS : GRID_MS);
    this.#isStale = false;
    for (let turns = tiles.length; turns > 0; turns--) {
      const at = this.#next % tiles.length;
      this.#next = at + 1;
      this.#drawTile(pen, at + 1, Math.round(tiles[at].x * ratio), Math.round(tiles[at].y * ratio));
      if (performance.now() > endMs) return;
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} heat @param {number} x @param {number} y */
  #drawTile(pen, heat, x, y) {
    const { image, ...shapes } = this.#tables.drawTile(heat);
    if (!image) return;
    pen.putImageData(image, x, y);
    if (!shapes.shapeCount) return;
    pen.save();
    pen.translate(x, y);
    pen.beginPath();
    pen.rect(0, 0, image.width, image.height);
    pen.clip();
    drawShapes(pen, readShapes(this.#tables, shapes));
    pen.restore();
  }

  /** @param {Tile} tile @param {number} closeness @param {number} width @param {number} height */
  #drawClose(tile, closeness, width, height) {
    const most = Math.min(width / tile.width, height / tile.height);
    const [across, down] = [tile.width, tile.height].map((size) => Math.round(size * most));
    const picture = this.#tables.drawClose(across, down);
    const pen = penOf('close', across, down, devicePixelRatio);
    clear(pen, picture.background);
    pen.scale(devicePixelRatio, devicePixelRatio);
    drawShapes(pen, readShapes(this.#tables, picture));
    picture.tones.forEach(playTone);

    // A zoom looks even when it grows by the same factor in each moment.
    const zoom = most ** closeness;
    const share = most > 1 ? (zoom - 1) / (most - 1) : closeness;
    const x = tile.x + (Math.round((width - across) / 2) - tile.x) * share;
    const y = tile.y + (Math.round((height - down) / 2) - tile.y) * share;
    byId('close').style.transform = `translate(${x}px, ${y}px) scale(${zoom / most})`;
    Object.assign(byId('grid').style, {
      transform: `translate(${x - tile.x * zoom}px, ${y - tile.y * zoom}px) scale(${zoom})`,
      opacity: 1 - closeness ** 2,
    });
  }
}
