// The form that opens a party, or changes one. Left as it is, it gives a good one.

import { showProblem } from '../base/dialogs.js';
import { byId, setText, show } from '../base/elements.js';
import { N_, t } from '../base/language.js';
import { loadInventedNames } from '../base/parts.js';
import { toRoomName } from '../base/rooms.js';
import { myName } from '../base/settings.js';
import { build } from '../core/core.js';
import { askName, firstName } from '../game/name.js';
import { askMinutes, chosenMinutes } from './minutes.js';
import { botsUpTo, learnWorlds, SKILL, settingField } from './options.js';
import { editRounds, fetchPlan, roundsOfPlan } from './rounds.js';
import { lastSetUp, offerSetUps, rememberSetUp, setUpOfLink } from './set-ups.js';
import { showTeamFields } from './team-fields.js';

/** @import {Values} from './options.js' */
/** @import {Round} from './rounds.js' */

const TEAMS = {
  name: 'teams',
  label: N_('Teams'),
  type: 'choice',
  default: 0,
  choices: [0, 2, 3, 4],
};
const KEEP_PASSWORD = {
  name: 'keep',
  label: N_('Keep the password'),
  type: 'switch',
  default: true,
};
const SWITCHES = ['auto', 'voting', 'listed', 'nicknames'];

/** Counts the requests for a plan, so that only the newest answer is shown. */
let plansAsked = 0;

/**
 * Until the host changes the rounds they are the server's, which follow the minutes and gain a final
 * when a crowd comes. Returns a function that gives them if they are the host's to send.
 * @param {Values} party a set-up, or a party's message
 */
async function showGames(party) {
  const own = Array.isArray(party.rounds) ? structuredClone(party.rounds) : undefined;
  /** @type {Round[]} */
  let rounds = [];
  let untouched = '';
  /** @param {Round[]} shown */
  const list = (shown) => {
    rounds = shown;
    editRounds(rounds);
    untouched = JSON.stringify(rounds);
  };
  const isTouched = () => JSON.stringify(rounds) !== untouched;
  const followMinutes = async () => {
    const asked = ++plansAsked;
    if (own || party.plan_chosen || isTouched()) return editRounds(rounds);
    const plan = await fetchPlan(chosenMinutes());
    if (asked === plansAsked && !isTouched()) list(plan ?? []);
  };
  askMinutes(party.minutes, followMinutes);
  // Votes reorder `plan` for one run only.
  list(own ?? roundsOfPlan(party.host_plan ?? party.plan ?? []));
  if (!party.plan) await followMinutes();
  return () =>
    own || isTouched()
      ? rounds.map((round) => ({ ...round, best: round.best || undefined }))
      : undefined;
}

/** Returns a function that gives the options as the form holds them. @param {Values} party a set-up, or a party's message */
async function fillForm(party) {
  byId('party-title').value = party.title ?? '';
  for (const name of SWITCHES) byId(`party-${name}`).checked = party[name];
  // A link must not list a party without its host seeing so.
  if (party.listed) byId('party-more').open = true;

  // The games and the guests' teams and names can change only between parties.
  const isOpen = party.phase !== 'playing' && party.phase !== 'results';
  for (const id of ['party-time', 'party-games', 'party-nicknames-field']) show(id, isOpen);
  const { teams, team_names, choose_teams, bots, skill } = party;
  /** @type {Values} */
  const values = { teams, team_names, choose_teams, bots, skill };
  const settings = [TEAMS, botsUpTo(build.seats.length), SKILL].slice(isOpen ? 0 : 1);
  const door = { keep: true };
  byId('party-options').replaceChildren(
    ...settings.map((each) => settingField(each, values)),
    party.has_password ? settingField(KEEP_PASSWORD, door) : '',
  );
  byId('party-form').oninput = showTeamFields(byId('party-team-fields'), values);
  byId('party-team-fields').querySelector('.check')?.toggleAttribute('hidden', !isOpen);

  const chosenRounds = await showGames(party);
  return () => ({
    ...values,
    ...Object.fromEntries(SWITCHES.map((name) => [name, byId(`party-${name}`).checked])),
    minutes: chosenMinutes(),
    rounds: chosenRounds(),
    title: byId('party-title').value.trim(),
    password: byId('party-password').value.trim() || (door.keep ? undefined : ''),
  });
}

/** @param {Values} party @param {boolean} isNew @param {(options: Values) => void} submit */
async function openForm(party, isNew, submit) {
  await learnWorlds();
  setText('new-party-title', isNew ? t('Host a party') : t('Change the party'));
  setText('open-party', isNew ? t('Open the party') : t('Save'));
  for (const id of ['host-plays-field', 'party-code-field', 'set-ups']) show(id, isNew);
  byId('party-code').disabled = !isNew;
  Object.assign(byId('party-password'), {
    value: '',
    placeholder: party.has_password ? t('As it is') : t('No password'),
  });
  let read = await fillForm(party);
  offerSetUps(
    () => read(),
    async (setUp) => {
      read = await fillForm(setUp);
    },
  );
  show('usual-games', isNew);
  byId('usual-games').onclick = async () => {
    read = await fillForm({ ...read(), rounds: undefined });
  };

  const form = byId('party-form');
  // A field that is folded away could not show what is wrong with it.
  byId('open-party').onclick = () =>
    form.querySelector('input:invalid')?.closest('details')?.toggleAttribute('open', true);
  form.onsubmit = () => submit(read());
  if (!byId('new-party').open) byId('new-party').showModal();
}

/** @param {import('../base/rooms.js').Enter} enter @param {string} [fragment] of a set-up's link */
export async function openPartyForm(enter, fragment) {
  const setUp = fragment ? setUpOfLink(fragment) : lastSetUp();
  if (!setUp) return showProblem(t('This set-up’s link is damaged. Ask for the whole link again.'));
  const [code, plays] = [byId('party-code'), byId('host-plays')];
  code.value = await (await loadInventedNames()).inventPartyCode();
  code.oninput = () =>
    code.setCustomValidity(toRoomName(code.value) ? '' : t('A code needs a letter or a digit.'));
  code.setCustomValidity('');
  plays.checked = matchMedia('(pointer: coarse)').matches;
  return openForm(setUp, true, async (options) => {
    rememberSetUp(options);
    if (plays.checked && !options.nicknames && !myName()) await askName(firstName());
    const visit = { options: { ...options, hosted: true }, fresh: true };
    enter(toRoomName(code.value), !plays.checked, visit);
  });
}

/** @param {Values} party as its message has it @param {(options: Values) => void} configure */
export const changeParty = (party, configure) => openForm(party, false, configure);
