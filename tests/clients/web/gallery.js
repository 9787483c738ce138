// Checks every phase of a party with 2, 30, 120 and 1,000 guests, or as many as are given, on a projector
// and on a phone. With SCREENSHOTS set to a folder, the pictures and their contact sheets go there.
// LOCALE=ar shows them in that language.

import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { launchBrowser } from '../../support/browser.js';
import { startServer } from '../../support/server.js';
import { sizes } from './layout.js';
import { tourParty } from './party-tour.js';

const counts = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [2, 30, 120, 1000];
const folder = process.env.SCREENSHOTS;
const HALLS = ['1920x1080', '1280x720', '1024x768'];
const PHONES = ['390x844', '320x568', '844x340'];

function makeSheets(guests) {
  for (const size of [...HALLS, ...PHONES]) {
    const isWide = HALLS.includes(size) || size === '844x340';
    const layout = isWide
      ? ['-tile', '3x', '-geometry', '660x+4+4']
      : ['-tile', '7x', '-geometry', '280x+4+4'];
    const pictures = `${folder}/${guests}-*-${size}.png`;
    execFileSync('montage', [pictures, ...layout, `${folder}/sheet-${guests}-${size}.png`]);
  }
}

if (folder) mkdirSync(folder, { recursive: true });
const server = await startServer({ args: ['--public-url', 'http://192.168.1.20:8080'] });
const browser = await launchBrowser();
try {
  for (const guests of counts) {
    const faults = await tourParty(browser, server, {
      guests,
      locale: process.env.LOCALE,
      teams: Number(process.env.TEAMS ?? 0),
      hallSizes: sizes(...HALLS, PHONES[0]),
      phoneSizes: sizes(...PHONES),
      playTicks: 8 * 60,
    });
    console.log([`${guests} guests: ${faults.length} faults`, ...faults].join('\n'));
    if (faults.length) process.exitCode = 1;
    if (folder) makeSheets(guests);
  }
} finally {
  await browser.close();
  await server.stop();
}
