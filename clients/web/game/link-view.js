// The state of the link to the server, and the ways on when a room cannot be entered.

import { askUser, showProblem } from '../base/dialogs.js';
import { byId, setText } from '../base/elements.js';
import { N_, t } from '../base/language.js';
import { loadHost, loadInventedNames } from '../base/parts.js';
import { recallKeys, rememberKeys, resultsLink } from '../base/rooms.js';
import { isThisComputer } from '../base/server.js';
import { myName, preferences } from '../base/settings.js';
import { Link, sceneAt } from '../core/core.js';
import { fetchingWords } from '../core/worlds.js';
import { askName, firstName } from './name.js';

/** @import {Frame} from '../core/core.js' */
/** @import {WayOn} from '../base/dialogs.js' */

const LINK_WORDS = [
  N_('Offline'),
  N_('Connecting'),
  N_('Live'),
  N_('Weak link'),
  N_('Reconnecting'),
  N_('Offline'),
];
const SLOW_ROUND_TRIP_MS = 200;
const LOOK_AGAIN_MS = 3000;
const LOCAL_RETRY_MS = 250;
/** These end by themselves, when someone opens the room or lets guests in. */
const PASSING = ['no_such_room', 'locked', 'unreachable', 'room_full'];
const REFUSALS_TO_OPEN = ['room_exists', 'wrong_world', 'blocked_room'];
const WRONG_OPTIONS = ['bad_message', 'unknown_levels'];
const BLOCKED = N_(
  'The server answers, but something blocks the game’s connection. Try another browser or network. Turn off any VPN, and on an iPhone iCloud Private Relay.',
);

export class LinkView {
  #connection;
  /** The link's state and problem, as last shown. */
  #shown = '';
  #roundTripShownMs = 0;
  #retriedMs = 0;
  #passwordsTried = 0;

  /** @param {import('./connection.js').Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** @param {Frame} frame @param {number} timeMs */
  show(frame, timeMs) {
    const { link, roundTripMs, problem } = frame;
    this.#retryWhenDue(frame, timeMs);
    const awaited = sceneAt(frame.awaited);
    const fetching = awaited ? fetchingWords(awaited) : '';
    const advice = this.#connection.isBlocked() ? t(BLOCKED) : '';
    const changed = this.#shown !== link + problem + advice + fetching;
    // A figure that changed with every frame could not be read.
    if (!changed && timeMs - this.#roundTripShownMs < 500) return;
    this.#roundTripShownMs = timeMs;
    const live = link === Link.LIVE;
    setText(
      'link',
      live && roundTripMs ? t('{ms} ms', { ms: Math.ceil(roundTripMs) }) : t(LINK_WORDS[link]),
    );
    byId('link').className = live && roundTripMs < SLOW_ROUND_TRIP_MS ? 'good' : 'poor';
    byId('game').dataset.link = LINK_WORDS[link].toLowerCase();

    if (!changed) return;
    this.#shown = link + problem + advice + fetching;
    const connecting =
      advice || (problem ? t('{problem} Trying again…', { problem }) : t('Connecting…'));
    const lost = advice || t('The connection is lost. Reconnecting…');
    const notice = link === Link.RECONNECTING ? lost : fetching;
    setText('notice', link === Link.CONNECTING && !byId('problem').open ? connecting : notice);
    if (link === Link.FAILED || frame.problemCode === 'blocked_name') this.#explain(frame);
    else if (live) for (const id of ['problem', 'new-room']) byId(id)?.close();
  }

  /** @param {Frame} frame @param {number} timeMs */
  #retryWhenDue({ link, problemCode }, timeMs) {
    // A server on this computer is likely being rebuilt, and has no crowd to come back all at once.
    const eager = link === Link.RECONNECTING && isThisComputer();
    const waits = eager || (link === Link.FAILED && PASSING.includes(problemCode));
    if (waits && timeMs - this.#retriedMs < (eager ? LOCAL_RETRY_MS : LOOK_AGAIN_MS)) return;
    this.#retriedMs = timeMs;
    if (waits) this.#connection.retry();
  }

  /** @type {import('../base/rooms.js').Enter} */
  #enter = (room, watch, visit) => {
    this.#shown = '';
    byId('problem').close();
    this.#connection.connect(room, watch, visit);
  };

