// The list of a party's rounds, in its form: which games, in what order, and with which options.

import { button, byId, make, setText } from '../base/elements.js';
import { N_, t } from '../base/language.js';
import { askList } from '../base/server.js';
import { aboutMinutes, namesOfGames, roundCount, sceneOf } from '../base/words.js';
import { build } from '../core/core.js';
import { contentField } from './content.js';
import { chosenMinutes } from './minutes.js';
import { declarationOf, gameChoices, settingField } from './options.js';
import { offerPicture } from './picture-button.js';

/** @import {Scene} from '../core/core.js' */
/** @typedef {{world: string, mode?: string, seconds: number} & import('./options.js').Values} Round */

const MAX_ROUNDS = 20;
const FINAL_SIZES = [2, 4, 8, 16, 32];
/** For a round's intro, its countdown and its result. */
const SECONDS_BETWEEN = 21;
/** What the server keeps of `minutes`, besides a second for each round. */
const PODIUM_SECONDS = 15;
const SECONDS = {
  name: 'seconds',
  label: N_('Seconds'),
  type: 'whole',
  default: 120,
  min: 5,
  max: 3600,
};

/** @param {Scene} scene @returns {Round} */
const roundOf = ({ world, mode, seconds }) => ({
  world,
  mode,
  seconds: seconds || SECONDS.default,
});

/** @param {Round[]} rounds */
const totalSeconds = (rounds) =>
  rounds.reduce((sum, { seconds }) => sum + (seconds || 0) + SECONDS_BETWEEN, 0);

/** The server fills in every option of a round, of which its teams are the party's. @param {Round[]} plan @returns {Round[]} */
export const roundsOfPlan = (plan) => plan.map(({ teams, ...round }) => round);

/** The rounds that the server would choose, or undefined if it does not answer. @param {number} minutes */
export async function fetchPlan(minutes) {
  const plan = await askList(`plan?minutes=${minutes}`, 'plan', 3000);
  if (plan?.length) return roundsOfPlan(plan);
}

/** @param {Scene} scene @param {Round} round */
function finalSetting({ minPlayers, maxPlayers }, { best = 0 }) {
  const sizes = FINAL_SIZES.filter((size) => size >= minPlayers && size <= maxPlayers);
  const choices = [...new Set([0, best, ...sizes])].sort((a, b) => a - b);
  const none = N_('final|None');
  return { name: 'best', label: N_('Final for'), type: 'choice', default: 0, choices, none };
}

/** @param {Round[]} rounds @param {number} at @param {(focus: number) => void} onChange */
function roundItem(rounds, at, onChange) {
  const round = rounds[at];
  const scene = sceneOf(round) ?? build.scenes[0];
  const { options, content } = declarationOf(scene);
  /** @param {number} from @param {number} length @param {Round[]} others */
  const replace = (from, length, ...others) => {
    rounds.splice(from, length, ...others);
    onChange(from);
  };

  const game = make('select', {}, ...gameChoices(scene));
  game.setAttribute('aria-label', t('Game of round {round}', { round: at + 1 }));
  game.onchange = () => {
    const chosen = build.scenes[Number(game.value)];
    const next = roundOf(chosen);
    const seconds = round.seconds === roundOf(scene).seconds ? next.seconds : round.seconds;
    const names = declarationOf(chosen).options.map(({ name }) => name);
    const shared = Object.entries(round).filter(([name]) => names.includes(name));
    const best = Math.min(round.best, chosen.maxPlayers);
    replace(at, 1, { ...Object.fromEntries(shared), ...next, seconds, best });
  };
  const earlier = button(
    '↑',
    () => replace(at - 1, 2, round, rounds[at - 1]),
    t('Play round {round} earlier', { round: at + 1 }),
  );
  earlier.disabled = at === 0;
  const remove = button('✕', () => replace(at, 1), t('Remove round {round}', { round: at + 1 }));
  remove.disabled = rounds.length === 1;

  // Teams are the party's, so that a guest stays in one.
  const own = options.filter(({ name }) => name !== 'seconds' && name !== 'teams');
  const fields = [SECONDS, finalSetting(scene, round), ...own].map((setting) =>
    settingField(setting, round),
  );
  return make(
    'li',
    {},
    make('b', {}, `${at + 1}`),
    game,
    ...fields,
    earlier,
    remove,
    content ? contentField(scene, content.label, round) : '',
  );
}

/** Lets the host change the list, in place. @param {Round[]} rounds */
export function editRounds(rounds) {
  const list = byId('rounds');
  const summarise = () => {
    const minutes = chosenMinutes();
    const isCut = minutes && totalSeconds(rounds) + rounds.length + PODIUM_SECONDS > 60 * minutes;
    const parts = {
      games: namesOfGames(rounds),
      rounds: roundCount(rounds.length, rounds.at(-1)?.best),
      duration: isCut
        ? t('shortened to fit {minutes, plural, one {# minute} other {# minutes}}', { minutes })
        : aboutMinutes(totalSeconds(rounds)),
    };
    offerPicture('party-picture', rounds);
    setText('rounds-summary', rounds.length ? t('{games} ({rounds}, {duration})', parts) : '');
  };
  const showAll = (focus = -1) => {
    list.replaceChildren(...rounds.map((_, at) => roundItem(rounds, at, showAll)));
    list.children[Math.min(focus, rounds.length - 1)]?.querySelector('select')?.focus();
    byId('add-round').disabled = rounds.length >= MAX_ROUNDS;
    summarise();
  };
  list.oninput = summarise;
  byId('add-round').onclick = () =>
    showAll(rounds.push({ ...(rounds.at(-1) ?? roundOf(build.scenes[0])) }) - 1);
  showAll();
}
