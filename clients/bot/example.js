// A Breakout player: node example.js 'http://localhost:8080/?room=demo'
// Node 22 has a WebSocket of its own. With an older one, first run: npm install ws
const WebSocket = globalThis.WebSocket ?? require('ws');

const link = new URL(process.argv[2] ?? 'http://localhost:8080/?room=demo');
const room = link.searchParams.get('room');
const socket = new WebSocket(new URL(room ? `ws/${room}` : '', link).href.replace(/^http/, 'ws'));
const send = (message) => socket.send(JSON.stringify(message));

socket.onopen = () => send({ type: 'join', name: 'Example bot', world: 'breakout' });
socket.onmessage = ({ data }) => {
  const { type, state, ...rest } = JSON.parse(data);
  if (type === 'welcome') console.log(`Playing in ${rest.room} as player ${rest.player}`);
  if (type === 'error') quit(rest.message);
  if (type !== 'snapshot') return;
  const [lowest] = state.balls.filter((ball) => ball.dy > 0).sort((a, b) => b.y - a.y);
  send({ type: 'input', target: lowest?.x ?? state.width / 2, launch: !lowest });
};
socket.onclose = socket.onerror = () => quit(`No connection to ${socket.url}`);

function quit(reason) {
  console.error(reason);
  process.exit(1);
}
