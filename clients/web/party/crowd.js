// What those who wait or watch can do: cheer, and vote for the next game.

import { button, byId, fill, make, setText, show, span } from '../base/elements.js';
import { gameName } from '../base/words.js';

/** @import {Frame} from '../core/core.js' */
/** @import {Party} from './message.js' */

const CHEERS = [
  ['👏', 'Applaud'],
  ['🎉', 'Celebrate'],
  ['❤️', 'Love it'],
  ['😂', 'Laugh'],
  ['😮', 'Gasp'],
  ['🔥', 'On fire'],
];
const CHEER_INTERVAL_MS = 200;
const FLOAT_MS = 2400;
const MAX_FLOATING = 48;
const MAX_OF_A_KIND_AT_ONCE = 2;

/** In a game they keep to the right edge, clear of the play. @param {string} emoji @param {boolean} aside */
function float(emoji, aside) {
  const sky = byId('applause');
  if (sky.childElementCount >= MAX_FLOATING) return;
  const sign = sky.appendChild(span('', emoji));
  sign.style.right = `${Math.random() * (aside ? 14 : 90)}%`;
  setTimeout(() => sign.remove(), FLOAT_MS);
}

export class Crowd {
  #connection;
  #cheeredMs = 0;
  /** The round that this guest is for, in which ballot, and on which join that was sent. */
  #vote = { round: 0, ballot: -1, welcomes: 0 };

  /** @param {import('../game/connection.js').Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** @param {Frame} frame @param {{cheers: boolean, aside: boolean, offered: boolean}} how */
  showCheers(frame, { cheers, aside, offered }) {
    show('cheers', offered);
    fill('cheers', CHEERS, ([emoji, label], at) => button(emoji, () => this.#cheer(at), label));
    if (!cheers) return;
    this.#connection.core.counts(frame.cheersAt, CHEERS.length).forEach((times, kind) => {
      for (let i = Math.min(times, MAX_OF_A_KIND_AT_ONCE); i > 0; i--)
        float(CHEERS[kind][0], aside);
    });
  }

  /** Returns whether there is a vote to show. @param {Frame} frame @param {Party} party @param {boolean} shown */
  showVotes(frame, { voting, choices = [], plan, ballot = 0 }, shown) {
    const { core, welcomes } = this.#connection;
    if (this.#vote.ballot !== ballot) this.#vote = { round: 0, ballot, welcomes };
    // A vote leaves with its connection.
    if (this.#vote.round && this.#vote.welcomes !== welcomes) this.#cast(this.#vote.round);

    const names = choices.map((round) => gameName(plan[round - 1]));
    const rounds = choices.filter((_, at) => names.indexOf(names[at]) === at);
    const open = Boolean(shown && voting && rounds.length > 1);
    show('votes', open);
    if (!open) return false;

    // The buttons stay as the counts change, so that no tap is lost.
    const games = rounds.map((round) => ({ round, name: gameName(plan[round - 1]) }));
    fill('votes', [undefined, ...games], (game) => {
      if (!game) return make('small', {}, 'Vote for the next:');
      const choice = button(game.name, () => this.#cast(game.round));
      choice.append(make('span', { id: `votes-${game.round}` }));
      return choice;
    });
    const counts = core.counts(frame.votesAt, plan.length);
    for (const round of rounds) {
      setText(`votes-${round}`, `${counts[round - 1]}`);
      byId(`votes-${round}`).parentElement?.setAttribute(
        'aria-pressed',
        `${round === this.#vote.round}`,
      );
    }
    return true;
  }

  /** @param {number} cheer */
  #cheer(cheer) {
    if (performance.now() - this.#cheeredMs < CHEER_INTERVAL_MS) return;
    this.#cheeredMs = performance.now();
    this.#connection.core.send({ type: 'cheer', cheer });
  }

  /** @param {number} round */
  #cast(round) {
    Object.assign(this.#vote, { round, welcomes: this.#connection.welcomes });
    this.#connection.send({ type: 'vote', round });
  }
}
