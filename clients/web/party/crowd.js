// What those who wait or watch can do: cheer, back a finalist, and vote for the next game.

import { button, byId, fill, make, nameTag, setText, show, span } from '../base/elements.js';
import { N_, t } from '../base/language.js';
import { figure } from '../base/words.js';
import { cssColour } from '../core/painter.js';

/** @import {Core, Frame} from '../core/core.js' */

const CHEERS = [
  ['👏', N_('Applaud')],
  ['🎉', N_('Celebrate')],
  ['❤️', N_('Love it')],
  ['😂', N_('Laugh')],
  ['😮', N_('Gasp')],
  ['🔥', N_('On fire')],
];
const HEART = 2;
const CHEER_INTERVAL_MS = 200;
const FLOAT_MS = 2400;
const MAX_FLOATING = 48;
const MAX_OF_A_KIND_AT_ONCE = 2;

/** In a game they keep to the far edge, clear of the play. @param {string} emoji @param {boolean} aside */
function float(emoji, aside) {
  const sky = byId('applause');
  if (sky.childElementCount >= MAX_FLOATING) return;
  const sign = sky.appendChild(span('', emoji));
  sign.style.insetInlineEnd = `${Math.random() * (aside ? 14 : 90)}%`;
  setTimeout(() => sign.remove(), FLOAT_MS);
}

export class Crowd {
  #core;
  #cheeredMs = 0;
  /** The seat of the finalist who was cheered for last. */
  #favourite = -1;

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
    show('applause', true);
  }

  /** @param {Frame} frame @param {{cheers: boolean, aside: boolean, offered: boolean, isOn: boolean}} how */
  showCheers(frame, { cheers, aside, offered, isOn }) {
    const finalists = offered ? frame.finalists : [];
    this.#showFinalists(isOn ? finalists : []);
    show('cheers', offered && !(isOn && finalists.length));
    fill('cheers', CHEERS, ([emoji, label], at) => button(emoji, () => this.#cheer(at), t(label)));
    if (!cheers) return;
    this.#core.counts(frame.cheersAt, CHEERS.length).forEach((times, kind) => {
      for (let i = Math.min(times, MAX_OF_A_KIND_AT_ONCE); i > 0; i--)
        float(CHEERS[kind][0], aside);
    });
  }

  /** The buttons go by seat, so that they stay put as the scores change. @param {Frame['finalists']} rows */
  #showFinalists(rows) {
    const finalists = rows
      .map(({ seat, name, colour }) => ({ seat, name, colour }))
      .sort((a, b) => a.seat - b.seat);
    if (!rows.length) this.#favourite = -1;
    show('favourites', rows.length);
    fill('favourites', finalists, ({ seat, name, colour }) => {
      const choice = button('', () => this.#cheer(HEART, seat), t('Cheer for {name}', { name }));
      choice.style.borderColor = cssColour(colour);
      choice.append(nameTag(name), make('span', { id: `fans-${seat}`, className: 'fans' }));
      return choice;
    });
    for (const { seat, fans } of rows) {
      setText(`fans-${seat}`, `♥ ${figure(fans)}`);
      byId(`fans-${seat}`).parentElement?.setAttribute(
        'aria-pressed',
        `${seat === this.#favourite}`,
      );
    }
  }

  /** Returns whether there is a vote to show. @param {Frame} frame @param {boolean} shown */
  showVotes({ choices, vote }, shown) {
    const open = shown && choices.length > 0;
    show('votes', open);
    if (!open) return false;

    // The buttons stay as the counts change, so that no tap is lost.
    const games = choices.map(({ round, title }) => ({ round, title }));
    fill('votes', [undefined, ...games], (game) => {
      if (!game) return make('small', {}, t('Vote for the next:'));
      const choice = button(game.title, () => this.#core.call('client_vote', game.round));
      choice.append(make('span', { id: `votes-${game.round}` }));
      return choice;
    });
    for (const { round, votes } of choices) {
      setText(`votes-${round}`, `${votes}`);
      byId(`votes-${round}`).parentElement?.setAttribute('aria-pressed', `${round === vote}`);
    }
    return true;
  }

  /** @param {number} cheer @param {number} [player] a finalist's seat */
  #cheer(cheer, player) {
    this.#favourite = player ?? -1;
    if (performance.now() - this.#cheeredMs < CHEER_INTERVAL_MS) return;
    this.#cheeredMs = performance.now();
    this.#core.send({ type: 'cheer', cheer, player });
  }
}
