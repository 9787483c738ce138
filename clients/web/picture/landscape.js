// The built-in picture: balloons over a mountain lake, at sunset. Lengths are in heights of the canvas.

import { dice, withColours } from './brush.js';

/** @typedef {CanvasRenderingContext2D} Pen */

const SHORE = 0.72;
const SUN = { y: 0.5, radius: 0.15 };
const SKY = ['#2b2a9e', '#7038c4', '#d9479f', '#ff7a66', '#ffc15e', '#ffe9a3'];
/** From the furthest: how high it is, and its colours at the top and at the shore. @type {[number, string, string][]} */
const RIDGES = [
  [0.36, '#a24bb5', '#ff9a7a'],
  [0.25, '#6a35a8', '#e0609a'],
  [0.13, '#33267f', '#7a3aa6'],
];
/** Its share of the width, its height, its radius and its two colours. @type {[number, number, number, string, string][]} */
const BALLOONS = [
  [0.37, 0.36, 0.028, '#fff4d6', '#8a5cff'],
  [0.63, 0.13, 0.036, '#ffe066', '#ff8a2b'],
  [0.92, 0.14, 0.03, '#fff4d6', '#3cc8f0'],
  [0.77, 0.3, 0.085, '#fff4d6', '#17c9b8'],
  [0.21, 0.22, 0.125, '#ffd34d', '#f0384a'],
];
const [STARS, RIPPLES, PINES, GORES] = [130, 110, 9, 7];

/** @param {Pen} pen @param {number} top @param {number} bottom @param {string[]} colours */
const downwards = (pen, top, bottom, ...colours) =>
  withColours(pen.createLinearGradient(0, top, 0, bottom), ...colours);

/** @param {Pen} pen @param {string | CanvasGradient} style @param {number} x @param {number} y @param {number} across */
function oval(pen, style, x, y, across, down = across) {
  pen.fillStyle = style;
  pen.beginPath();
  pen.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {Pen} pen @param {string | CanvasGradient} style @param {number[][]} corners */
function polygon(pen, style, corners) {
  pen.fillStyle = style;
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
  pen.fill();
}

/** All that the lake mirrors. @param {Pen} pen @param {number} width */
function paintDistance(pen, width) {
  const roll = dice();
  pen.fillStyle = downwards(pen, 0, SHORE, ...SKY);
  pen.fillRect(0, 0, width, SHORE);
  for (let star = 0; star < STARS; star++)
    oval(pen, '#fff9', roll() * width, 0.3 * roll() * roll(), 0.0008 + 0.002 * roll());
  const glow = pen.createRadialGradient(width / 2, SUN.y, 0, width / 2, SUN.y, 0.5);
  oval(pen, withColours(glow, '#fff3b0e0', '#ffc87848', '#ffc87800'), width / 2, SUN.y, 0.5);
  oval(pen, downwards(pen, 0.35, 0.65, '#fffdf0', '#ffe27a'), width / 2, SUN.y, SUN.radius);
  for (let cloud = 0; cloud < 16; cloud++)
    oval(pen, '#ffd9c23a', roll() * width, 0.24 + 0.24 * roll(), 0.08 + 0.16 * roll(), 0.009);

  for (const [height, top, bottom] of RIDGES) {
    const corners = [[0, SHORE]];
    for (let x = -0.1, peak = 0; x < width + 0.2; x += 0.04 + 0.07 * roll(), peak++) {
      const side = Math.min(Math.abs((2 * x) / width - 1) * 1.3, 1);
      const jag = peak % 2 ? 0.8 + 0.2 * roll() : 0.6 + 0.2 * roll();
      corners.push([x, SHORE - height * (0.2 + 0.8 * side) * jag]);
    }
    corners.push([width + 0.2, SHORE]);
    polygon(pen, downwards(pen, SHORE - height, SHORE, top, bottom), corners);
  }
}

/** @param {Pen} pen @param {number} width */
function paintLake(pen, width) {
  const roll = dice();
  pen.save();
  pen.translate(0, SHORE);
  pen.scale(1, -0.6);
  pen.translate(0, 0.004 - SHORE);
  paintDistance(pen, width);
  pen.restore();
  pen.fillStyle = downwards(pen, SHORE, 1, '#ff6aa838', '#b02fa878', '#3a1fa8d0');
  pen.fillRect(0, SHORE, width, 1);
  for (let ripple = 0; ripple < RIPPLES; ripple++) {
    const [near, glitters] = [roll(), ripple % 2];
    const x = glitters ? width / 2 + (roll() - 0.5) * (0.14 + 0.25 * near) : roll() * width;
    const length = (0.015 + 0.06 * near) * (0.5 + roll());
    const y = SHORE + 0.01 + near * (1 - SHORE);
    oval(pen, glitters ? '#fff0b4b0' : '#ffffff28', x, y, length, 0.001 + 0.002 * near);
  }
}

/** @param {Pen} pen @param {number} edge @param {number} inwards 1 or -1 */
function paintBank(pen, edge, inwards) {
  const roll = dice();
  oval(pen, '#1d1a5e', edge, 1.03, 0.5, 0.12);
  for (let pine = PINES - 1; pine >= 0; pine--) {
    const x = edge + inwards * (0.02 + 0.042 * pine);
    const [foot, height] = [0.93 + 0.005 * pine, (0.36 - 0.034 * pine) * (0.75 + 0.35 * roll())];
    for (let tier = 0; tier < 6; tier++) {
      const [top, reach] = [foot - height * (1 - tier / 7), height * (0.07 + 0.028 * tier)];
      const bottom = top + 0.3 * height;
      polygon(pen, '#1d1a5e', [
        [x, top],
        [x + reach, bottom],
        [x - reach, bottom],
      ]);
    }
  }
}

/** Around (0, 0), with a radius of 1. @param {Pen} pen @param {string[]} colours */
function paintBalloon(pen, colours) {
  /** @param {number} across @param {string | CanvasGradient} style */
  const envelope = (across, style) => {
    pen.fillStyle = style;
    pen.beginPath();
    pen.ellipse(0, 0, across, 1, 0, Math.PI, 0);
    pen.bezierCurveTo(across, 0.55, 0.4 * across, 0.95, 0.22 * across, 1.3);
    pen.lineTo(-0.22 * across, 1.3);
    pen.bezierCurveTo(-0.4 * across, 0.95, -across, 0.55, -across, 0);
    pen.fill();
  };
  for (let gore = GORES; gore > 0; gore -= 2)
    envelope(Math.sin((Math.PI * gore) / GORES / 2), colours[((gore - 1) / 2) % 2]);
  const light = pen.createRadialGradient(0.2, -0.3, 0, 0, 0, 1.35);
  envelope(1, withColours(light, '#ffffff50', '#ffffff00', '#2b106070'));
  pen.fillStyle = '#40204d';
  for (const x of [-0.17, 0.15]) pen.fillRect(x, 1.3, 0.02, 0.25);
  pen.fillRect(-0.18, 1.52, 0.36, 0.24);
  oval(pen, '#ffe27a', 0, 1.39, 0.045, 0.09);
}

/** @param {Pen} pen */
export function paintLandscape(pen) {
  const width = pen.canvas.width / pen.canvas.height;
  pen.scale(pen.canvas.height, pen.canvas.height);
  paintLake(pen, width);
  paintDistance(pen, width);
  paintBank(pen, 0, 1);
  paintBank(pen, width, -1);
  for (const [share, y, radius, ...colours] of BALLOONS) {
    pen.save();
    pen.translate(share * width, y);
    pen.scale(radius, radius);
    paintBalloon(pen, colours);
    pen.restore();
  }
}
