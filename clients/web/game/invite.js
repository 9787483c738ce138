// The link that lets others in, and its QR code.

import '../main.js'; // see base/parts.js
import { byId, make, setText, show, span } from '../base/elements.js';
import { N_, t } from '../base/language.js';
import { roomLink, shortLink } from '../base/rooms.js';
import { ask, checkServer, isThisComputer, retryUntilAnswered } from '../base/server.js';
import { preferences } from '../base/settings.js';

const QUIET_ZONE = 4;
const CLOSED_SERVER = N_('To let others in, start the server with --host\xa00.0.0.0.');
const LOCAL_LINK = N_(
  'Type this computer’s network address under Invite, or start the server with --public-url.',
);

/** @param {string} address */
const hostOf = (address) => address.split('/')[2].replace(/:\d+$/, '');

/**
 * The addresses at which others find the page, likeliest first.
 * @param {Partial<import('../base/server.js').Facts>} facts
 */
function pageAddresses({ public_url: given, addresses }) {
  const bases = (given ? [given] : isThisComputer() && Array.isArray(addresses) ? addresses : [])
    .filter((base) => /^https?:[/]{2}[^/]/.test(base))
    .map((base) => `${base}`.replace(/[/]*$/, '/'));
  return bases.length ? bases : [location.origin + location.pathname];
}

/**
 * The page's address on a host that was typed. What is left out is as in the page's own.
 * @param {string} typed such as "192.168.1.20", "laptop:80" or "https://example.org/carom"
 */
function addressOfTyped(typed) {
  const isWhole = /^https?:[/]{2}/i.test(typed);
  try {
    const url = new URL(isWhole ? typed : `${location.protocol}//${typed}`);
    if (!isWhole && !/:\d+(\/|$)/.test(typed)) url.port = location.port;
    const path = isWhole || url.pathname !== '/' ? url.pathname : location.pathname;
    return /^[\w.:[\]-]+$/.test(url.host) ? url.origin + path.replace(/[/]*$/, '/') : undefined;
  } catch {}
}

/** @param {string} link */
async function drawCode(link) {
  const { rows } = await retryUntilAnswered(() => ask(`qr?text=${encodeURIComponent(link)}`));
  if (link !== byId('invite-link').value) return;
  const lines = Array.isArray(rows) ? rows.map(String) : [];
  const runs = lines.flatMap((line, y) =>
    [...line.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y + 0.5}h${run.length}`),
  );
  const size = lines.length + 2 * QUIET_ZONE;
  for (const code of document.querySelectorAll('.code')) {
    code.toggleAttribute('hidden', !lines.length);
    code.setAttribute('viewBox', `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`);
    code.firstElementChild?.setAttribute('d', runs.join(''));
  }
}

/**
 * A link that is copied has the long form, which every client reads; one to type, the short.
 * @param {string} address of the page @param {string} room
 * @param {Partial<import('../base/server.js').Facts>} facts
 */
function showLink(address, room, facts) {
  const local = isThisComputer(hostOf(address));
  const advice = facts.local_only ? CLOSED_SERVER : LOCAL_LINK;
  const link = address + roomLink(room);
  byId('invite-link').value = link;
  setText(
    'invite-warning',
    local ? `${t('This link works only on this computer.')} ${t(advice)}` : '',
  );
  byId('game').classList.toggle('local', local);
  for (const title of document.querySelectorAll('.join-title')) {
    title.textContent = local ? t('Only this computer can join') : t('Scan to play');
  }
  for (const text of document.querySelectorAll('.join-link')) {
    text.replaceChildren(...shortLink(address, room, facts).map((part) => span('', part)));
  }
  drawCode(link);
}

async function copyLink() {
  const field = byId('invite-link');
  field.select();
  // Over plain http there is no clipboard object, but the older command still works.
  const copied = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(field.value))
    .then(
      () => true,
      () => document.execCommand('copy'),
    );
  setText('copied', copied ? t('The link is copied.') : t('The link is selected, ready to copy.'));
}

/** @param {string} room */
export async function offerInvite(room) {
  byId('copy').onclick = copyLink;
  const facts = await retryUntilAnswered(checkServer);
  const addresses = pageAddresses(facts);
  const choice = byId('invite-address');
  choice.replaceChildren(...addresses.map((address) => make('option', {}, address)));
  show('invite-choice', addresses.length > 1);
  // A server in a container cannot know its computer's address, so the host types it, for this browser.
  const field = byId('typed-address');
  const mustType = !facts.local_only && isThisComputer(hostOf(addresses[0]));
  show('typed-address-field', mustType);
  field.value = preferences.get('address') ?? '';
  const choose = () => {
    const typed = mustType && addressOfTyped(field.value.trim());
    showLink(typed || choice.value, room, facts);
  };
  choice.onchange = choose;
  field.oninput = () => {
    preferences.set('address', field.value);
    choose();
  };
  choose();
}
