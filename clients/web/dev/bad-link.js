// Delay and loss for this tab's WebSockets.

/** @typedef {{roundTripMs: number, lossPercent: number}} Conditions */

/** A sender notices a loss when the packets after it are acknowledged, which follow in a tick or two. */
const NOTICE_MS = 30;
/** If it is lost again, only a timeout helps. This is Linux's shortest. */
const TIMEOUT_MS = 200;

/**
 * TCP sends a lost packet again, so a loss is a longer delay.
 * @param {Conditions} conditions @param {() => number} random
 */
export function transitMs({ roundTripMs, lossPercent }, random = Math.random) {
  let total = roundTripMs / 2;
  for (let tries = 0; 100 * random() < lossPercent; tries++) {
    total += roundTripMs + (tries ? TIMEOUT_MS : NOTICE_MS);
  }
  return total;
}

/** One direction of a connection. As in TCP, each message waits for those before it. */
export class Pipe {
  /** @type {{dueMs: number, deliver: () => void}[]} */
  #waiting = [];

  /** @param {number} delayMs @param {() => void} deliver */
  add(delayMs, deliver) {
    if (this.#waiting.push({ dueMs: performance.now() + delayMs, deliver }) === 1) this.#run();
  }

  flush() {
    for (const { deliver } of this.#waiting.splice(0)) deliver();
  }

  #run() {
    try {
      while (this.#waiting[0]?.dueMs <= performance.now()) this.#waiting.shift()?.deliver();
    } finally {
      const [next] = this.#waiting;
      if (next) setTimeout(() => this.#run(), next.dueMs - performance.now());
    }
  }
}

/**
 * Replaces the page's WebSocket, so that the page itself needs no code for this.
 * @param {Conditions} conditions may be changed at any time
 * @param {(message: string | ArrayBuffer) => void} onMessage is given what the page is given
 */
export function spoilSockets(conditions, onMessage) {
  const [up, down] = [new Pipe(), new Pipe()];
  // Otherwise a player's last word, that they leave, would go with the page.
  addEventListener('pagehide', () => up.flush());

  window.WebSocket = class extends WebSocket {
    /** @param {ConstructorParameters<typeof WebSocket>} values */
    constructor(...values) {
      super(...values);
      this.addEventListener('message', (event) =>
        this.#hold(event, () => {
          if (!this.onmessage) return;
          this.onmessage(event);
          onMessage(event.data);
        }),
      );
      this.addEventListener('close', (event) => this.#hold(event, () => this.onclose?.(event)));
    }

    /** @param {Event} event @param {() => void} deliver */
    #hold(event, deliver) {
      event.stopImmediatePropagation();
      down.add(transitMs(conditions), deliver);
    }

    /** @param {any} message */
    send(message) {
      up.add(transitMs(conditions), () => this.readyState === this.OPEN && super.send(message));
    }

    close() {
      up.add(0, () => super.close());
    }
  };
}
