// The peers' game: a toy Breakout with as much in motion as Carom's, four paddles and four balls,
// and far fewer rules. It works on plain objects and on Colyseus's schemas alike.

export const SEATS = 4;
export const BRICKS = 60;
const WIDTH = 10;
const HEIGHT = 10;
const COLUMNS = 10;
const STEP = 0.08;

export const newPaddle = (seat) => ({ x: 2 * (seat + 1) });
export const newBall = (seat) => ({ x: 2 * (seat + 1), y: 9 });

/** What the server knows and does not send. */
export function newMotion() {
  return Array.from({ length: SEATS }, (_, seat) => {
    const angle = 0.5 + 0.6 * seat;
    return { target: WIDTH / 2, dx: STEP * Math.cos(angle), dy: -STEP * Math.sin(angle) };
  });
}

function stepBall(ball, motion, bricks) {
  const x = ball.x + motion.dx;
  const y = ball.y + motion.dy;
  const brick = Math.floor((y - 1) * 3) * COLUMNS + Math.floor(x);
  if (x < 0 || x >= WIDTH) {
    motion.dx = -motion.dx;
  } else if (y < 0 || y > HEIGHT) {
    motion.dy = -motion.dy;
  } else if (brick >= 0 && brick < BRICKS && bricks[brick] > 0) {
    bricks[brick] -= 1;
    motion.dy = -motion.dy;
  } else {
    ball.x = x;
    ball.y = y;
  }
}

export function step(state, motions) {
  state.tick = (state.tick + 1) & 0xffff;
  for (let seat = 0; seat < SEATS; seat++) {
    const paddle = state.paddles[seat];
    paddle.x += Math.max(-STEP, Math.min(STEP, motions[seat].target - paddle.x));
    stepBall(state.balls[seat], motions[seat], state.bricks);
  }
}
