// Firefox, by WebDriver BiDi, and WebKit, by classic WebDriver. Each resolves to a window with
// `goto(url)`, `evaluate(expression)`, `act(actions)`, `resize(size)`, `screenshot()` and `close()`.

import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import WebSocket from 'ws';
import { temporaryFolder } from '../../support/folders.js';
import { freePort } from '../../support/ports.js';
import { startProcess } from '../../support/process.js';
import { waitFor } from '../../support/wait.js';

/** Loopback, written so that no browser takes it for that. */
export const PLAIN_HOST = '[::ffff:127.0.0.1]';

const FIREFOX_PREFERENCES = {
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'layout.frame_rate': 10,
};

async function openFirefox() {
  const [profile, port] = [temporaryFolder(), await freePort()];
  const lines = Object.entries(FIREFOX_PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${value});\n`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  const flags = [
    '--headless',
    '--no-remote',
    '--profile',
    profile,
    '--remote-debugging-port',
    port,
  ];
  const program = startProcess('firefox-esr', flags, { env: { HOME: profile } });
  const socket = await waitFor(
    () => {
      const attempt = new WebSocket(`ws://127.0.0.1:${port}/session`);
      return once(attempt, 'open').then(
        () => attempt,
        () => undefined,
      );
    },
    () => `Firefox to listen:\n${program.report()}`,
    { intervalMs: 250, timeoutMs: 120_000 },
  );

  const waiting = [];
  socket.on('message', (data) => {
    const { id, type, result, message } = JSON.parse(data);
    if (type === 'error') waiting[id]?.reject(new Error(message));
    else waiting[id]?.resolve(result);
  });
  const call = (method, params) =>
    new Promise((resolve, reject) => {
      socket.send(JSON.stringify({ id: waiting.push({ resolve, reject }) - 1, method, params }));
    });
  await call('session.new', { capabilities: {} });
  const [{ context }] = (await call('browsingContext.getTree', {})).contexts;
  return {
    goto: (url) => call('browsingContext.navigate', { context, url, wait: 'complete' }),
    async evaluate(code) {
      const expression = `JSON.stringify((${code}) ?? null)`;
      const { result } = await call('script.evaluate', {
        expression,
        target: { context },
        awaitPromise: false,
      });
      return JSON.parse(result?.value ?? 'null');
    },
    act: (actions) => call('input.performActions', { context, actions }),
    resize: (viewport) => call('browsingContext.setViewport', { context, viewport }),
    screenshot: async () =>
      Buffer.from((await call('browsingContext.captureScreenshot', { context })).data, 'base64'),
    async close() {
      socket.terminate();
      await program.kill();
    },
  };
}

async function openWebKit() {
  const display = startProcess('Xvfb', [
    '-displayfd',
    1,
    '-screen',
    0,
    '1280x800x24',
    '-nolisten',
    'tcp',
  ]);
  await waitFor(
    () => display.output[0],
    () => `Xvfb to start:\n${display.report()}`,
  );
  const port = await freePort();
  const env = { DISPLAY: `:${display.output[0]}`, HOME: temporaryFolder(), no_proxy: '*' };
  const driver = startProcess('WebKitWebDriver', [`--port=${port}`], { env });
  async function call(path, body, method = body ? 'POST' : 'GET') {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  await waitFor(
    () => call('status').catch(() => {}),
    () => `WebKit's driver to listen:\n${driver.report()}`,
  );
  const session = `session/${(await call('session', { capabilities: {} })).sessionId}`;
  return {
    goto: (url) => call(`${session}/url`, { url }),
    evaluate: (code) => call(`${session}/execute/sync`, { script: `return ${code}`, args: [] }),
    act: (actions) => call(`${session}/actions`, { actions }),
    resize: (size) => call(`${session}/window/rect`, size),
    screenshot: async () => Buffer.from(await call(`${session}/screenshot`), 'base64'),
    async close() {
      await call(session, undefined, 'DELETE');
      await driver.kill();
      await display.kill();
    },
  };
}

export const ENGINES = { Firefox: openFirefox, WebKit: openWebKit };

/** What a person does in a window, and waits for. */
export function user(window) {
  const until = (code) =>
    waitFor(() => window.evaluate(code).catch(() => {}), code, { intervalMs: 100 });
  const keys = (...actions) => window.act([{ type: 'key', id: 'keys', actions }]);
  return {
    until,
    keys,
    sees: (text) => until(`document.body.innerText.includes(${JSON.stringify(text)})`),
    type: (text) =>
      keys(
        ...[...text].flatMap((value) => [
          { type: 'keyDown', value },
          { type: 'keyUp', value },
        ]),
      ),
    async click(selector) {
      const { x, y } = await until(`((element) => {
        element.scrollIntoView({ block: 'center' });
        const { left, top, width, height } = element.getBoundingClientRect();
        const [x, y] = [left + width / 2, top + height / 2].map(Math.round);
        const isReady = !element.matches(':disabled, [aria-disabled]');
        return isReady && element.contains(document.elementFromPoint(x, y)) && { x, y };
      })(document.querySelector('${selector}'))`);
      const actions = [
        { type: 'pointerMove', x, y },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerUp', button: 0 },
      ];
      await window.act([{ type: 'pointer', id: 'mouse', actions }]);
    },
  };
}
