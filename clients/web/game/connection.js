// This tab's place in a room: how it gets in, and what it keeps in order to get back.

import { tell } from '../base/dialogs.js';
import { t, translateError } from '../base/language.js';
import { recallKeys, rememberKeys, rememberVisit, roomLink } from '../base/rooms.js';
import { browserId, forgetBrowserId, myName, preferences } from '../base/settings.js';
import { Claim, NameOffer, randomSeed } from '../core/core.js';
import { attachSocket } from '../core/socket.js';

/** @import {Visit} from '../base/rooms.js' */

/**
 * A name is sent only to a room that uses names. Whoever opens one knows whether it does.
 * @param {Visit} visit
 */
function nameOffer({ world, options, token }) {
  if ((world || options) && !options?.nicknames) return NameOffer.AT_ONCE;
  return token || preferences.get('name') !== undefined ? NameOffer.ON_REQUEST : NameOffer.UNCHOSEN;
}

export class Connection {
  room = '';
  /** Whether the user chose to watch. One who waits for a seat or a place did not. */
  watch = false;
  /** @type {Visit} */
  visit = {};
  isHost = false;
  /** Of a party. */
  isGuest = false;
  /** Whether its guest came after the last run, and so belongs to the next group. */
  isNewcomer = false;
  /** The newest such message. @type {import('../party/party-view.js').Party | undefined} */
  party;
  /** The room's, as of its newest welcome. @type {Record<string, any>} */
  options = {};
  /** @type {number | undefined} */
  chosenTeam;

  /** @param {import('../core/core.js').Core} core */
  constructor(core) {
    this.core = core;
    const path = () => `ws/${this.room}${this.watch ? '?watch' : ''}`;
    this.isBlocked = attachSocket(core, path, (message) => this.#receive(message));
    addEventListener('pagehide', () => {
      this.#remember(this.visit);
      if (this.isHost) rememberKeys(this.room, { hostedMs: Date.now() });
    });
  }

  /** @param {string} room @param {boolean} watch @param {Visit} visit */
  connect(room, watch, visit) {
    this.room = room;
    this.#setWatching(watch);
    this.#remember(visit);
    const { world = '', options, fresh = false } = visit;
    const keys = fresh ? {} : recallKeys(room);
    // A party's token is the browser's and not the tab's, so that any tab learns of a new group.
    const { token, claim = Claim.SEAT } = keys.token ? { ...keys, claim: Claim.PARTY } : this.visit;
    const who = [watch ? '' : token, browserId(), keys.password, keys.hostToken].map(
      (text) => text ?? '',
    );
    const what = [world, options ? JSON.stringify(options) : ''];
    this.core.call(
      'connect',
      myName(),
      nameOffer(this.visit),
      ...what,
      ...who,
      claim,
      watch,
      fresh,
      randomSeed(),
      this.core.now(),
    );
  }

  get hasNicknames() {
    return Boolean((this.party ?? this.options).nicknames);
  }

  /** Also gives the seat that is held the newest name. */
  takeSeat() {
    this.#setWatching(false);
    this.core.call('client_take_seat', myName());
  }

  /** Joins a party with no claim to an earlier place. */
  joinAfresh() {
    rememberKeys(this.room, { token: undefined });
    this.connect(this.room, false, {});
  }

  /** The guest who had this browser leaves, and nothing leads back to them. */
  joinAsSomeoneNew() {
    this.leave();
    forgetBrowserId();
    this.joinAfresh();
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
    if (!this.core.send(message)) tell(t('That was not sent, as the connection is lost.'));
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
      tell(translateError(`${message.message}`));
    }
  }

  /** @param {any} welcome */
  #welcomed({
    world,
    options,
    token,
    waiting,
    party: isParty,
    host_token: hostToken,
    chosen_team,
  }) {
    this.options = options ?? {};
    this.chosenTeam = chosen_team;
    this.isHost = Boolean(hostToken);
    this.isGuest = Boolean(isParty && token);
    if (this.isGuest) rememberKeys(this.room, { token });
    // A host without a guest's token comes back to watch.
    if (hostToken) rememberKeys(this.room, { hostToken, hostedMs: Date.now(), token });

    if (!isParty) this.party = undefined;
    // What would open an open room again cannot bring a party back.
    const recipe = isParty ? {} : options ? { world, options } : this.visit;
    const claim = isParty ? Claim.PARTY : waiting ? Claim.QUEUE : Claim.SEAT;
    this.#remember({ world: recipe.world, options: recipe.options, token, claim });
    if (isParty) return;
    const noParty = { isParty: false, token: undefined, hostToken: undefined, hostedMs: 0 };
    rememberKeys(this.room, { ...noParty, ...(options && recipe) });
  }

  /** @param {import('../party/party-view.js').Party} party */
  #partyChanged(party) {
    if (!Array.isArray(party.guests) || !Array.isArray(party.plan)) return;
    const { results_id: results, title, you } = party;
    if (!this.party || this.party.results_id !== results || this.party.title !== title) {
      rememberKeys(this.room, { isParty: true, results, title });
    }
    if (you) this.isNewcomer = Boolean(you.next_run);
    this.party = party;
  }
}
