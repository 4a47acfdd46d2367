import fc from "fast-check";
import { expect, test } from "vitest";
import { formatTimeout, parseTimeout } from "../src/deadline.ts";
import { FrameReader } from "../src/frames.ts";
import { clipMessage } from "../src/index.ts";
import { StatusError, statusHeaders } from "../src/status.ts";
import { framed } from "./support.ts";

test("messages are found wherever the chunks end, each as soon as it is whole", () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(fc.string()), sizes, (texts, sizes) => {
      const all = Buffer.concat(texts.map((text) => framed(text)));
      const ends = texts.map((_, at) => texts.slice(0, at + 1).join("").length + 5 * (at + 1));
      const reader = new FrameReader();
      const found: string[] = [];
      for (let at = 0, turn = 0; at < all.length; turn++) {
        const chunk = all.subarray(at, at + sizes[turn % sizes.length]!);
        at += chunk.length;
        expect(reader.read(chunk, (message) => found.push(String(message)))).toBeUndefined();
        expect(found).toEqual(texts.filter((_, index) => ends[index]! <= at));
        expect(reader.isMidMessage).toBe(!ends.includes(at));
      }
    }),
  );
});

test("a clipped message is the longest start that fits, in whole letters", () => {
  const sent = (message) =>
    String(statusHeaders(new StatusError(2, message), Infinity)["grpc-message"]).length;
  const texts = fc.oneof(fc.string({ maxLength: 80 }), fc.string({ unit: "binary" }));
  fc.assert(
    fc.property(texts, fc.integer({ min: 9, max: 80 }), (text, maxBytes) => {
      const letters = [...text];
      const starts = letters.map((_, length) => `${letters.slice(0, length).join("")}…`);
      const longest = [...starts, text].findLast((start) => sent(start) <= maxBytes);
      expect(clipMessage(text, maxBytes)).toBe(longest);
    }),
  );
  expect(clipMessage("too long", 3)).toBe("");
});

test.each([
  ["2H", 7_200_000],
  ["2M", 120_000],
  ["2S", 2000],
  ["2m", 2],
  ["2000u", 2],
  ["2000000n", 2],
  ["soon", Infinity],
  [undefined, Infinity],
])("the timeout %s is %d ms", (header, milliseconds) => {
  expect(parseTimeout(header)).toBe(milliseconds);
});

test.each([
  [-5, "0m"],
  [0.2, "1m"],
  [99_999_999, "99999999m"],
  [100_000_001, "100001S"],
  [Infinity, undefined],
])("%d ms is sent as %s", (milliseconds, header) => {
  expect(formatTimeout(milliseconds)).toBe(header);
});
