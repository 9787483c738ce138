// Synthesises the core's tones, and plays its recorded sounds.

import { byId } from '../base/elements.js';
import { preferences } from '../base/settings.js';
import { recording } from './assets.js';

/** @type {OscillatorType[]} */
const WAVES = ['sine', 'triangle', 'square'];
const LOUDNESS = 0.35;
const ATTACK_S = 0.004;

/** @type {AudioContext | undefined} */
let audio;
/** Keeps many tones at once from clipping. @type {AudioNode} */
let limiter;
let muted = Boolean(preferences.get('muted'));

/** Browsers let sound start only once there has been a gesture, so each one tries again. */
function wake() {
  if (muted || !window.AudioContext) return;
  if (!audio) {
    audio = new AudioContext();
    limiter = audio.createDynamicsCompressor();
    limiter.connect(audio.destination);
  }
  if (audio.state !== 'running') audio.resume().catch(() => {});
}

export function startSound() {
  const button = byId('mute');
  button.setAttribute('aria-pressed', `${muted}`);
  button.onclick = () => {
    muted = !muted;
    preferences.set('muted', muted);
    button.setAttribute('aria-pressed', `${muted}`);
  };
  for (const gesture of ['keydown', 'pointerup', 'click']) addEventListener(gesture, wake);
  // Opening the device can hold the page up for many frames, which the first key press must not.
  wake();
}

/** @param {import('./core.js').Tone} tone */
export function playTone({ wave, fromHz, toHz, durationMs, volume, delayMs, sound }) {
  if (muted || audio?.state !== 'running' || !(volume > 0 && (sound || fromHz > 0))) return;
  const start = audio.currentTime + delayMs / 1000;
  if (sound) {
    const player = new AudioBufferSourceNode(audio, { buffer: recording(sound) });
    player.connect(new GainNode(audio, { gain: volume })).connect(limiter);
    return player.start(start);
  }
  const end = start + ATTACK_S + durationMs / 1000;

  const source = new OscillatorNode(audio, { type: WAVES[wave] });
  source.frequency.setValueAtTime(fromHz, start).exponentialRampToValueAtTime(toHz || fromHz, end);
  const envelope = audio.createGain();
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(volume * LOUDNESS, start + ATTACK_S)
    .exponentialRampToValueAtTime(0.001, end);
  source.connect(envelope).connect(limiter);
  source.start(start);
  source.stop(end);
}

/** One note after another. @param {number[]} pitches in hertz */
export function playTune(pitches) {
  const note = {
    wave: WAVES.indexOf('triangle'),
    toHz: 0,
    durationMs: 450,
    volume: 0.7,
    sound: '',
  };
  for (const [at, fromHz] of pitches.entries()) playTone({ ...note, fromHz, delayMs: 140 * at });
}
