// A party, frame by frame: the board or one of its pages, and the dock under them.

import { byId, setText, show } from '../base/elements.js';
import { ask, insist } from '../base/server.js';
import { gameName, line } from '../base/words.js';
import { Core, randomSeed } from '../core/core.js';
import { playTune } from '../core/sound.js';
import { drawGameView, setTitle, showFacts } from '../game/game-view.js';
import { isNewTo, openHelp } from '../game/help.js';
import { showPauseButton } from '../game/pause.js';
import { Crowd } from './crowd.js';
import { give, goLabel, openHostControls, showHostControls } from './host.js';
import { screenOf, stepOf, turnSentence } from './message.js';
import { showFinale, showIntro, showResult, showWaiting, turnTo } from './pages.js';

/** @import {Frame, Scene} from '../core/core.js' */
/** @import {Party, Results} from './message.js' */

const TICKS_PER_SECOND = 60;
const PRACTICE_BOTS = 3;
const CALL_HZ = [659, 880];
const FANFARE_HZ = [392, 523, 659, 784, 659, 784, 1047];

export class PartyView {
  #connection;
  #devices;
  #crowd;
  /** A game of this page's own, for trying the controls. @type {Core | undefined} */
  #practice;
  #practising = false;
  /** What the page was last built from. @type {unknown[]} */
  #shown = [];
  /** Every guest's place, which only a host is sent. @type {{id?: string, results?: Results}} */
  #final = {};

  /** @param {import('../game/connection.js').Connection} connection @param {import('../game/devices.js').Devices} devices */
  constructor(connection, devices) {
    this.#connection = connection;
    this.#devices = devices;
    this.#crowd = new Crowd(connection);
    byId('go').onclick = () => give(connection, 'start');
    byId('open-host').onclick = () =>
      connection.party && openHostControls(connection, connection.party);
    byId('end-practice').onclick = () => {
      this.#practising = false;
    };
  }

  togglePause() {
    const { isHost, party } = this.#connection;
    if (isHost && party && !byId('pause').hidden)
      this.#connection.command(party.paused ? 'resume' : 'pause');
  }

