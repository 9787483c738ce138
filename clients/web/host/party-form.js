// The form that opens a party, or changes one. Left as it is, it gives a good one.

import { byId, setText, show } from '../base/elements.js';
import { N_, t } from '../base/language.js';
import { loadInventedNames } from '../base/parts.js';
import { toRoomName } from '../base/rooms.js';
import { build } from '../core/core.js';
import { botsUpTo, learnWorlds, SKILL, settingField } from './options.js';
import { defaultRounds, editRounds } from './rounds.js';

/** @import {Values} from './options.js' */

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
const SWITCHES = ['auto', 'voting', 'listed'];

/** The server fills in every option of a round, of which its teams are the party's. @param {Values[]} plan */
const roundsOfPlan = (plan) => plan.map(({ teams, ...round }) => /** @type {any} */ (round));

/** @param {Values} party @param {boolean} isNew @param {(options: Values) => void} submit */
async function openForm(party, isNew, submit) {
  await learnWorlds();
  setText('new-party-title', isNew ? t('Host a party') : t('Change the party'));
  setText('open-party', isNew ? t('Open the party') : t('Save'));
  show('host-plays-field', isNew);
  show('party-code-field', isNew);
  byId('party-code').disabled = !isNew;
  byId('party-title').value = party.title ?? '';
  const password = byId('party-password');
  Object.assign(password, {
    value: '',
    placeholder: party.has_password ? t('As it is') : t('None'),
  });
  for (const name of SWITCHES) byId(`party-${name}`).checked = party[name];

  // Games and teams can change only between parties.
  const isOpen = isNew || party.phase === 'waiting' || party.phase === 'finished';
  // Votes reorder `plan` for one run only.
  const rounds = party.plan ? roundsOfPlan(party.host_plan ?? party.plan) : defaultRounds();
  show('party-games', isOpen);
  editRounds(rounds);
  const untouched = JSON.stringify(rounds);
  /** @type {Values} */
  const values = { teams: party.teams, bots: party.bots, skill: party.skill };
  const settings = [TEAMS, botsUpTo(build.seats.length), SKILL].slice(isOpen ? 0 : 1);
  const door = { keep: true };
  byId('party-options').replaceChildren(
    ...settings.map((each) => settingField(each, values)),
    party.has_password ? settingField(KEEP_PASSWORD, door) : '',
  );

  const form = byId('party-form');
  // A field that is folded away could not show what is wrong with it.
  byId('open-party').onclick = () =>
    form.querySelector('input:invalid')?.closest('details')?.toggleAttribute('open', true);
  form.onsubmit = () =>
    submit({
      ...values,
      ...Object.fromEntries(SWITCHES.map((name) => [name, byId(`party-${name}`).checked])),
      teams: values.teams === party.teams ? undefined : values.teams,
      // The server's own plan gains a final when a crowd comes.
      rounds:
        JSON.stringify(rounds) === untouched
          ? undefined
          : rounds.map((round) => ({ ...round, best: round.best || undefined })),
      title: byId('party-title').value.trim(),
      password: password.value.trim() || (door.keep ? undefined : ''),
    });
  if (!byId('new-party').open) byId('new-party').showModal();
}

/** @param {import('../base/rooms.js').Enter} enter */
export async function openPartyForm(enter) {
  const [code, plays] = [byId('party-code'), byId('host-plays')];
  code.value = await (await loadInventedNames()).inventPartyCode();
  code.oninput = () =>
    code.setCustomValidity(toRoomName(code.value) ? '' : t('A code needs a letter or a digit.'));
  code.setCustomValidity('');
  plays.checked = matchMedia('(pointer: coarse)').matches;
  return openForm({ auto: true }, true, (options) => {
    const visit = { options: { ...options, hosted: true }, fresh: true };
    enter(toRoomName(code.value), !plays.checked, visit);
  });
}

/** @param {Values} party as its message has it @param {(options: Values) => void} configure */
export const changeParty = (party, configure) => openForm(party, false, configure);
