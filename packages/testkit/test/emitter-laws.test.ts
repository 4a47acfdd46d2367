import { expect, test } from "vitest";
import { assertEmitterLaws } from "../src/index.ts";

// These emitters read the document itself, so they can tell a declared overlay from a dangling one.
const bind = (document) => ({ package: document });
const emitting = (emit, check = () => [], numRuns = 30) =>
  assertEmitterLaws({ check, emit }, bind, { numRuns });
const file = (contents, path = "a.txt") => [{ path, contents: String(contents) }];

let count = 0;

test.each([
  ["a counter", () => file(count++), "changes from one run to the next"],
  ["the year", () => file(new Date().getFullYear()), "on another day"],
  ["the day", () => file(Math.floor(Date.now() / 864e5)), "on another day"],
  [
    "a token in a path",
    ({ resources }) =>
      Object.keys(resources).flatMap((key, at) => file("", `${at}/${key.split(":")[1]}`)),
    "does not name a file inside the folder",
  ],
  ["one path twice", () => [...file("", "a"), ...file("", "A")], "Two files have the path"],
  ["a file in a file", () => [...file("", "a/b"), ...file("", "a")], "A file and a folder"],
  ["a list of types", ({ types }) => file(Object.keys(types)), "declared as an overlay"],
])("an emitter with %s is caught", async (_, emit, message) => {
  await expect(emitting(emit)).rejects.toMatchObject({
    cause: { message: expect.stringContaining(message) },
  });
});

test("a sound emitter passes, and one whose check refuses every schema does not", async () => {
  await emitting(({ name }) => file(name));
  const refusing = () => [{ severity: "error" }];
  await expect(emitting(() => [], refusing, 1)).rejects.toThrow("too many pre-condition failures");
});
