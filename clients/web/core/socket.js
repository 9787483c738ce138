// Carries out the core's commands on a WebSocket. When to connect is the core's decision.

import { checkServer } from '../base/server.js';

/** @import {Core} from './core.js' */

const [OPEN, CLOSE, SEND_TEXT] = [0, 1, 2];
const CLOSE_ABNORMAL = 1006;

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {Core} core
 * @param {() => string} path of the socket, relative to the page
 * @param {(message: any) => void} onMessage is given each JSON message, before the core is
 * @returns {() => boolean} whether the server answers over HTTP, yet no socket gets through
 */
export function attachSocket(core, path, onMessage) {
  /** @type {WebSocket | undefined} */
  let socket;
  let drops = 0;
  let wasLost = false;
  /** Whether nothing came on the newest socket, though the server had just answered over HTTP. */
  let wasSilent = false;
  let isBlocked = false;

  function drop() {
    drops++;
    if (!socket) return;
    wasLost ||= socket.readyState !== WebSocket.OPEN;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = undefined;
  }

  /** @param {number} code */
  function closed(code) {
    drop();
    wasLost = true;
    core.call('client_closed', code, core.now());
  }

  async function open() {
    drop();
    // After each handshake that fails Firefox holds the next one back for longer, up to a minute.
    // So a server that was lost is asked over HTTP first, which also notices a new build.
    if (wasLost || wasSilent) {
      const attempt = drops;
      const facts = await checkServer();
      if (attempt !== drops) return;
      isBlocked = wasSilent &&= Boolean(facts);
      if (!facts) return closed(CLOSE_ABNORMAL);
    }
    wasSilent = true;
    socket = new WebSocket(new URL(path(), location.href).href.replace('http', 'ws'), [
      'carom.v1.bin',
    ]);
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      if (!wasLost) checkServer();
      wasLost = false;
      core.call('client_opened', core.now());
    };
    socket.onmessage = ({ data }) => {
      isBlocked = wasSilent = false;
      if (typeof data === 'string') onMessage(parse(data));
      if (!core.receive(data)) closed(CLOSE_ABNORMAL);
      else core.onReceived?.(data);
    };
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
  return () => isBlocked;
}
