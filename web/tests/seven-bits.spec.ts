import { expect, test } from "@playwright/test";
import { fromSevenBits, toSevenBits } from "../src/boot/seven-bits.ts";

test("bytes of any length come back from text that HTML leaves alone", () => {
  for (let length = 0; length < 300; length++) {
    const bytes = Uint8Array.from({ length }, (_, at) => at * length);
    const text = toSevenBits(bytes);
    expect(["\0", "\r", "<"].some((unsafe) => text.includes(unsafe))).toBe(false);
    expect(fromSevenBits(text).join()).toBe(bytes.join());
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(Math.ceil((length * 8) / 7) + 1);
  }
});
