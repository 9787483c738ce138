// This tab's place in a room: how it gets in, and what it keeps in order to get back.

import { tell } from '../base/dialogs.js';
import { recallKeys, rememberKeys, rememberVisit, roomLink } from '../base/rooms.js';
import { browserId, myName } from '../base/settings.js';
import { randomSeed } from '../core/core.js';
import { attachSocket } from '../core/socket.js';

/** @import {Visit} from '../base/rooms.js' */

const NOT_KEPT = 'Your seat and score could not be kept while you were away, so you start afresh.';

export class Connection {
  room = '';
  /** Whether the user chose to watch. One who waits for a seat or a heat did not. */
  watch = false;
  /** @type {Visit} */
  visit = {};
  isHost = false;
  /** Of a party. */
  isGuest = false;
  /** The newest such message. @type {import('../party/party-view.js').Party | undefined} */
  party;

  /** @param {import('../core/core.js').Core} core */
  constructor(core) {
    this.core = core;
    const path = () => `ws/${this.room}${this.watch ? '?watch' : ''}`;
    attachSocket(core, path, (message) => this.#receive(message));
    addEventListener('pagehide', () => this.#remember(this.visit));
  }

  /** @param {string} room @param {boolean} watch @param {Visit} visit */
  connect(room, watch, visit) {
    this.room = room;
    this.#setWatching(watch);
    this.#remember(visit);
    const { world = '', options, token = '', fresh = false } = visit;
    const { password = '', hostToken = '' } = fresh ? {} : recallKeys(room);
    const who = [this.visit.token && token, browserId(), password, hostToken].map(
      (text) => text ?? '',
    );
    const what = [world, options ? JSON.stringify(options) : ''];
    this.core.call(
      'connect',
      myName(),
      ...what,
      ...who,
      watch,
      fresh,
      randomSeed(),
      this.core.now(),
    );
  }

  /** Also gives the seat that is held the newest name. */
  takeSeat() {
    this.#setWatching(false);
    this.core.call('client_take_seat', myName());
  }

  justWatch() {
    this.#setWatching(true);
    this.#remember(this.visit);
    this.core.call('client_watch');
  }

  leave() {
    this.core.call('client_leave');
    this.forget();
  }

  forget() {
    this.#remember({});
  }

  retry() {
    this.core.call('client_retry', this.core.now());
  }

  /** Says so if it cannot be sent. @param {object} message */
  send(message) {
    if (!this.core.send(message)) tell('That was not sent, as the connection is lost.');
  }

  /** @param {string} command */
  command(command, keys = {}) {
    this.send({ type: 'command', command, ...keys });
  }

  /** @param {Visit} visit */
  #remember(visit) {
    this.visit = this.watch ? { ...visit, token: undefined } : visit;
    rememberVisit(this.room, this.visit);
  }

  /** The address follows the role, so that a reload keeps it. @param {boolean} watch */
  #setWatching(watch) {
    this.watch = watch;
    history.replaceState(null, '', roomLink(this.room, watch));
  }

  /** @param {any} message */
  #receive(message) {
    const { type, code } = message;
    if (type === 'welcome') this.#welcomed(message);
    else if (type === 'party') this.#partyChanged(message);
    else if (type === 'error' && this.party && /^bad_(command|message)$/.test(code)) {
      tell(`${message.message}`);
    }
  }

  /** @param {any} welcome */
  #welcomed({ world, options, token, guest, reason, party: isParty, host_token: hostToken }) {
    const before = this.visit;
    const isSameGuest = guest !== undefined && guest === before.guest;
    if (before.token && before.token !== token && !isSameGuest && !reason) tell(NOT_KEPT);
    this.isHost = Boolean(hostToken);
    this.isGuest = Boolean(isParty && token);
    if (hostToken) rememberKeys(this.room, { hostToken });

    if (!isParty) this.party = undefined;
    // What would open an open room again cannot bring a party back.
    const recipe = isParty ? {} : options ? { world, options } : before;
    this.#remember({ world: recipe.world, options: recipe.options, token, guest });
    if (!isParty) rememberKeys(this.room, { isParty: false, ...(options && recipe) });
  }

  /** @param {import('../party/party-view.js').Party} party */
  #partyChanged(party) {
    if (!Array.isArray(party.guests) || !Array.isArray(party.plan)) return;
    if (!this.party || this.party.results_id !== party.results_id) {
      rememberKeys(this.room, { isParty: true, results: party.results_id });
    }
    this.party = party;
  }
}
