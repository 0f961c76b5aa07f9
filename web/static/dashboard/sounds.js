// @ts-check
// The speaker's voice and its sounds, which are made here from oscillators and noise.

import { language } from "../words.js";

/**
 * One voice of a sound. Its pitch glides through `hertz`, and for noise that is the filter's.
 * @typedef {{wave: OscillatorType | "noise", hertz: number[], seconds: number, after?: number, loud?: number}} Voice
 */

/** @param {OscillatorType} wave @param {number[]} pitches @param {number} beat @returns {Voice[]} */
const tune = (wave, pitches, beat) => pitches.map((hertz, i) => ({ wave, hertz: [hertz], after: i * beat, seconds: beat * 3 }));

/** @type {Record<string, Voice[]>} */
const SOUNDS = {
  outbreak: [ // Two groans, a little out of tune, over a breath.
    { wave: "sawtooth", hertz: [150, 190, 160, 110], seconds: 1.2, loud: 0.12 },
    { wave: "sawtooth", hertz: [156, 183, 171, 104], seconds: 1.3, loud: 0.12 },
    { wave: "noise", hertz: [500, 900, 300], seconds: 1.1, loud: 0.15 },
  ],
  loss: [{ wave: "triangle", hertz: [260, 70], seconds: 0.8, loud: 0.4 }, { wave: "noise", hertz: [1200, 120], seconds: 0.6, loud: 0.3 }],
  held: tune("triangle", [294, 440], 0.14),
  alarm: [{ wave: "square", hertz: [440, 760, 440, 760, 440], seconds: 1.1, loud: 0.09 }],
  card: [{ wave: "noise", hertz: [1500, 7000], seconds: 0.14 }, { wave: "sine", hertz: [990], after: 0.1, seconds: 0.35, loud: 0.12 }],
  shot: [{ wave: "noise", hertz: [6000, 300], seconds: 0.35, loud: 0.35 }, { wave: "sine", hertz: [180, 50], seconds: 0.2, loud: 0.3 }],
  win: tune("triangle", [392, 494, 587, 784], 0.17),
  doom: tune("sawtooth", [220, 208, 165, 110], 0.4).map((voice) => ({ ...voice, loud: 0.13 })),
  drum: [0, 0.28].flatMap((after) => /** @type {Voice[]} */ ([ // Under a big moment's own sound.
    { wave: "sine", hertz: [140, 45], after, seconds: 0.5, loud: 0.25 },
    { wave: "noise", hertz: [400, 80], after, seconds: 0.2, loud: 0.1 },
  ])),
  chime: tune("sine", [392, 587], 0.14),
};

/** @type {AudioContext | undefined} */
let shared;

/** Browsers allow sound only once this has been called in a tap. */
export function audio() {
  shared ??= new AudioContext();
  shared.resume();
  return shared;
}

/** @param {BaseAudioContext} context @param {Voice} voice @returns {[AudioScheduledSourceNode, AudioNode, AudioParam]} */
function sourceOf(context, { wave, seconds }) {
  if (wave !== "noise") {
    const tone = new OscillatorNode(context, { type: wave });
    return [tone, tone, tone.frequency];
  }
  const buffer = context.createBuffer(1, Math.ceil(context.sampleRate * seconds), context.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
  const noise = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context);
  return [noise, noise.connect(filter), filter.frequency];
}

/** @param {string} name @param {BaseAudioContext} [context] */
export function sound(name, context = audio()) {
  for (const voice of SOUNDS[name] ?? []) {
    const { hertz, seconds, after = 0, loud = 0.25 } = voice;
    const [source, output, pitch] = sourceOf(context, voice);
    const [start, level] = [context.currentTime + after, new GainNode(context)];
    pitch.setValueAtTime(hertz[0], start);
    for (let i = 1; i < hertz.length; i++) pitch.exponentialRampToValueAtTime(hertz[i], start + (seconds * i) / (hertz.length - 1));
    level.gain.setValueAtTime(0, start).linearRampToValueAtTime(loud, start + 0.01).linearRampToValueAtTime(0, start + seconds);
    output.connect(level).connect(context.destination);
    source.start(start);
    source.stop(start + seconds);
  }
}

/** @param {string[]} sentences @param {boolean} cutsIn In place of whatever was being said. */
export function speak(sentences, cutsIn = true) {
  if (cutsIn && sentences.length) window.speechSynthesis?.cancel();
  for (const sentence of sentences) {
    window.speechSynthesis?.speak(Object.assign(new SpeechSynthesisUtterance(sentence), { lang: language, pitch: 0.8 }));
  }
}
