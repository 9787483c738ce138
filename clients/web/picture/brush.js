// What the painters of pictures share.

/** Its colours are evenly spaced. @param {CanvasGradient} gradient @param {string[]} colours */
export function withColours(gradient, ...colours) {
  for (const [at, colour] of colours.entries())
    gradient.addColorStop(at / (colours.length - 1), colour);
  return gradient;
}

/** From corner to corner. @param {CanvasRenderingContext2D} pen @param {string[]} colours */
export function wash(pen, ...colours) {
  const { width, height } = pen.canvas;
  pen.fillStyle = withColours(pen.createLinearGradient(0, 0, width, height), ...colours);
  pen.fillRect(0, 0, width, height);
}

/** Dark enough for white, and far enough from the wall's own dark to show what is uncovered. */
export const DEEP_COLOURS = ['#1747c9', '#7a22c2', '#c81e6b'];

/** The same numbers from 0 to 1 each time. */
export function dice() {
  let seed = 20_011;
  return () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
}
