// The link that lets others in, and its QR code.

import { byId, make, setText, show } from '../base/elements.js';
import { roomLink } from '../base/rooms.js';
import { ask, checkServer } from '../base/server.js';

const THIS_COMPUTER = /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;
const QUIET_ZONE = 4;

/**
 * The addresses at which others find the page, likeliest first.
 * @param {Partial<import('../base/server.js').Facts>} facts
 */
function pageAddresses({ public_url: given, addresses }) {
  const local = THIS_COMPUTER.test(location.hostname);
  const bases = (given ? [given] : local && Array.isArray(addresses) ? addresses : [])
    .filter((base) => /^https?:[/]{2}[^/]/.test(base))
    .map((base) => `${base}`.replace(/[/]*$/, '/'));
  return bases.length ? bases : [location.origin + location.pathname];
}

/** @param {string} link */
async function drawCode(link) {
  const rows = (await ask(`qr?text=${encodeURIComponent(link)}`))?.rows;
  if (link !== byId('invite-link').value) return;
  const lines = Array.isArray(rows) ? rows.map(String) : [];
  const runs = lines.flatMap((line, y) =>
    [...line.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y + 0.5}h${run.length}`),
  );
  const size = lines.length + 2 * QUIET_ZONE;
  for (const id of ['invite-code', 'join-code']) {
    show(id, lines.length);
    byId(id).setAttribute('viewBox', `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`);
    byId(id).firstElementChild?.setAttribute('d', runs.join(''));
  }
}

/** @param {string} link @param {unknown} serverIsClosed it listens on loopback alone */
function showLink(link, serverIsClosed) {
  const local = THIS_COMPUTER.test(link.split('/')[2].replace(/:\d+$/, ''));
  byId('invite-link').value = link;
  show('closed-server', local && serverIsClosed);
  show('local-link', local && !serverIsClosed);
  byId('join').className = local ? 'local' : 'open';
  setText('join-title', local ? 'Only this computer can join' : 'Scan to play');
  setText('join-link', link.replace(/^https?:../, ''));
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
  setText('copied', copied ? 'The link is copied.' : 'The link is selected, ready to copy.');
}

/** @param {string} room */
export async function offerInvite(room) {
  byId('copy').onclick = copyLink;
  byId('open-invite').onclick = () => {
    setText('copied', '');
    byId('invite').showModal();
  };

  const facts = await checkServer();
  const addresses = pageAddresses(facts);
  const choice = byId('invite-address');
  choice.append(...addresses.map((address) => make('option', {}, address)));
  show('invite-choice', addresses.length > 1);
  const choose = () => showLink(choice.value + roomLink(room), facts.local_only);
  choice.onchange = choose;
  choose();
}
