// What only an open room shows: its start, the held result, the queue for a seat, and a lone player's pause.

import { byId, setText, show } from '../base/elements.js';
import { t } from '../base/language.js';
import { replayLink } from '../base/rooms.js';
import { drawGameView, sceneOfFrame, setTitle } from './game-view.js';
import { isNewTo, openHelp } from './help.js';
import { Pause } from './pause.js';
import { offerTeams } from './teams.js';

/** @import {Frame} from '../core/core.js' */

/** A finger that is still tapping must not land on "Play again". */
const RESULT_GRACE_MS = 2000;

export class OpenRoom {
  #connection;
  #pause;
  #playingMs = 0;

  /** @param {import('./connection.js').Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    this.#pause = new Pause(connection.core);
  }

  togglePause() {
    this.#pause.toggle();
  }

  /** Returns the frame that is on the board. @param {Frame} frame @param {boolean} touch */
  show(frame, touch) {
    const { core, visit, room } = this.#connection;
    const scene = sceneOfFrame(frame);
    setTitle(`${visit.options?.title || room}`);
    if (scene && frame.me >= 0 && isNewTo(scene))
      openHelp(core, scene, frame.unstarted ? t('Got it') : t('Play'));

    drawGameView(core, frame, touch);
    this.#pause.update(frame);
    this.#showAction(frame);
    this.#showQueue(frame);
    this.#offerTeams(frame);
    return frame;
  }

  /** @param {Frame} frame */
  #showAction({ action, resultHeld, resultShown, replay }) {
    const { core } = this.#connection;
    if (!resultHeld) this.#playingMs = core.now();
    const button = byId('action');
    show('action', action);
    setText('action', action);
    button.disabled = Boolean(resultHeld) && core.now() - this.#playingMs < RESULT_GRACE_MS;
    button.onclick = () => core.call('client_act');

    const id = resultShown && replay;
    show('watch-replay', id);
    if (id) byId('watch-replay').search = replayLink(id);
  }

  /** Before a game, and for the next while a result shows. @param {Frame} frame */
  #offerTeams({ me, team, teams, unstarted, resultHeld }) {
    const { options, chosenTeam } = this.#connection;
    const isOpen = options.choose_teams && me >= 0 && (unstarted || resultHeld);
    const choices = isOpen ? teams.map((each) => ({ ...each, score: -1 })) : [];
    offerTeams('next-team', choices, chosenTeam ?? team, this.#connection);
  }

  /** @param {Frame} frame */
  #showQueue({ scene, me, freeSeats, queuePlace, seatAction, status }) {
    show('join', me < 0 ? scene : freeSeats);
    show('take-seat', seatAction);
    setText('take-seat', seatAction);
    show('give-up', me >= 0 || queuePlace);
    setText('seat-status', status);
  }
}
