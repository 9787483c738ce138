// The way back to a party that this browser hosts, or to a game that this tab left behind.

import { byId, setText, show } from '../base/elements.js';
import { t } from '../base/language.js';
import { allKeys, recallVisit, roomLink } from '../base/rooms.js';
import { tabMemory } from '../base/settings.js';

const PLACE_KEPT_MS = 10 * 60_000;
/** A party lasts for as long as any guest stays, so its end cannot be known here. */
const PARTY_OFFERED_MS = 3 * 3_600_000;

/** The room that this tab left without giving up its place, as by the browser's Back. */
export function unfinishedVisit() {
  const room = `${tabMemory.get(`seated${location.pathname}`)}`;
  const visit = recallVisit(room);
  if (visit.token && Date.now() - Number(visit.seenMs) < PLACE_KEPT_MS) return { room, ...visit };
}

/** The party that this browser has hosted lately. */
const hostedParty = () =>
  allKeys().find(([, keys]) => Date.now() - Number(keys?.hostedMs) < PARTY_OFFERED_MS);

export function offerWayBack() {
  const left = unfinishedVisit();
  const [party, keys] = hostedParty() ?? [];
  const room = party ?? left?.room;
  show('resume', room);
  if (!room) return;
  setText(
    'resume-text',
    party
      ? t('You are the host of the party “{title}”.', { title: keys?.title || room })
      : t('You were playing in “{title}”.', { title: left?.options?.title || room }),
  );
  byId('resume-link').href = roomLink(room);
}
