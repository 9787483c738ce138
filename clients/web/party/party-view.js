// A party, frame by frame: the board or one of its pages, and the dock under them.

import { byId, setText, show } from '../base/elements.js';
import { t } from '../base/language.js';
import { loadBigScreen, loadHost } from '../base/parts.js';
import { gameName, line, sceneOf } from '../base/words.js';
import { Core, randomSeed, STAGES } from '../core/core.js';
import { playTune } from '../core/sound.js';
import { waitForWorld } from '../core/worlds.js';
import { drawGameView, setTitle, showFacts } from '../game/game-view.js';
import { isNewTo, openHelp } from '../game/help.js';
import { showPauseButton } from '../game/pause.js';
import { Crowd } from './crowd.js';
import { fetchAhead } from './fetch-ahead.js';
import { Identity } from './identity.js';
import { Lesson } from './lesson.js';
import {
  showIntro,
  showPodium,
  showResult,
  showResultLinks,
  showScreen,
  showWaiting,
} from './pages.js';

/** @import {Frame, Scene} from '../core/core.js' */
/**
 * The `party` message (docs/parties.md), as far as the page reads it besides the core.
 * @typedef {{guest: number, name: string, connected?: boolean, seated?: boolean, player?: number,
 *   team?: number, colour?: number, host?: boolean, removed?: boolean, next_run?: boolean,
 *   queue_place?: number, place?: number, points: number, renamed?: boolean}} Guest
 * @typedef {{run: number, results_id: string, title: string, count: number}} Run
 * @typedef {{round: number, heat: number, world: string, mode: string, replay?: string}} Heat
 * @typedef {{title?: string, phase: string, round: number, rounds: number, heat: number,
 *   next: number, heats: number, best?: number, featured?: number, paused?: boolean, deserted?: boolean,
 *   count: number, guests: Guest[], you?: Guest,
 *   plan: import('../host/rounds.js').Round[], games?: Heat[], total_seconds: number,
 *   results_id?: string, has_password?: boolean, locked?: boolean, code_hidden?: boolean,
 *   bots?: number, skill?: string, others?: Guest[], removed?: Guest[], runs?: Run[],
 *   older_others?: [guest: number, name: string, connected: boolean, queuePlace: number][],
 *   nicknames?: boolean, choose_teams?: boolean, team_names?: string[], team_sizes?: number[],
 *   awards?: import('./podium.js').Award[]}} Party
 */

/** In CSS pixels, when it is held sideways. */
const WIDEST_PHONE = 956;
const HOST_DIALOGS = ['question', 'hand-over', 'all-places', 'new-party', 'host'];
const PRACTICE_BOTS = 3;
const CALL_HZ = [659, 880];
const FANFARE_HZ = [392, 523, 659, 784, 659, 784, 1047];

export class PartyView {
  #connection;
  #devices;
  #crowd;
  /** @type {import('../overview/big-screen.js').BigScreen | undefined} */
  #bigScreen;
  #identity;
  #lesson = new Lesson();
  /** A game of this page's own, for trying the controls. @type {Core | undefined} */
  #practice;
  #practising = false;
  /** What the page was last built from. @type {unknown[]} */
  #shown = [];
  #isPlaying = false;

  /** @param {import('../game/connection.js').Connection} connection @param {import('../game/devices.js').Devices} devices */
  constructor(connection, devices) {
    this.#connection = connection;
    this.#devices = devices;
    this.#crowd = new Crowd(connection.core);
    this.#identity = new Identity(connection);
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
    // Between a new connection and its first `party`, what was shown stays.
    if (!frame.stage) return;
    this.#practising &&= party.phase === 'waiting';
    const practice = this.#practising ? this.#practice : undefined;
    const screen = practice ? 'practice' : STAGES[frame.stage];
    this.#devices.steer(practice ?? core);
    if (screen !== byId('game').dataset.party) this.#announce(party, screen);
    showScreen(screen);
    this.#clearTheBoard(screen === 'play' && frame.me >= 0);

    const sources = [party, screen, isHost, core.loadedCount, byId('invite-warning').textContent];
    if (sources.some((source, at) => source !== this.#shown[at])) {
      this.#shown = sources;
      setTitle(party.title || (party.code_hidden ? t('Party') : room));
      fetchAhead(core, frame, party);
      this.#showControls(frame, party, screen);
      this.#showPage(frame, party, screen);
    }
    setText('own-place', frame.ownPlace);
    this.#showDock(frame, screen);
    this.#identity.show(frame, screen);

    if (
      !this.#bigScreen &&
      this.#connection.watch &&
      (party.heats > 1 || party.plan.some((round) => sceneOf(round)?.hasPicture)) &&
      innerWidth > WIDEST_PHONE
    ) {
      loadBigScreen().then(({ BigScreen }) => {
        this.#bigScreen ??= new BigScreen(this.#connection);
      });
    }
    if (this.#bigScreen?.show(frame, party, screen)) return frame;
    if (practice) return this.#drawPractice(practice, touch);
    if (screen === 'play') return this.#drawPlay(frame, party, touch);
    showFacts({ heading: '', lives: -1, secondsLeft: -1 });
    const scene = screen === 'intro' ? sceneOf(party.plan[party.round - 1]) : undefined;
    show('open-help', scene && core.has(scene));
    if (!scene) return;
    byId('open-help').onclick = () => openHelp(core, scene, t('Got it'));
    // A team has the colour of the seat with its number.
    const seat = Math.max(0, party.you?.team ?? party.you?.colour ?? 0);
    // Most of those who look at a big screen hold a phone.
    this.#lesson.show(scene, seat, touch || !party.you);
  }

  /** A host who is about to steer must see the board. @param {boolean} isPlaying */
  #clearTheBoard(isPlaying) {
    if (isPlaying && !this.#isPlaying && this.#connection.isHost) {
      for (const id of HOST_DIALOGS) byId(id)?.close();
      byId('board').focus();
    }
    this.#isPlaying = isPlaying;
  }

  /** A guest who waited for the round may have put the phone down. @param {Party} party @param {string} screen */
  #announce({ you }, screen) {
    if (screen === 'finished') playTune(FANFARE_HZ);
    // One who is seated late, or whose party has no intros, goes from a page straight into play.
    const before = byId('game').dataset.party;
    const begins = screen === 'intro' || (screen === 'play' && before && before !== 'intro');
    if (!byId('game').classList.toggle('called', Boolean(begins && you?.seated))) return;
    for (const id of ['help', 'invite']) byId(id).close();
    playTune(CALL_HZ);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  }

