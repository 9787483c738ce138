// A spectator that opens a room, and tells a test what the server makes of the players in it.

import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';

export async function watchRoom(t, server, room, fields = { world: 'breakout' }, options = {}) {
  const socket = await join(
    server.wsUrl(room),
    { role: 'spectator', rate: 60, ...fields },
    options,
  );
  t.after(() => socket.socket.terminate());
  const state = () => socket.latest('snapshot')?.state;
  const seatOf = (name) => socket.latest('roster')?.players.find((seat) => seat.name === name);
  const own = (list, player) => state()?.[list].find((item) => item.player === player);
  return {
    socket,
    state,
    seatOf,
    link: `${server.url}/?room=${room}`,
    paddleOf: (player) => own('paddles', player),
    /** Resolves to the number of the player with that name. */
    async waitForPlayer(name) {
      const { player } = await waitFor(() => seatOf(name), `${name} to be seated`);
      await waitFor(() => own('players', player), `${name} to be in the state`);
      return player;
    },
    /** Resolves to the player's input, once it passes `test`. */
    waitForInput: (player, test) =>
      waitFor(
        () => [own('players', player).input].find(test),
        () => `an input that passes ${test}, not ${JSON.stringify(own('players', player))}`,
      ),
  };
}
