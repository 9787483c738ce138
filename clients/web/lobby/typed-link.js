// Where a Join box leads: it is given a code, a room's name, or a message with a link in it.

import { replayLink, resultsLink, roomLink, toRoomName } from '../base/rooms.js';

/** Each finds what follows a link's host, up to a space or a sign that closes a quotation. */
const LINKS = [
  /https?:\/\/[^\s/?]+([^\s\p{Pe}\p{Pf}>"，。、！]*)/iu,
  /(?:\w\.[a-z][\w-]+|\.\d+\.\d+|:\d+|\]|localhost|^(?=[/?]))([/?][^\s\p{Pe}\p{Pf}>"，。、！]*)/iu,
];
const END_OF_SENTENCE = /[^\P{P}/-]+$/u;

/** @param {string} text */
const roomAddress = (text, watch = false) => roomLink(toRoomName(text) || text, watch);

/**
 * An address of this page, or undefined for a link that leads only to a lobby.
 * @param {string} typed
 */
export function addressOfJoin(typed) {
  const setUp = typed.match(/#set-up=\S*%7D/i);
  if (setUp) return `./${setUp[0]}`;
  // Only this page's own host can be told from a word, if it has no dot and no port.
  const text = typed.trim().replace(`${location.host}/`, 'localhost/');
  const rest = LINKS.map((link) => text.match(link)).find(Boolean)?.[1];
  if (rest === undefined) return roomAddress(text.replace(/^room=/, ''));

  const [path, search] = rest.replace(/#.*/, '').replace(END_OF_SENTENCE, '').split('?');
  const isLobby = path.replace(/\/?(index\.html)?$/, '/') === location.pathname;
  const last = (!isLobby && path.split('/').findLast(Boolean)) || '';
  // The query comes first, so its room counts before one in the path.
  const query = new URLSearchParams(`${search}&room=${last.replace(/^room=/, '')}`);
  const [room, replay, results] = ['room', 'replay', 'results'].map((key) => query.get(key));
  if (replay) return replayLink(replay);
  if (results) return resultsLink(results);
  if (room) return roomAddress(room, query.has('watch'));
}
