// A live room: what an open room and a party have in common, and the choice between their views.

import { askUser, tell } from '../base/dialogs.js';
import { byId, setText, show } from '../base/elements.js';
import { t } from '../base/language.js';
import { loadInvite, loadParty } from '../base/parts.js';
import { recallKeys, recallVisit } from '../base/rooms.js';
import { myName } from '../base/settings.js';
import { Link, sceneAt } from '../core/core.js';
import { everyFrame } from '../core/painter.js';
import { Connection } from './connection.js';
import { Devices, usesTouch } from './devices.js';
import { openGameView, sceneOfFrame } from './game-view.js';
import { hintOf } from './help.js';
import { LinkView } from './link-view.js';
import { askName, firstName } from './name.js';
import { OpenRoom } from './open-room.js';
import { isYou } from './scoreboard.js';
import { maySleep, unzoomForPlay } from './screen.js';

/** @import {Core, Frame} from '../core/core.js' */

class Game {
  connection;
  #devices;
  #linkView;
  #openRoom;
  /** @type {import('../party/party-view.js').PartyView | undefined} */
  #partyView;
  /** @type {Frame | undefined} */
  #frame;
  #invitedTo = '';
  /** @type {import('../core/core.js').Scene | undefined} */
  #requested;

  /** @param {Core} core */
  constructor(core) {
    this.connection = new Connection(core);
    this.#devices = new Devices(core, () => this.#view()?.togglePause());
    this.#linkView = new LinkView(this.connection);
    this.#openRoom = new OpenRoom(this.connection);

    byId('pause').onclick = () => this.#view()?.togglePause();
    byId('take-seat').onclick = byId('join-party').onclick = () => this.#takeSeat();
    show('open-invite', true);
    byId('open-invite').onclick = () => {
      this.#prepareInvite();
      setText('copied', '');
      byId('invite').showModal();
    };
    byId('rename').onclick = () => this.#rename();
    byId('give-up').onclick = async () => {
      if (await this.#mayStop(t('Give up your seat?'), t('Just watch')))
        this.connection.justWatch();
    };
    byId('leave').onclick = (event) => {
      event.preventDefault();
      this.#leave();
    };
    everyFrame((timeMs) => this.#draw(timeMs));
  }

  /** There is none while a party's is being fetched. */
  #view() {
    if (!this.connection.party) return this.#openRoom;
    if (this.#partyView) return this.#partyView;
    loadParty().then(({ PartyView }) => {
      this.#partyView ??= new PartyView(this.connection, this.#devices);
    });
  }

  #prepareInvite() {
    const { room } = this.connection;
    if (this.#invitedTo !== room) loadInvite().then(({ offerInvite }) => offerInvite(room));
    this.#invitedTo = room;
  }

  #myStanding() {
    return this.#frame?.standings.find(isYou);
  }

  async #takeSeat() {
    // Whoever last played in this party on this device may have handed it on.
    const isUnknown = !myName() || recallKeys(this.connection.room).token;
    if (isUnknown && !this.connection.hasNicknames) await askName(firstName());
    this.connection.takeSeat();
  }

  async #rename() {
    if (this.connection.party?.you?.renamed)
      return tell(t('The host has chosen your name, so only the host can change it.'));
    const shown = (this.connection.party?.you ?? this.#myStanding())?.name;
    const words = { title: t('Change your name'), agree: t('Save'), required: true };
    if (await askName(words, myName() || shown)) this.connection.takeSeat();
  }

  /** Asks first if there is anything to lose. @param {string} title @param {string} agree */
  async #mayStop(title, agree) {
    const { party, isHost } = this.connection;
    const stake = party
      ? party.phase !== 'finished' && (party.you || isHost)
      : !this.#frame?.resultHeld && Number(this.#myStanding()?.score) > 0;
    const text = party
      ? t('The party goes on without you. Its link brings you back.')
      : t('Your seat is given up, and a game that nobody plays is over.');
    return !stake || (await askUser({ title, text, agree, decline: t('Stay') })) !== undefined;
  }

  async #leave() {
    const title = this.connection.party ? t('Leave the party?') : t('Leave this game?');
    if (!(await this.#mayStop(title, t('Leave')))) return;
    this.connection.leave();
    location.assign('./');
  }

  /** @param {number} timeMs */
  #draw(timeMs) {
    const { core, party, isGuest, isHost } = this.connection;
    this.#devices.pollGamepads();
    const frame = core.advance(timeMs);
    if (frame.notice && frame.notice !== this.#frame?.notice) tell(frame.notice);
    this.#frame = frame;
    const awaited = sceneAt(frame.awaited);
    if (awaited && awaited !== this.#requested) core.load(awaited);
    this.#requested = awaited;
    // The party has ended, and an open room has its name now.
    if (!party && byId('game').dataset.party) return location.reload();
    // A party's guest is shown no code unless they ask.
    if (frame.link === Link.LIVE && (!isGuest || isHost)) this.#prepareInvite();
    this.#linkView.show(frame, timeMs);
    const onBoard = this.#view()?.show(frame, usesTouch());

    const steered = onBoard && onBoard.me >= 0 ? sceneOfFrame(onBoard) : undefined;
    this.#devices.offerButtons(steered?.buttons ?? []);
    setText('hint', steered ? hintOf(steered) : '');
    byId('game').classList.toggle('steering', Boolean(steered));
    unzoomForPlay(Boolean(steered));
    const waits = party ? party.you && party.phase !== 'finished' : frame.queuePlace;
    show('keep-awake', waits && !steered && usesTouch() && maySleep());
    const role = frame.me >= 0 ? 'player' : frame.scene || party ? 'spectator' : '';
    // A seat is given before its world is named, and cannot be played until that shows.
    const isPending = awaited || (frame.me >= 0 && !frame.scene);
    byId('game').dataset.role = isPending ? '' : role;
    show('rename', (frame.me >= 0 || party?.you) && !this.connection.hasNicknames);
    show('audience', frame.spectators && !frame.ownPlace);
    setText('audience', t('{spectators} watching', { spectators: frame.spectators }));
  }
}

/** @type {Game | undefined} */
let game;

/** @param {Core} core @param {string} room @param {boolean} watch @param {import('../base/rooms.js').Visit} visit */
export function showGame(core, room, watch, visit) {
  openGameView(room);
  byId('problem').close();
  game ??= new Game(core);
  game.connection.connect(room, watch, visit);
}

/**
 * A host who did not play is not made to.
 * @param {Core} core @param {string} room @param {boolean} asksToWatch
 */
export function followLink(core, room, asksToWatch) {
  const visit = recallVisit(room);
  const { hostToken, token } = recallKeys(room);
  const watch = asksToWatch || Boolean(hostToken && !token && !visit.token);
  showGame(core, room, watch, visit);
}
