import { describe, it } from 'node:test';
import {
  freezeOwner,
  handOverAudience,
  interruptEveryone,
  killOwner,
  rollingRestart,
  slowHandOver,
  stopRedis,
} from './failures.js';

// They mostly wait for leases, so they may as well wait together.
describe('a cluster', { concurrency: 5 }, () => {
  it('goes on with the same seats when an owner is killed', (t) => killOwner(t));
  it('loses no room, seat or score to a rolling restart', (t) => rollingRestart(t, { rooms: 12 }));
  it('hands over a room that has only spectators', handOverAudience);
  it('is not ready while it hands over, and stops even if Redis is silent', slowHandOver);
  it('waits for the owners after an outage that is shorter than a lease', interruptEveryone);
  it('never mixes in an owner that was frozen past its lease', freezeOwner);
  it('plays on without Redis, and is whole when it is back', (t) => stopRedis(t, { empty: false }));
  it('is whole again even if Redis comes back empty', (t) => stopRedis(t, { empty: true }));
});
