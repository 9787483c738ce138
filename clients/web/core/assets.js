// A world's pictures and sounds. Each is fetched once, when its world is first played.

/** @type {Map<string, Promise<void>>} */
const requests = new Map();
/** @type {Map<string, HTMLImageElement>} */
const pictures = new Map();
/** @type {Map<string, AudioBuffer>} */
const recordings = new Map();

const RETRY_MS = 3000;

/** @param {string} file */
async function load(file) {
  const address = `assets/${encodeURIComponent(file)}`;
  if (file.endsWith('.png')) {
    const image = Object.assign(new Image(), { src: address });
    await image.decode();
    pictures.set(file, image);
  } else {
    const bytes = await (await fetch(address)).arrayBuffer();
    // This kind of context needs no gesture and no device.
    recordings.set(file, await new OfflineAudioContext(1, 1, 48000).decodeAudioData(bytes));
  }
}

/** Resolves once each has come or failed. @param {import('./core.js').Scene} scene */
export function loadAssets({ assets }) {
  for (const { text: file } of assets) {
    if (requests.has(file)) continue;
    const forgetSoon = () => void setTimeout(() => requests.delete(file), RETRY_MS);
    requests.set(file, load(file).catch(forgetSoon));
  }
  return Promise.all(assets.map(({ text }) => requests.get(text)));
}

/** @param {string} file */
export const picture = (file) => pictures.get(file);

/** @param {string} file */
export const recording = (file) => recordings.get(file);
