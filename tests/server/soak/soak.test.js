// A short sample of `make soak`.

import { test } from 'node:test';
import { built } from '../../support/folders.js';
import { soak } from './soak.js';

test('clients that join, stall and drop leave nothing behind', () =>
  soak(built('carom-sanitize'), { clients: 100, seconds: 5, visitMs: 600, silenceMs: 1000 }));