  /** @param {Frame} frame @param {Party} party @param {string} screen */
  #showControls(frame, party, screen) {
    const { isHost, watch } = this.#connection;
    const { you, phase, locked, code_hidden: codeHidden } = party;
    document.documentElement.classList.toggle('hall', watch);
    byId('game').classList.toggle('code-hidden', Boolean(codeHidden));
    show('open-invite', !codeHidden || (isHost && !watch));
    showPauseButton(isHost && (phase === 'playing' || phase === 'results'), party.paused);
    if (isHost) loadHost().then((host) => host.showHostControls(this.#connection, frame.action));
    else {
      byId('host')?.close();
      for (const id of ['open-host', 'go', 'next-group', 'delete-results']) show(id, false);
    }

    show('end-practice', screen === 'practice');
    for (const id of ['action', 'watch-replay']) show(id, false);
    show('give-up', you && phase !== 'finished');
    show('join', !you && !locked && !codeHidden);
    show('take-seat', false);
    show('join-party', !you && !locked && (!isHost || phase === 'waiting'));
    setText('seat-status', '');
  }

  /** @param {Frame} frame @param {Party} party @param {string} screen */
  #showPage(frame, party, screen) {
    const { core } = this.#connection;
    if (screen === 'waiting')
      showWaiting(frame, party, this.#connection, (scene) => this.#practise(scene));
    else if (screen === 'intro') showIntro(core, frame, party);
    else if (screen === 'results') showResult(core, frame, party);
    else if (screen === 'finished') {
      showPodium(core, frame, party.awards);
      // Saved results and replays list every place, so in a class only the host is offered them.
      if (party.nicknames && !this.#connection.isHost) showResultLinks(undefined);
      else showResultLinks(party.results_id, party.games);
    }
  }

  /** @param {Frame} frame @param {string} screen */
  #showDock(frame, screen) {
    const { isHost, watch } = this.#connection;
    const steers = screen === 'practice' || (screen === 'play' && frame.me >= 0);
    const isProjector = isHost && watch;
    const offered = !steers && !isProjector && !(screen === 'intro' && frame.me >= 0);
    const isOn = screen === 'intro' || screen === 'play';
    this.#crowd.showCheers(frame, { cheers: !steers, aside: screen === 'play', offered, isOn });
    const votes = this.#crowd.showVotes(
      frame,
      screen === 'results' || (screen === 'play' && offered),
    );
    setText(
      'dock-status',
      screen === 'practice' ? t('Practice: nothing counts yet.') : frame.status,
    );
    show('dock', screen !== 'play' || offered || votes);
  }

  /** @param {Frame} frame @param {Party} party @param {boolean} touch */
  #drawPlay(frame, { plan, round }, touch) {
    const heading = line(frame.progress, frame.heading || gameName(plan[round - 1]));
    drawGameView(this.#connection.core, { ...frame, heading }, touch);
    return frame;
  }

  /** @param {Scene} scene */
  async #practise(scene) {
    this.#practice ??= await Core.create();
    const core = this.#practice;
    await waitForWorld(core, scene);
    if (isNewTo(scene) && !(await openHelp(core, scene, t('Try it')))) return;
    const bots = Math.min(PRACTICE_BOTS, scene.maxPlayers - 1);
    core.call('practise', scene.address, bots, randomSeed(), core.now());
    this.#practising = true;
  }

  /** @param {Core} core @param {boolean} touch */
  #drawPractice(core, touch) {
    const frame = core.advance();
    drawGameView(core, frame, touch);
    return frame;
  }
}
