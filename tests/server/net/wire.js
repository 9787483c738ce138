// HTTP and WebSocket with no library tidying up, for sending what a library would not.

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { urlToHttpOptions } from 'node:url';
import { waitFor } from '../../support/wait.js';

/** `options` are those of http.request, whose `path` goes out as it is. */
export async function request(url, options = {}) {
  const { protocol, hostname, port, path } = urlToHttpOptions(new URL(url));
  const all = { hostname, port, path, agent: false, ...options };
  const sent = (protocol === 'https:' ? https : http).request(all);
  const [response] = await once(sent.end(), 'response');
  const body = await buffer(response);
  return { status: response.statusCode, headers: response.headers, body, text: String(body) };
}

/** A TCP connection. `received` is all that came, a character for each byte. */
export async function openSocket(port, options = {}) {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true, ...options });
  const wire = {
    socket,
    received: '',
    write: (bytes) => new Promise((resolve) => socket.write(bytes, resolve)),
    waitFor: (pattern) =>
      waitFor(
        () => pattern.test(wire.received),
        () => `${pattern} in ${JSON.stringify(wire.received.slice(-500))}`,
      ),
    /** Resolves to `received`. */
    async ended() {
      await waitFor(() => socket.closed, 'the server to close the socket');
      return wire.received;
    },
  };
  socket.setEncoding('latin1').on('data', (text) => {
    wire.received += text;
  });
  await once(socket, 'connect');
  socket.on('error', () => {});
  return wire;
}

export function upgradeRequest(path, headers = []) {
  const lines = [`GET ${path} HTTP/1.1`, 'Host: localhost', 'Connection: Upgrade'];
  lines.push('Upgrade: websocket', 'Sec-WebSocket-Version: 13');
  lines.push(`Sec-WebSocket-Key: ${Buffer.alloc(16).toString('base64')}`, ...headers);
  return `${lines.join('\r\n')}\r\n\r\n`;
}

export async function openWebSocket(port, room) {
  const wire = await openSocket(port);
  await wire.write(upgradeRequest(`/ws/${room}`));
  await wire.waitFor(/^HTTP\/1.1 101 .*\r\n\r\n/s);
  return wire;
}

export const OPCODE = { continuation: 0, text: 1, binary: 2, close: 8, ping: 9, pong: 10 };

/** A client's frame, masked with zeros. `length` may promise more than the payload holds. */
export function frame(opcode, payload = '', { final = true, length } = {}) {
  const bytes = Buffer.from(payload);
  const size = length ?? bytes.length;
  const head = [(final ? 0x80 : 0) | opcode];
  if (size < 126) head.push(0x80 | size);
  else if (size < 65536) head.push(0x80 | 126, size >> 8, size & 0xff);
  else head.push(0x80 | 127, ...Buffer.from(size.toString(16).padStart(16, '0'), 'hex'));
  return Buffer.concat([Buffer.from([...head, 0, 0, 0, 0]), bytes]);
}

/** Matches a close frame of this code within `received`. */
export function closeFrame(code) {
  const [high, low] = [code >> 8, code & 0xff].map((byte) => byte.toString(16).padStart(2, '0'));
  return new RegExp(`\\x88.\\x${high}\\x${low}`, 's');
}

/** How often a process's main thread has gone to sleep, and the CPU time that it has used. */
export function activityOf(pid) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return {
    sleeps: Number(status.match(/^voluntary_ctxt_switches:\s*(\d+)/m)[1]),
    cpuMs: (Number(stat[11]) + Number(stat[12])) * 10,
  };
}
