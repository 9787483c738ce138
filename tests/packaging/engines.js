// Two ways to build and run the same Dockerfile. `build` resolves to the image's configuration and
// unpacked size, and `start` to a server with its `uid`, `health()` and `shutDown()`.

import { temporaryFolder } from '../support/folders.js';
import { freePort } from '../support/ports.js';
import { runProcess, startProcess } from '../support/process.js';
import { whenListening } from '../support/server.js';
import {
  BARE_DEBIAN,
  bootstrapDebian,
  buildah,
  containedServer,
  startBuildah,
  stopContained,
} from './buildah.js';
import { copyCheckout, succeed } from './command.js';

const IMAGE = 'carom-test';

/** The arguments that build the image from a copy of the checkout with CRLF line ends. */
async function fromWindows() {
  const copy = await copyCheckout(temporaryFolder());
  await succeed('sh', ['-c', "grep -rlIZ . | xargs -0 sed -i 's/$/\\r/'"], { cwd: copy });
  return [`--file=${copy}/docker/Dockerfile`, `--tag=${IMAGE}`, copy];
}

const withBuildah = {
  name: 'buildah',

  async build() {
    await bootstrapDebian();
    await buildah(
      'bud',
      '--pull-never',
      `--build-arg=BASE=${BARE_DEBIAN}`,
      ...(await fromWindows()),
    );
    const { config } = JSON.parse(await buildah('inspect', '--type=image', IMAGE)).Docker;
    const root = await buildah('mount', await buildah('from', '--pull-never', IMAGE));
    return { config, bytes: Number.parseInt(await succeed('du', ['-sb', root]), 10) };
  },

  async start(config) {
    const container = await buildah('from', '--pull-never', IMAGE);
    // A chroot shares this machine's network, so the server must keep to loopback.
    const run = ['run', '--env=CAROM_HOST=127.0.0.1', `--env=CAROM_PORT=${await freePort()}`];
    const server = await whenListening(startBuildah(...run, container, ...config.Entrypoint));
    return Object.assign(server, {
      uid: (await containedServer(server)).uid,
      health: () => startBuildah(...run, container, ...config.Healthcheck.Test.slice(1)).ended(),
      shutDown: () => stopContained(server),
    });
  },
};

const withDocker = {
  name: 'Docker',

  async build() {
    await succeed('docker', ['build', ...(await fromWindows())]);
    const [{ Config }] = JSON.parse(await succeed('docker', ['image', 'inspect', IMAGE]));
    const layers = await succeed('docker', ['history', '-H=false', '--format={{.Size}}', IMAGE]);
    return { config: Config, bytes: layers.split('\n').reduce((sum, size) => sum + +size, 0) };
  },

  async start(config) {
    const port = await freePort();
    const name = `${IMAGE}-${port}`;
    const run = ['run', '--rm', '--read-only', '--cap-drop=ALL', `--name=${name}`];
    const network = [`--publish=127.0.0.1:${port}:${port}`, `--env=CAROM_PORT=${port}`];
    const program = startProcess('docker', [...run, ...network, IMAGE]);
    const server = await whenListening(program, { host: '127.0.0.1' });
    const top = await succeed('docker', ['top', name, '-o', 'pid,uid']);
    return Object.assign(server, {
      uid: Number(top.trim().split(/\s+/).at(-1)),
      health: () => runProcess('docker', ['exec', name, ...config.Healthcheck.Test.slice(1)]),
      shutDown: () => server.kill('SIGTERM'),
    });
  },
};

export async function findEngine() {
  return (await runProcess('docker', ['info'])).code === 0 ? withDocker : withBuildah;
}
