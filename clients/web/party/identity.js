// Who a device's guest is, where one device serves several people in turn.

import { askUser } from '../base/dialogs.js';
import { byId, show } from '../base/elements.js';
import { t } from '../base/language.js';
import { myName } from '../base/settings.js';
import { askName, firstName } from '../game/name.js';

export class Identity {
  #connection;
  #hasAsked = false;

  /** @param {import('../game/connection.js').Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    byId('someone-new').onclick = () => this.#handOn();
  }

  /** @param {import('../core/core.js').Frame} frame @param {string} screen */
  show({ problemCode, problem }, screen) {
    const { party, isHost, isGuest, watch } = this.#connection;
    const isBetweenRuns = screen === 'waiting' || screen === 'finished';
    show('someone-new', party?.you && isBetweenRuns && !isHost && !party.locked);
    if (isGuest) this.#hasAsked = false;
    if (problemCode !== 'forgotten' || isGuest || watch || this.#hasAsked) return;
    this.#hasAsked = true;
    this.#askWhoPlays(problem);
  }

  /** With nicknames there is only a yes or a no to give. @type {typeof askName} */
  #ask = async (words, value) =>
    this.#connection.hasNicknames
      ? (await askUser({ ...words, required: false })) !== undefined
      : askName(words, value);

  /** @param {string} text */
  async #askWhoPlays(text) {
    const connection = this.#connection;
    const words = { ...firstName(), text, decline: t('Just watch'), required: true };
    if (connection.hasNicknames) words.title = t('Join the party');
    const isSamePerson = connection.isHost || connection.isNewcomer;
    if (await this.#ask(words, isSamePerson ? myName() : '')) return connection.joinAfresh();
    connection.justWatch();
  }

  async #handOn() {
    const words = {
      title: t('Join as someone new'),
      text: t('{name} leaves the party. Their results are kept.', {
        name: `${this.#connection.party?.you?.name}`,
      }),
      agree: t('Join'),
      required: true,
    };
    if (await this.#ask(words, '')) this.#connection.joinAsSomeoneNew();
  }
}
