// Keeps the host's choice in this browser, for all of its tabs.

/**
 * With neither, it is the built-in picture.
 * @typedef {{words?: string, image?: HTMLCanvasElement | ImageBitmap}} Choice
 * @typedef {{words?: string, png?: ArrayBuffer, chosenMs?: number}} Stored
 */

const [DATABASE, TABLE, KEY] = ['carom', 'pictures', 'chosen'];
/** The next host of a shared computer must not uncover this one's photo. */
const KEPT_MS = 24 * 60 * 60 * 1000;

const otherTabs = new BroadcastChannel('carom:picture');
/** @type {Choice} */
let chosen = {};
/** A write that comes later must not be overtaken by an image that is slow to encode. */
let writing = Promise.resolve();

/** It is a new object after each change. */
export const chosenPicture = () => chosen;

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode @param {(table: IDBObjectStore) => IDBRequest} act */
async function transact(mode, act) {
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
  const database = await resultOf(opening);
  const transaction = database.transaction(TABLE, mode);
  const request = act(transaction.objectStore(TABLE));
  database.close();
  // Only the transaction knows that the disk was full.
  await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
  return request.result;
}

/** Where the browser stores nothing, there is nothing to restore. */
export async function restorePicture() {
  try {
    /** @type {Stored} */
    const stored = (await transact('readonly', (table) => table.get(KEY))) ?? {};
    const { words, png, chosenMs = Date.now() } = stored;
    if (Date.now() - chosenMs > KEPT_MS) return await choosePicture({});
    chosen = { words, image: png && (await createImageBitmap(new Blob([png]))) };
  } catch {}
}

/** @param {string | undefined} words @param {HTMLCanvasElement} [image] */
async function write(words, image) {
  // Safari's private windows store no Blob.
  const png = image && (await (await new Promise((done) => image.toBlob(done))).arrayBuffer());
  await transact('readwrite', (table) =>
    words || png ? table.put({ words, png, chosenMs: Date.now() }, KEY) : table.delete(KEY),
  );
  otherTabs.postMessage('');
}

/**
 * It applies at once. Rejects if it will not outlast the page.
 * @param {{words?: string, image?: HTMLCanvasElement}} choice
 */
export function choosePicture({ words, image }) {
  chosen = { words, image };
  writing = writing.catch(() => {}).then(() => write(words, image));
  return writing;
}

otherTabs.onmessage = restorePicture;
