// carom-sdl on an X server of its own, with real key and mouse events:
//
//     const window = await openWindow(t, [link, '--name', 'Ada']);
//     await window.waitForLog(/Playing/);
//     await window.send('keydown', 'Left');

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { built, temporaryFolder } from '../../support/folders.js';
import { runProcess, startProcess } from '../../support/process.js';
import { waitFor } from '../../support/wait.js';

/** SDL's own renderer starts and draws much faster than OpenGL does without a graphics card. */
const WITHOUT_OPENGL = { SDL_RENDER_DRIVER: 'software', SDL_FRAMEBUFFER_ACCELERATION: '0' };

/** Reads the XWD file in which Xvfb keeps its screen. */
function readScreen(file) {
  const data = readFileSync(file);
  const [headerSize, width, height, stride, colours] = [0, 16, 20, 48, 76].map((at) =>
    data.readUInt32BE(at),
  );
  const start = headerSize + 12 * colours;
  const at = (x, y) => data.readUInt32LE(start + y * stride + 4 * x) & 0xffffff;
  return {
    at,
    /** The box around the pixels of a colour, 0xRRGGBB, that lie in rows with `least` of them. */
    find(colour, least = 1) {
      const found = { left: width, right: 0, top: height, bottom: 0 };
      const columns = [...Array(width).keys()];
      for (let y = 0; y < height; y++) {
        const row = columns.filter((x) => at(x, y) === colour);
        if (row.length < least) continue;
        found.left = Math.min(found.left, row[0]);
        found.right = Math.max(found.right, row.at(-1) + 1);
        found.top = Math.min(found.top, y);
        found.bottom = y + 1;
      }
      return found.bottom > 0 ? found : undefined;
    },
  };
}

async function startDisplay([width, height]) {
  const folder = temporaryFolder();
  const screen = ['-screen', 0, `${width}x${height}x24`, '-fbdir', folder];
  const server = startProcess('Xvfb', ['-displayfd', 1, '-noreset', '-nocursor', ...screen]);
  await waitFor(
    () => server.output.length > 0,
    () => `Xvfb to start:\n${server.report()}`,
  );
  return { server, name: `:${server.output[0]}`, file: join(folder, 'Xvfb_screen0') };
}

/**
 * Starts the program, and ends it with the test. It is a process of tests/support/process.js.
 * `binary` is the release build unless `sanitize`; `opengl` draws as on a desktop.
 */
export async function startClient(t, args, options = {}) {
  const { screen = [640, 400], sanitize = false, opengl = false } = options;
  const display = await startDisplay(screen);
  const env = {
    DISPLAY: display.name,
    SDL_VIDEODRIVER: 'x11',
    SDL_AUDIODRIVER: 'dummy',
    XDG_DATA_HOME: temporaryFolder(), // so that each is somebody else
    ASAN_OPTIONS: 'detect_leaks=0', // X11, D-Bus and fontconfig keep memory until the end
    ...(opengl ? {} : WITHOUT_OPENGL),
    ...options.env,
  };
  const program = startProcess(built(sanitize ? 'carom-sdl-sanitize' : 'carom-sdl'), args, { env });
  t.after(async () => {
    await program.kill('SIGKILL');
    await display.server.kill('SIGTERM');
  });
  return Object.assign(program, { display, env });
}

/** As startClient; and the window fills the screen, has the focus, and can be used. */
export async function openWindow(t, args, options = {}) {
  const program = await startClient(t, args, options);
  const { env, display } = program;
  const xdotool = (...words) => runProcess('xdotool', words, { env });
  const id = await waitFor(
    async () => (await xdotool('search', '--onlyvisible', '--name', 'Carom$')).stdout,
    () => `a window:\n${program.report()}`,
    { intervalMs: 50 },
  );
  const window = Object.assign(program, {
    /** Runs commands of xdotool, and resolves to what they print. */
    async send(...words) {
      const { code, stdout, stderr } = await xdotool(...words);
      assert.equal(code, 0, `xdotool ${words.join(' ')}: ${stderr}\n${program.report()}`);
      return stdout;
    },
    click: (x, y) => window.send('mousemove', Math.round(x), Math.round(y), 'click', 1),
    resize: (width, height) => window.send('windowsize', id, width, height),
    focus: () => window.send('windowfocus', id),
    title: () => window.send('getwindowname', id),
    screen: () => readScreen(display.file),
    /** Resolves to the first truthy result of `test(screen)`. */
    waitToSee: (what, test) =>
      waitFor(
        () => test(window.screen()),
        () => `the window to show ${what}:\n${program.report()}`,
        { intervalMs: 50 },
      ),
    async quit(code = 0) {
      assert.deepEqual(await program.kill('SIGTERM'), { code, signal: null }, program.report());
    },
  });
  await window.send('windowmove', id, 0, 0, 'windowsize', id, ...(options.screen ?? [640, 400]));
  await window.focus();
  await window.waitToSee('that it has moved', (screen) => screen.at(2, 2) !== 0);
  return window;
}

/** Colours of clients/sdl/theme.h. */
export const ACCENT = 0x5ee6c4;
export const GOLD = 0xffd166;
export const GROUND = 0x0b0e1a;
export const PANEL = 0x151a2e;

/** The middle of the highlighted button, where only one shows. */
export async function primaryButton(window) {
  const box = await window.waitToSee('a button', (screen) => screen.find(ACCENT, 40));
  return [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
}
