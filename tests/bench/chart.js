// The CPU that a snapshot costs each server, as an SVG bar chart.

import { brief, spread } from './report.js';
import { SERVERS } from './servers.js';
import { WORKS } from './works.js';

const WIDTH = 720;
const BARS_LEFT = 200;
const BARS_WIDTH = 460;
const ROW = 24;

function groupsOf(rounds) {
  const groups = ['a', 'a-default', 'b'].map((work) => ({
    title: WORKS[work].title,
    bars: WORKS[work].servers
      .map((server) => ({
        ...SERVERS[server],
        ...spread(rounds, (round) => round[`${work}/${server}`]?.microseconds),
      }))
      .filter((bar) => bar.median !== undefined),
  }));
  return groups.filter((group) => group.bars.length > 0);
}

function drawBar({ title, dialect, median, least, most }, y, scale) {
  const x = (value) => (BARS_LEFT + value * scale).toFixed(1);
  const colour = dialect === 'carom' ? '#1f7ae0' : '#aab2bd';
  return [
    `<text x="${BARS_LEFT - 8}" y="${y}" text-anchor="end">${title}</text>`,
    `<path d="M${x(0)} ${y - 4}H${x(median)}" stroke="${colour}" stroke-width="16"/>`,
    `<path d="M${x(least)} ${y - 8}v8m0-4H${x(most)}m0-4v8" stroke="#1c2430" fill="none"/>`,
    `<text x="${x(most)}" dx="8" y="${y}">${brief(median)}</text>`,
  ];
}

export function chart(rounds) {
  const groups = groupsOf(rounds);
  const scale =
    BARS_WIDTH / Math.max(...groups.flatMap(({ bars }) => bars.map(({ most }) => most)));
  const heading = 'CPU µs for each snapshot delivered: median and range. Less is better.';
  const parts = [
    `<title>${heading}</title>`,
    `<text x="16" y="26" font-size="15">${heading}</text>`,
  ];
  let y = 26;
  for (const { title, bars } of groups) {
    y += 1.5 * ROW;
    parts.push(`<text x="16" y="${y}" font-weight="bold">${title}</text>`);
    for (const bar of bars) {
      y += ROW;
      parts.push(...drawBar(bar, y, scale));
    }
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + ROW}"`,
    ' font-family="sans-serif" font-size="13" fill="#1c2430">',
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...parts,
    '</svg>\n',
  ].join('\n');
}
