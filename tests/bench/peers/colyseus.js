// Rooms with a schema for their state, a fixed time step, and a patch after each step.

import { defineRoom, defineServer, Room } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { BRICKS, newBall, newMotion, newPaddle, SEATS, step } from './game.js';

const STEER = 1;
const PING = 2;

const Paddle = schema({ x: t.float32() }, 'Paddle');
const Ball = schema({ x: t.float32(), y: t.float32() }, 'Ball');
const State = schema(
  { tick: t.uint16(), paddles: t.array(Paddle), balls: t.array(Ball), bricks: t.array('uint8') },
  'State',
);

class Breakout extends Room {
  state = new State({ tick: 0 });
  motions = newMotion();
  seated = 0;

  onCreate() {
    for (let seat = 0; seat < SEATS; seat++) {
      this.state.paddles.push(new Paddle(newPaddle(seat)));
      this.state.balls.push(new Ball(newBall(seat)));
    }
    this.state.bricks.push(...Array(BRICKS).fill(1));
    this.onMessageBytes(STEER, (client, input) => {
      client.userData.target = input.readFloatLE(0);
    });
    this.onMessageBytes(PING, (client, id) => client.sendBytes(PING, id));
    this.setFixedTimestep(() => {
      step(this.state, this.motions);
      this.broadcastPatch();
    }, 60);
    this.patchRate = null;
  }

  onJoin(client, { watch }) {
    if (!watch) client.userData = this.motions[this.seated++ % SEATS];
  }
}

const transport = new WebSocketTransport();
const rooms = { breakout: defineRoom(Breakout).filterBy(['board']) };
await defineServer({ transport, rooms, greet: false }).listen(0, '127.0.0.1');
console.log(`listening on http://127.0.0.1:${transport.server.address().port}`);
