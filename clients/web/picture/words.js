// A poster of a few words, as large as they fit.

import { DEEP_COLOURS, dice, wash } from './brush.js';

const MEASURED_PIXELS = 100;
const LINE_HEIGHT = 1.25;
/** Of the canvas. */
const TEXT_SIZE = 0.86;
const RAYS = 18;
const CONFETTI = 140;
const CONFETTI_COLOURS = ['#ffd166', '#5ee6c4', '#ff8fb8', '#8fd3ff'];

/** Chinese and Japanese break after any letter. Other scripts break at spaces, or in a huge word. */
const PIECE =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}][\p{M}\p{P}ー]*\s*|(?:[^\s\p{sc=Han}\p{sc=Hira}\p{sc=Kana}](?:\u200d.|\p{M}|\p{EMod})*){1,36}\s*/gu;

/** @param {number} pixels */
const font = (pixels) => `800 ${pixels}px system-ui, sans-serif`;

/** A piece that is wider than `most` has a line to itself. @param {CanvasRenderingContext2D} pen @param {string[]} pieces @param {number} most */
function wrap(pen, pieces, most) {
  const lines = [''];
  for (const piece of pieces) {
    const last = lines[lines.length - 1];
    if (last && pen.measureText((last + piece).trimEnd()).width > most) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trimEnd());
}

/** Of all the ways to wrap the words, the one that allows the largest letters. @param {CanvasRenderingContext2D} pen @param {string} words */
function layOut(pen, words) {
  const { width, height } = pen.canvas;
  const pieces = words.match(PIECE) ?? [];
  let best = { lines: [words], size: 0 };
  pen.font = font(MEASURED_PIXELS);
  for (let most = pen.measureText(words).width + 1; most > MEASURED_PIXELS; most *= 0.96) {
    const lines = wrap(pen, pieces, most);
    const widest = Math.max(...lines.map((line) => pen.measureText(line).width));
    const size = Math.min((width * MEASURED_PIXELS) / widest, height / lines.length / LINE_HEIGHT);
    if (size > best.size) best = { lines, size };
  }
  return { lines: best.lines, size: TEXT_SIZE * (best.size || height / LINE_HEIGHT) };
}

/** @param {CanvasRenderingContext2D} pen */
function paintFestivity(pen) {
  const { width, height } = pen.canvas;
  wash(pen, ...DEEP_COLOURS);
  pen.fillStyle = '#ffffff14';
  pen.beginPath();
  for (let ray = 0; ray < RAYS; ray++) {
    const angle = (2 * Math.PI * ray) / RAYS;
    pen.moveTo(width / 2, height / 2);
    pen.arc(width / 2, height / 2, width + height, angle, angle + Math.PI / RAYS);
  }
  pen.fill();
  const roll = dice();
  for (let at = 0; at < CONFETTI; at++) {
    const size = width * (0.003 + 0.005 * roll());
    pen.fillStyle = `${CONFETTI_COLOURS[at % CONFETTI_COLOURS.length]}a0`;
    pen.beginPath();
    pen.ellipse(roll() * width, roll() * height, size, size / 2, roll() * Math.PI, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** @param {CanvasRenderingContext2D} pen @param {string} words */
export function paintWords(pen, words) {
  const { width, height } = pen.canvas;
  paintFestivity(pen);
  const { lines, size } = layOut(pen, words);
  Object.assign(pen, {
    font: font(size),
    textAlign: 'center',
    textBaseline: 'middle',
    fillStyle: '#fff',
    shadowColor: '#12063399',
    shadowBlur: size / 12,
    shadowOffsetY: size / 24,
  });
  for (const [at, line] of lines.entries()) {
    const y = height / 2 + (at + 0.54 - lines.length / 2) * LINE_HEIGHT * size;
    // The isolate gives a line the direction of its own first letter, whatever the page's is.
    pen.fillText(`\u2068${line}\u2069`, width / 2, y);
  }
}
