/**
 * Bytes as the text of a script element, seven bits to each byte of UTF-8. That is a seventh larger
 * than the bytes, where base 64 is a third larger.
 */

/** An HTML parser would change a NUL or a carriage return, and `<` could end the element. */
const UNSAFE = [0x00, 0x0d, 0x3c];
/** An unsafe code and the one after it share a character from here on, which takes two bytes. */
const PAIRS = 0x100;
/** Stands for the second of a pair where the codes have run out. */
const END = 0x80;

export function toSevenBits(bytes: Uint8Array): string {
  const codes: number[] = [];
  let [held, count] = [0, 0];
  for (const byte of bytes) {
    held = (held << 8) | byte;
    for (count += 8; count >= 7; count -= 7) codes.push((held >> (count - 7)) & 0x7f);
  }
  if (count > 0) codes.push((held << (7 - count)) & 0x7f);

  const characters: string[] = [];
  for (let at = 0; at < codes.length; at++) {
    const code = codes[at] ?? 0;
    const unsafe = UNSAFE.indexOf(code);
    const character = unsafe < 0 ? code : PAIRS + (unsafe << 8) + (codes[++at] ?? END);
    characters.push(String.fromCharCode(character));
  }
  return characters.join("");
}

export function fromSevenBits(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length * 2);
  let held = 0;
  let count = 0;
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text.charCodeAt(at);
    if (character >= PAIRS) {
      held = (held << 7) | (UNSAFE[(character - PAIRS) >> 8] ?? 0);
      count += 7;
    }
    if ((character & END) === 0) {
      held = (held << 7) | (character & 0x7f);
      count += 7;
    }
    for (; count >= 8; count -= 8) bytes[length++] = held >> (count - 8);
  }
  return bytes.subarray(0, length);
}
