// What only an open room shows: the held result, the queue for a seat, and a lone player's pause.

import { byId, setText, show } from '../base/elements.js';
import { replayLink } from '../base/rooms.js';
import { ordinal } from '../base/words.js';
import { LAUNCH } from './devices.js';
import { drawGameView, sceneOfFrame, setTitle } from './game-view.js';
import { isNewTo, openHelp } from './help.js';
import { rowsOfOutcome, verdict } from './outcome.js';
import { Pause } from './pause.js';

/** @import {Frame} from '../core/core.js' */

/** A finger that is still tapping must not land on "Play again". */
const RESULT_GRACE_MS = 2000;

export class OpenRoom {
  #connection;
  #devices;
  #pause;
  #playingMs = 0;
  /** It stays for the moment that the picture lags behind the next game. @type {import('./outcome.js').Outcome | undefined} */
  #outcome;

  /** @param {import('./connection.js').Connection} connection @param {import('./devices.js').Devices} devices */
  constructor(connection, devices) {
    this.#connection = connection;
    this.#devices = devices;
    this.#pause = new Pause(connection.core);
  }

  togglePause() {
    this.#pause.toggle();
  }

  /** Returns the frame that is on the board. @param {Frame} frame @param {boolean} touch */
  show(frame, touch) {
    const { core, visit, room } = this.#connection;
    const outcome = this.#connection.outcome ?? (frame.results ? this.#outcome : undefined);
    this.#outcome = outcome;
    const scene = sceneOfFrame(frame);
    setTitle(`${visit.options?.title || room}`);
    if (scene && frame.me >= 0 && isNewTo(scene)) openHelp(core, scene, 'Play');

    const mine = outcome?.places.find(
      ({ player, left, bot }) => player === frame.me && !left && !bot,
    );
    const isRanked = mine && mine.place > 1 && outcome?.kind === 'places';
    const card = outcome && {
      banner: verdict(outcome, mine) || (frame.results && frame.banner) || 'Game over',
      detail: isRanked ? `You came ${ordinal(mine.place)} of ${outcome.places.length}.` : '',
      rows: rowsOfOutcome(outcome, mine),
    };
    drawGameView(core, frame, { touch, card });
    this.#pause.update(frame);
    this.#showAction(frame);
    this.#showQueue(frame);
    return frame;
  }

  /** @param {Frame} frame */
  #showAction({ me, action, paused, results, replay }) {
    const { core, outcome } = this.#connection;
    if (!outcome) this.#playingMs = core.now();
    const again =
      outcome?.won === false && outcome.kind === 'together' ? 'Try again' : 'Play again';
    const label = outcome ? again : paused ? 'Play on' : action;
    const button = byId('action');
    show('action', me >= 0 && label);
    setText('action', label);
    button.disabled = Boolean(outcome) && core.now() - this.#playingMs < RESULT_GRACE_MS;
    button.onclick = () => {
      if (outcome) this.#connection.send({ type: 'again' });
      else if (paused) this.togglePause();
      else this.#devices.tap(LAUNCH);
    };

    const id = outcome?.replay || (results && replay);
    show('watch-replay', id);
    if (id) byId('watch-replay').search = replayLink(id);
  }

  /** @param {Frame} frame */
  #showQueue({ scene, me, freeSeats, queuePlace, problem }) {
    const watching = scene && me < 0;
    show('join', watching || (me >= 0 && freeSeats));
    show('take-seat', watching && !queuePlace);
    setText('take-seat', freeSeats ? 'Take a seat' : 'Wait for a seat');
    show('give-up', me >= 0 || queuePlace);
    const full = freeSeats ? '' : 'Every seat is taken.';
    const turn =
      queuePlace === 1 ? 'The next free one is yours.' : `You are ${ordinal(queuePlace)} in line.`;
    const why = watching && !this.#connection.watch && problem;
    setText('seat-news', queuePlace ? `${full} ${turn}`.trim() : why || full);
  }
}
