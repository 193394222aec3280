/** Decodes what py/bundler/payloads.py encodes: five characters for every four bytes. */

const ZERO = "(".charCodeAt(0);
const UNSAFE = "<".charCodeAt(0);
const STAND_IN = "}".charCodeAt(0);
const HIGHEST_DIGIT = 84;

export function decodeBase85(text: string): Uint8Array<ArrayBuffer> {
  const groups = Math.ceil(text.length / 5);
  const words = new DataView(new ArrayBuffer(groups * 4));
  for (let group = 0; group < groups; group++) {
    let word = 0;
    for (let at = group * 5; at < group * 5 + 5; at++) {
      // A short last group is padded upwards, so that the bytes it does hold come out right.
      const code = at < text.length ? text.charCodeAt(at) : ZERO + HIGHEST_DIGIT;
      word = (Math.imul(word, 85) + (code === STAND_IN ? UNSAFE : code) - ZERO) | 0;
    }
    words.setInt32(group * 4, word);
  }
  return new Uint8Array(words.buffer, 0, Math.floor((text.length * 4) / 5));
}
