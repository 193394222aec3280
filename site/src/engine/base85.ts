/** Decodes what py/bundler/payloads.py encodes: five characters for every four bytes. */

const ZERO = "(".charCodeAt(0);
const UNSAFE = "<".charCodeAt(0);
const STAND_IN = "}".charCodeAt(0);
const HIGHEST_DIGIT = 84;
const GROUPS_PER_SLICE = 4096;

function decodeInPlace(codes: Uint8Array, words: DataView, first: number, end: number): void {
  for (let group = first; group < end; group++) {
    let word = 0;
    for (let at = group * 5; at < group * 5 + 5; at++) {
      const code = codes[at] ?? 0;
      word = (Math.imul(word, 85) + (code === STAND_IN ? UNSAFE : code) - ZERO) | 0;
    }
    words.setInt32(group * 4, word);
  }
}

export function decodeBase85(text: string): Uint8Array<ArrayBuffer> {
  const groups = Math.ceil(text.length / 5);
  // A short last group is padded upwards, so that the bytes it does hold come out right.
  const codes = new Uint8Array(groups * 5).fill(ZERO + HIGHEST_DIGIT, text.length);
  new TextEncoder().encodeInto(text, codes);
  const words = new DataView(codes.buffer);
  // In slices, since a browser optimises a function that is called again sooner than a long loop.
  for (let group = 0; group < groups; group += GROUPS_PER_SLICE) {
    decodeInPlace(codes, words, group, Math.min(groups, group + GROUPS_PER_SLICE));
  }
  return new Uint8Array(words.buffer, 0, Math.floor((text.length * 4) / 5));
}
