import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Zippable, zipSync } from "fflate";
import { expect, test } from "vitest";
import { hashFolder, hashListing } from "../../src/fetch/hashes.ts";
import { unzip } from "../../src/fetch/unzip.ts";
import { failure, sandbox } from "./support.ts";

const TEXT = Buffer.from("some text");
const zip = (entries: Zippable) => Buffer.from(zipSync(entries));
const withMode = (mode: number): Zippable[string] => [TEXT, { os: 3, attrs: mode * 2 ** 16 }];

function unpack(bytes: Uint8Array) {
  const { folder } = sandbox();
  writeFileSync(join(folder, "a.zip"), bytes);
  const out = join(folder, "out");
  return { folder, out, done: unzip(join(folder, "a.zip"), out, "The zip") };
}

/** Changes the size that the archive's directory states for each entry. */
function claiming(size: number, bytes: Buffer): Buffer {
  for (let at = 0; at < bytes.length - 4; at++) {
    if (bytes.readUInt32LE(at) === 0x02014b50) bytes.writeUInt32LE(size, at + 24);
  }
  return bytes;
}

test("a zip unpacks with its executable bits, and hashes as its folder does", async () => {
  const { out, done } = unpack(zip({ "./run": withMode(0o104755), "docs/é.md": TEXT }));
  expect(hashListing(await done)).toBe(await hashFolder(out));
  expect(readFileSync(join(out, "docs/é.md"))).toEqual(TEXT);
  const modes = ["run", "docs/é.md"].map((path) => statSync(join(out, path)).mode & 0o4100);
  expect(modes).toEqual([0o100, 0]);
});

test.each([
  ["a parent's path", zip({ a: TEXT, "../escaped": TEXT }), "leads out"],
  ["a Windows parent's path", zip({ "b\\..\\..\\escaped": TEXT }), "leads out"],
  ["a drive", zip({ "C:/escaped": TEXT }), "leads out"],
  ["a link", zip({ a: withMode(0o120777) }), "is a link"],
  ["a line break", zip({ "a\nb": TEXT }), "line break"],
  ["too many bytes", claiming(2 ** 31 + 1, zip({ a: TEXT, b: TEXT })), "limit of 4 GiB"],
  [
    "too many entries",
    zip(Object.fromEntries(Array.from({ length: 20_001 }, (_, at) => [at, [TEXT, { level: 0 }]]))),
    "more than 20000 entries",
  ],
  ["no directory", zip({ a: TEXT }).subarray(0, 40), "not a zip file"],
])("a zip with %s is refused before anything is written", async (_name, bytes, message) => {
  const { folder, out, done } = unpack(bytes);
  expect(await failure(done)).toMatch(new RegExp(`^fetch/bad-archive: The zip .*${message}`));
  expect([existsSync(out), existsSync(join(folder, "escaped"))]).toEqual([false, false]);
});

test.each([
  ["understates a size", claiming(10, zip({ a: Buffer.alloc(2 ** 20) })), "too many bytes"],
  ["has a path twice", zip({ a: TEXT, "./a": TEXT }), "one path"],
  ["has a file as a folder", zip({ a: TEXT, "a/b": TEXT }), "one path"],
  ["has a changed byte", zip({ a: [TEXT, { level: 0 }] }).fill(0, 32, 33), "a is damaged"],
])("a zip that %s is refused", async (_name, bytes, message) => {
  expect(await failure(unpack(bytes).done)).toMatch(new RegExp(`^fetch/bad-archive: .*${message}`));
});
