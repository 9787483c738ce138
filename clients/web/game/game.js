// A live room: the seat, the link to the server, and what to do when either is lost.

import { byId, setText, show, showProblem } from '../base/elements.js';
import { recallVisit, rememberVisit, roomLink } from '../base/rooms.js';
import { checkServer } from '../base/server.js';
import { preferences } from '../base/settings.js';
import { Link, randomSeed } from '../core/core.js';
import { everyFrame } from '../core/painter.js';
import { attachSocket } from '../core/socket.js';
import { openRoomForm } from '../lobby/room-form.js';
import { Devices, LAUNCH, PAUSE } from './devices.js';
import { drawGameView, openGameView } from './game-view.js';
import { offerInvite } from './invite.js';

/** @import {Core, Frame} from '../core/core.js' */
/** @import {Visit} from '../base/rooms.js' */

const LINK_WORDS = ['Offline', 'Connecting', 'Live', 'Weak link', 'Reconnecting', 'Offline'];
const SLOW_ROUND_TRIP_MS = 200;

const myName = () => String(preferences.get('name') ?? '');

class Game {
  #core;
  #room;
  #devices;
  /** @type {Visit} */
  #visit = {};
  #watch = false;
  /** The link's state and problem, as last shown. */
  #shown = '';
  #roundTripShownMs = 0;

  /** @param {Core} core @param {string} room */
  constructor(core, room) {
    this.#core = core;
    this.#room = room;
    this.#devices = new Devices(core);
    attachSocket(core, () => `ws/${room}${this.#watch ? '?watch' : ''}`, checkServer);
    this.#wireButtons();
    everyFrame((timeMs) => this.#draw(timeMs));
  }

  /** @param {Visit} visit @param {boolean} watch */
  connect(visit, watch) {
    const { world = '', options, token = '', fresh = false } = visit;
    const core = this.#core;
    this.#remember(visit);
    this.#setWatching(watch);
    const definition = [
      myName(),
      world,
      options ? JSON.stringify(options) : '',
      watch ? '' : token,
    ];
    core.call('connect', ...definition, watch, fresh, randomSeed(), core.now());
  }

  /** @param {Visit} visit */
  #remember(visit) {
    this.#visit = visit;
    rememberVisit(this.#room, visit);
  }

  /** The address follows the role, so that a reload keeps it. @param {boolean} watch */
  #setWatching(watch) {
    this.#watch = watch;
    history.replaceState(null, '', roomLink(this.#room, watch));
  }

  #takeSeat() {
    this.#setWatching(false);
    this.#core.call('client_take_seat', myName());
  }

  #wireButtons() {
    byId('leave').onclick = () => {
      this.#core.call('client_leave');
      this.#remember({});
    };
    byId('pause').onclick = () => this.#devices.tap(PAUSE);
    byId('action').onclick = () => this.#devices.tap(LAUNCH);
    byId('take-seat').onclick = () => {
      this.#takeSeat();
      byId('board').focus();
    };
    // Whoever came by a link was never asked for a name, so the button stands out until it is tried.
    byId('rename').classList.toggle('primary', !myName());
    byId('rename').onclick = () => {
      byId('rename').classList.remove('primary');
      byId('seat-name').value = myName();
      byId('seat').showModal();
    };
    byId('seat-form').onsubmit = () => {
      preferences.set('name', byId('seat-name').value);
      this.#takeSeat();
    };
    byId('give-up').onclick = () => {
      this.#setWatching(true);
      this.#core.call('client_watch');
      byId('seat').close();
    };
  }

  /** @param {number} timeMs */
  #draw(timeMs) {
    this.#devices.pollGamepads();
    const frame = drawGameView(this.#core, timeMs, this.#devices.touch);
    if (frame.link === Link.LIVE && (frame.token !== this.#visit.token || this.#visit.fresh)) {
      this.#remember({ ...this.#visit, token: frame.token, fresh: false });
    }
    this.#showLink(frame, timeMs);
    this.#showSeat(frame);
  }

  /** @param {Frame} frame @param {number} timeMs */
  #showLink(frame, timeMs) {
    const { link, roundTripMs, problem } = frame;
    const changed = this.#shown !== link + problem;
    // A figure that changed with every frame could not be read.
    if (!changed && timeMs - this.#roundTripShownMs < 500) return;
    this.#roundTripShownMs = timeMs;
    const live = link === Link.LIVE;
    setText('link', live && roundTripMs ? `${Math.ceil(roundTripMs)} ms` : LINK_WORDS[link]);
    byId('link').className = live && roundTripMs < SLOW_ROUND_TRIP_MS ? 'good' : 'poor';
    byId('game').dataset.link = LINK_WORDS[link].toLowerCase();

    if (!changed) return;
    this.#shown = link + problem;
    const delay = link === Link.CONNECTING && problem ? `${problem} Trying again…` : '';
    setText('notice', link === Link.RECONNECTING ? 'The connection is lost. Reconnecting…' : delay);
    if (link === Link.FAILED) this.#explain(frame);
    else byId('problem').close();
  }

  /** @param {Frame} frame */
  #explain({ problemCode, problem }) {
    const core = this.#core;
    const room = this.#room;
    if (problemCode === 'no_such_room') {
      showProblem(`There is no room called “${room}” just now.`, 'Open it', () =>
        openRoomForm(core.scenes, (_, watch, visit) => this.connect(visit, watch), { room }),
      );
    } else if (problemCode === 'room_exists' || problemCode === 'wrong_world') {
      showProblem(`There is a room called “${room}” already.`, 'Join it', () =>
        this.connect({}, this.#watch),
      );
    } else {
      showProblem(problem, problemCode === 'replaced' ? 'Play here' : 'Try again', () =>
        core.call('client_retry', core.now()),
      );
    }
  }

  /** @param {Frame} frame */
  #showSeat({ scene, me, spectators, freeSeats, problem, canPause, action, replay, results }) {
    const playing = me >= 0;
    const watching = scene && !playing;
    byId('game').dataset.role = playing ? 'player' : watching ? 'spectator' : '';
    show('audience', spectators);
    setText('audience', `${spectators.toLocaleString('en')} watching`);
    show('pause', playing && canPause);
    show('rename', playing);
    show('action', playing && action);
    setText('action', action);
    show('watch-replay', results && replay);
    if (replay) byId('watch-replay').search = `replay=${encodeURIComponent(replay)}`;

    const hints = playing && this.#core.scenes.find(({ address }) => address === scene);
    setText('hint', hints ? (this.#devices.touch ? hints.touchHint : hints.keysHint) : '');

    show('join', watching || (playing && freeSeats));
    show('take-seat', watching);
    byId('take-seat').disabled = !freeSeats;
    const waiting = !this.#watch && watching;
    const full = (waiting && problem) || 'Every seat is taken.';
    setText('seat-news', freeSeats ? (waiting ? 'A seat is free for you.' : '') : full);
  }
}

/** @param {Core} core @param {string} room @param {boolean} watch */
export function showGame(core, room, watch, visit = recallVisit(room)) {
  openGameView(room);
  show('live-buttons', true);
  offerInvite(room);
  new Game(core, room).connect(visit, watch);
}