  /** Returns the frame that is on the board, if that shows. @param {Frame} frame @param {boolean} touch */
  show(frame, touch) {
    const { core, room, isHost } = this.#connection;
    const party = /** @type {Party} */ (this.#connection.party);
    this.#practising &&= party.phase === 'waiting';
    const practice = this.#practising ? this.#practice : undefined;
    const screen = practice ? 'practice' : screenOf(party);
    this.#devices.steer(practice ?? core);
    if (screen !== byId('game').dataset.party) this.#announce(party, screen);
    turnTo(screen);

    const sources = [
      party,
      screen,
      isHost,
      this.#final.results,
      byId('invite-warning').textContent,
    ];
    if (sources.some((source, at) => source !== this.#shown[at])) {
      this.#shown = sources;
      setTitle(party.title || (party.code_hidden ? 'Party' : room));
      this.#showControls(party, screen);
      this.#showPage(party, screen);
    }
    this.#showDock(frame, party, screen);

    if (practice) return this.#drawPractice(practice, touch);
    if (screen === 'play') return this.#drawPlay(frame, party, touch);
    showFacts({ heading: '', lives: -1, secondsLeft: -1 });
    show('open-help', false);
  }

  /** A guest who waited for their heat may have put the phone down. @param {Party} party @param {string} screen */
  #announce({ you }, screen) {
    if (screen === 'finished') playTune(FANFARE_HZ);
    if (screen !== 'intro' || !you?.seated) return;
    playTune(CALL_HZ);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  }

  /** @param {Party} party @param {string} screen */
  #showControls(party, screen) {
    const { isHost, watch } = this.#connection;
    const { you, phase, locked, code_hidden: codeHidden } = party;
    document.documentElement.classList.toggle('hall', watch);
    byId('game').classList.toggle('code-hidden', Boolean(codeHidden));
    show('open-host', isHost);
    show('open-invite', !codeHidden || (isHost && !watch));
    showPauseButton(isHost && (phase === 'playing' || phase === 'results'), party.paused);
    if (isHost) showHostControls(this.#connection, party);
    else byId('host').close();

    show('go', isHost && goLabel(party));
    setText('go', goLabel(party) ?? '');
    byId('go').disabled = !party.count;
    show('end-practice', screen === 'practice');
    for (const id of ['action', 'watch-replay']) show(id, false);
    show('give-up', you && phase !== 'finished');
    show('join', !you && !locked && !codeHidden);
    show('take-seat', false);
    show('join-party', !you && !locked && (!isHost || phase === 'waiting'));
    setText('seat-news', '');
  }

  /** @param {Party} party @param {string} screen */
  #showPage(party, screen) {
    const { core, isHost } = this.#connection;
    const hasAll = party.guests.length >= party.count;
    if (screen === 'waiting') showWaiting(party, isHost, (scene) => this.#practise(scene));
    else if (screen === 'results') showResult(party);
    else if (screen === 'intro') {
      showIntro(
        party,
        core,
        hasAll && party.heats > 1 ? party.guests.filter(({ seated }) => seated) : [],
      );
    } else if (screen === 'finished') {
      const id = party.results_id;
      if (!hasAll && id && this.#final.id !== id) this.#fetchPlaces(id);
      const { guests } = (!hasAll && this.#final.id === id && this.#final.results) || party;
      showFinale({ ...party, guests }, id, party);
    }
  }

  /** @param {string} id */
  async #fetchPlaces(id) {
    const final = { id, results: undefined };
    this.#final = final;
    final.results = await insist(async () => {
      const results = await ask(`parties/${encodeURIComponent(id)}`);
      return results?.finished && results;
    });
  }

  /** @param {Frame} frame @param {Party} party @param {string} screen */
  #showDock(frame, party, screen) {
    const { isHost, watch } = this.#connection;
    const steers = screen === 'practice' || (screen === 'play' && frame.me >= 0);
    const isProjector = isHost && watch;
    const offered = !steers && !isProjector && !(screen === 'intro' && frame.me >= 0);
    this.#crowd.showCheers(frame, { cheers: !steers, aside: screen === 'play', offered });
    const votes = this.#crowd.showVotes(
      frame,
      party,
      screen === 'results' || (screen === 'play' && offered),
    );
    setText('dock-news', this.#newsOf(frame, party, screen));
    show('dock', screen !== 'play' || offered || votes);
  }

  /** @param {Frame} frame @param {Party} party @param {string} screen */
  #newsOf({ roomTick }, party, screen) {
    const { isHost } = this.#connection;
    const { until, next, round, plan, you } = party;
    if (screen === 'practice') return 'Practice: nothing counts yet.';
    if (screen === 'play') return you ? turnSentence(party, you) : '';
    if (screen === 'finished') return '';
    if (screen === 'waiting')
      return isHost ? 'Press Start when everyone is here.' : 'The host starts the party.';
    if (party.paused) return 'The host has paused the party.';
    if (party.deserted) return 'Waiting for the guests to come back.';

    const coming =
      next === round ? `Heat ${party.heat + 1}` : next ? gameName(plan[next - 1]) : 'The podium';
    const what =
      screen === 'intro' ? 'Starting' : party.voting && next > round ? 'Next round' : coming;
    if (!until) return `${what} when ${isHost ? 'you are' : 'the host is'} ready.`;
    return `${what} in ${Math.max(1, Math.ceil((until - roomTick) / TICKS_PER_SECOND))}…`;
  }

  /** @param {Frame} frame @param {Party} party @param {boolean} touch */
  #drawPlay(frame, party, touch) {
    const { paused, deserted, until } = party;
    const detail = paused
      ? 'The host has stopped the clock.'
      : 'Waiting for the guests to come back.';
    // A heat's result is the party's to show, a moment after the scene has one.
    const blank = frame.results ? { banner: '', detail: '' } : undefined;
    const card = paused || deserted ? { banner: 'Paused', detail } : blank;
    // A game with no clock of its own has the party's.
    const ticksLeft = until ? Math.max(0, until - frame.roomTick) : -TICKS_PER_SECOND;
    const secondsLeft =
      frame.secondsLeft >= 0 ? frame.secondsLeft : Math.ceil(ticksLeft / TICKS_PER_SECOND);
    const heading = line(stepOf(party), frame.heading || gameName(party.plan[party.round - 1]));
    drawGameView(this.#connection.core, { ...frame, heading, secondsLeft }, { touch, card });
    return frame;
  }

  /** @param {Scene} scene */
  async #practise(scene) {
    this.#practice ??= await Core.create();
    const core = this.#practice;
    if (isNewTo(scene) && !(await openHelp(core, scene, 'Try it'))) return;
    const bots = Math.min(PRACTICE_BOTS, scene.maxPlayers - 1);
    core.call('practise', scene.address, bots, randomSeed(), core.now());
    this.#practising = true;
  }

  /** @param {Core} core @param {boolean} touch */
  #drawPractice(core, touch) {
    const frame = core.advance();
    drawGameView(core, frame, { touch });
    return frame;
  }
}
