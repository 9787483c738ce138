// Carries out the core's commands on a WebSocket. When to connect is the core's decision.

/** @import {Core} from './core.js' */

const [OPEN, CLOSE, SEND_TEXT] = [0, 1, 2];
const CLOSE_ABNORMAL = 1006;

/**
 * @param {Core} core
 * @param {() => string} path of the socket, relative to the page
 * @param {() => void} onChange is told whenever the socket opens or closes
 */
export function attachSocket(core, path, onChange) {
  /** @type {WebSocket | undefined} */
  let socket;

  function drop() {
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = undefined;
  }

  /** @param {number} code */
  function closed(code) {
    drop();
    core.call('client_closed', code, core.now());
    onChange();
  }

  function open() {
    drop();
    socket = new WebSocket(new URL(path(), location.href).href.replace('http', 'ws'), [
      'carom.v1.bin',
    ]);
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      core.call('client_opened', core.now());
      onChange();
    };
    socket.onmessage = ({ data }) => core.receive(data) || closed(CLOSE_ABNORMAL);
    socket.onclose = ({ code }) => closed(code);
  }

  core.onCommand = (kind, message) => {
    if (kind === OPEN) open();
    else if (kind === CLOSE) drop();
    else if (socket?.readyState === WebSocket.OPEN) {
      socket.send(kind === SEND_TEXT ? new TextDecoder().decode(message) : message);
    }
  };
  // A hidden tab draws no frames.
  setInterval(() => core.call('client_poll', core.now()), 1000);
}
