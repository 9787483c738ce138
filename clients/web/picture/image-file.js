// Reads the file that a host has chosen.

import { make } from '../base/elements.js';
import { t } from '../base/language.js';

const MAX_MEGABYTES = 50;
/** Decoding takes four bytes for each pixel, however small the file is. */
const MAX_MEGAPIXELS = 120;
const KEPT_PIXELS = 2048;

/** A file that cannot be used. Its message is for the host. */
export class ImageFault extends Error {}

/** @param {File} file */
function unreadable({ name, type }) {
  return new ImageFault(
    /hei[cf]$/i.test(type || name)
      ? t('This browser cannot read HEIC photos. Save it as a JPEG, or take a screenshot of it.')
      : t('That file is not an image that this browser can read. Choose a JPEG, PNG or SVG.'),
  );
}

/** A browser learns the size from the file's head, and decodes nothing yet. @param {File} file */
async function open(file) {
  const image = make('img', { src: URL.createObjectURL(file) });
  try {
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    return image;
  } catch {
    throw unreadable(file);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** An `img` would show what there is of a damaged file. @param {File} file */
const decodeWhole = (file) =>
  createImageBitmap(file).catch(() => {
    throw new ImageFault(t('That image is damaged or incomplete. Save or download it again.'));
  });

/**
 * Gives it upright, with its transparency, and no larger than a screen needs. Rejects with an
 * ImageFault.
 * @param {File} file
 */
export async function readImageFile(file) {
  if (file.size > MAX_MEGABYTES * 1e6) {
    const most = MAX_MEGABYTES;
    throw new ImageFault(t('That file is over {most} MB. Choose a smaller copy.', { most }));
  }
  const image = await open(file);
  const { naturalWidth: width, naturalHeight: height } = image;
  const isDrawing = file.type === 'image/svg+xml';
  if (!width || !height) throw unreadable(file);
  if (!isDrawing && width * height > MAX_MEGAPIXELS * 1e6) {
    const most = MAX_MEGAPIXELS;
    throw new ImageFault(
      t('That image has over {most} million pixels. Choose a smaller copy.', { most }),
    );
  }
  const source = isDrawing ? image : await decodeWhole(file);
  const scale = Math.min(KEPT_PIXELS / Math.max(width, height), isDrawing ? Infinity : 1);
  const canvas = make('canvas', {
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(source, 0, 0, canvas.width, canvas.height);
  if (source instanceof ImageBitmap) source.close();
  // A browser lets no script read a drawing that has a web page inside it.
  try {
    pen.getImageData(0, 0, 1, 1);
  } catch {
    throw unreadable(file);
  }
  return canvas;
}