  /** @param {Frame} frame */
  #explain({ problemCode: code, problem }) {
    const connection = this.#connection;
    const { room, watch, visit } = connection;
    if (code === 'no_such_room') this.#explainAbsence();
    else if (code === 'name_wanted') this.#askFirstName();
    else if (REFUSALS_TO_OPEN.includes(code) || (visit.fresh && WRONG_OPTIONS.includes(code))) {
      loadHost().then((host) => host.explainRefusal(connection, this.#enter, code, problem));
    } else if (code === 'bad_password') this.#askPassword();
    else if (code === 'blocked_name') this.#askAnotherName(problem);
    else if (code === 'kicked') {
      connection.forget();
      showProblem(problem, [N_('Try again'), () => this.#enter(room, false, {})]);
    } else if (code === 'not_host' && recallKeys(room).hostToken) {
      rememberKeys(room, { hostToken: undefined });
      this.#enter(room, watch, visit);
    } else if (code === 'locked' || code === 'room_full') {
      showProblem(t('{problem} This page joins as soon as it may.', { problem }), [
        N_('Just watch'),
        () => this.#enter(room, true, {}),
      ]);
    } else {
      showProblem(connection.isBlocked() ? t(BLOCKED) : problem, [
        code === 'replaced' ? N_('Play here') : N_('Try again'),
        () => this.#enter(room, watch, connection.visit),
      ]);
    }
  }

  #explainAbsence() {
    const { room, watch } = this.#connection;
    const { isParty, results, world, options } = recallKeys(room);
    if (isParty) {
      /** @type {WayOn[]} */
      const ways = results
        ? [[N_('See its results'), () => location.assign(resultsLink(results))]]
        : [];
      this.#connection.isHost = false;
      rememberKeys(room, { hostedMs: 0 });
      return showProblem(t('This party is over.'), ...ways);
    }
    const open = async () => {
      const [host, { isSecretName }] = await Promise.all([loadHost(), loadInventedNames()]);
      // A projector shows the name to all. One who was invited cannot know if it is a secret.
      const listed = watch && !isSecretName(room);
      if (!watch && preferences.get('name') === undefined) await askName(firstName());
      host.openRoomForm(this.#enter, { room, watch, world, options: { listed, ...options } });
    };
    showProblem(
      t('There is no room called “{room}” just now. This page joins it when it opens.', { room }),
      [N_('Open it'), open],
    );
  }

  async #askFirstName() {
    const { room, watch, visit } = this.#connection;
    byId('problem').close();
    await askName(firstName());
    this.#enter(room, watch, visit);
  }

  /** Naming the name tells a second refusal from the first. @param {string} text */
  async #askAnotherName(text) {
    const { room, watch, visit } = this.#connection;
    byId('problem').close();
    const name = await askUser({
      title: t('Choose another name'),
      text: t('“{name}” was refused. {problem}', { name: myName(), problem: text }),
      label: t('Your name'),
      agree: t('Save'),
      decline: t('No name'),
    });
    preferences.set('name', name?.trim() ?? '');
    this.#enter(room, watch, visit);
  }

  async #askPassword() {
    const { room, watch, visit } = this.#connection;
    byId('problem').close();
    const password = await askUser({
      title: t('This party has a password'),
      text: this.#passwordsTried++
        ? t('That was not it. Ask the host, and try again.')
        : t('The host can tell you.'),
      label: t('Password'),
      maxLength: 128,
      required: true,
      agree: t('Join'),
    });
    if (password === undefined) return location.assign('./');
    rememberKeys(room, { password: password.trim() });
    this.#enter(room, watch, visit);
  }
}
