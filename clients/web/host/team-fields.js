// The fields for the teams' names, and for whether guests choose their team.

import { make } from '../base/elements.js';
import { N_, t } from '../base/language.js';
import { build } from '../core/core.js';
import { teamShape } from '../game/teams.js';
import { settingField } from './options.js';

const CHOOSE = {
  name: 'choose_teams',
  label: N_('Everyone may choose their team'),
  type: 'switch',
  default: false,
};

/**
 * Keeps `values.team_names` and `values.choose_teams` up to date. Call what it returns when
 * `values.teams` may have changed.
 * @param {HTMLElement} parent @param {import('./options.js').Values} values
 */
export function showTeamFields(parent, values) {
  const inputs = build.teams.map(({ name }, team) => {
    const input = make('input', { placeholder: name, autocomplete: 'off' });
    input.value = `${values.team_names?.[team] ?? ''}`;
    input.dataset.characters = '16';
    return input;
  });
  const labels = inputs.map((input, team) =>
    make('label', {}, teamShape(team), t('Name of team {team}', { team: team + 1 }), input),
  );
  parent.replaceChildren(
    make('div', { className: 'fields narrow' }, ...labels),
    settingField(CHOOSE, values),
  );
  const update = () => {
    const count = values.teams ?? 0;
    const names = inputs.slice(0, count).map(({ value }) => value.trim());
    const shown = names.map((name, team) => (name || build.teams[team].name).toLowerCase());
    parent.hidden = !count;
    inputs.forEach((input, team) => {
      labels[team].hidden = team >= count;
      const isTwin = team < count && shown.indexOf(shown[team]) < team;
      input.setCustomValidity(isTwin ? t('Two teams cannot have the same name.') : '');
    });
    values.team_names = names;
  };
  update();
  return update;
}
