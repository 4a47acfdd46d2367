import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { type TreeFile, writeTree } from "../src/index.ts";

const MANIFEST = ".corbel-manifest.json";
const scratch = mkdtempSync(join(tmpdir(), "corbel-tree-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const fresh = () => mkdtempSync(join(scratch, "out-"));
const tree = (files: Record<string, string>): TreeFile[] =>
  Object.entries(files).map(([path, contents]) => ({ path, contents }));

function put(root: string, path: string, text: string) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

/** Every file's text, and every empty folder. */
function snapshot(root: string, { manifests = false } = {}) {
  const found: Record<string, string> = Object.create(null);
  for (const entry of readdirSync(root, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isDirectory() && readdirSync(path).length === 0) found[relative(root, path)] = "/";
    if (entry.isFile() && (manifests || entry.name !== MANIFEST)) {
      found[relative(root, path)] = readFileSync(path, "utf8");
    }
  }
  return found;
}

const failsWith = (code: string) =>
  expect.objectContaining({ diagnostics: [expect.objectContaining({ code: `codegen/${code}` })] });

describe("regenerating", () => {
  it("leaves exactly the newest files and the user's own, whatever came before", () => {
    // The same names serve as files and as folders, so one often has to give way to the other.
    const path = fc.array(fc.constantFrom("a", "b", "__proto__"), { minLength: 1, maxLength: 3 });
    const files = fc.array(fc.tuple(path, fc.string()), { maxLength: 5 }).map((entries) => {
      const named = entries.map(([parts, text]) => [parts.join("/"), text] as const);
      return named.filter(([own]) => !named.some(([other]) => other.startsWith(`${own}/`)));
    });
    fc.assert(
      fc.property(fc.array(files, { minLength: 2, maxLength: 3 }), (runs) => {
        const root = fresh();
        put(root, "mine/notes.txt", "mine");
        for (const run of runs) {
          const wanted = Object.fromEntries(run);
          writeTree(root, tree(wanted));
          const entries = Object.entries(snapshot(root)).sort();
          expect(entries).toEqual([...Object.entries(wanted), ["mine/notes.txt", "mine"]].sort());
        }
      }),
      { numRuns: 40 },
    );
  });

  it("keeps a user's file inside a folder that is no longer generated", () => {
    const root = fresh();
    writeTree(root, tree({ "old/a.js": "a" }));
    put(root, "old/mine.js", "mine");
    writeTree(root, tree({ "b.js": "b" }));
    expect(snapshot(root)).toEqual({ "old/mine.js": "mine", "b.js": "b" });
  });

  it("keeps a stale file that was edited, but not one that only has CRLF", () => {
    const root = fresh();
    writeTree(root, tree({ edited: "one\n", checkedOut: "one\ntwo\n" }));
    put(root, "edited", "my own\n");
    put(root, "checkedOut", "one\r\ntwo\r\n");
    expect(writeTree(root, []).warnings).toMatchObject([{ code: "codegen/edited-file-kept" }]);
    expect(snapshot(root)).toEqual({ edited: "my own\n" });
  });

  it("restores a generated file that was edited or deleted", () => {
    const root = fresh();
    writeTree(root, tree({ a: "a", b: "b" }));
    put(root, "a", "changed");
    rmSync(join(root, "b"));
    writeTree(root, tree({ a: "a", b: "b" }));
    expect(snapshot(root)).toEqual({ a: "a", b: "b" });
  });

  it("does not rewrite a file that has not changed", () => {
    const root = fresh();
    writeTree(root, tree({ same: "größe \ud800", other: "1" }));
    const { ino } = statSync(join(root, "same"));
    writeTree(root, tree({ same: "größe \ud800", other: "2" }));
    expect([statSync(join(root, "same")).ino, snapshot(root).other]).toEqual([ino, "2"]);
  });

  it("leaves the folders of other runs alone", () => {
    const root = fresh();
    writeTree(root, tree({ "go/a": "a", "python/b": "b" }), { folders: ["go", "python"] });
    writeTree(root, tree({ "go/c": "c" }), { folders: ["go"] });
    expect(snapshot(root)).toEqual({ "go/c": "c", "python/b": "b" });
  });

  it("goes on after a run that was killed", () => {
    const root = fresh();
    put(root, ".corbel-work-99999999-abcdef/new/b", "b");
    put(root, "a", "a");
    writeTree(root, tree({ a: "a", b: "b" }));
    expect(snapshot(root)).toEqual({ a: "a", b: "b" });
  });
});

describe("a failed run", () => {
  function* broken(): Iterable<TreeFile> {
    yield { path: "kept/a", contents: "new" };
    throw new Error("the emitter failed");
  }

  it.each([
    ["an emitter's error", broken, /the emitter failed/],
    ["a user's file", () => tree({ "kept/a": "new", new: "x", mine: "x" }), /in the way/],
    ["a user's file where a folder belongs", () => tree({ "mine/a": "x" }), /in the way/],
    ["two paths that differ in case", () => tree({ "Same.js": "", "same.js": "" }), /Two files/],
    ["a missing source", () => [{ path: "copy", copyFrom: join(scratch, "none") }], /ENOENT/],
  ])("changes nothing: %s", (_, files, message) => {
    const root = fresh();
    writeTree(root, tree({ "kept/a": "old", "stale/b": "old" }));
    put(root, "mine", "mine");
    const before = snapshot(root, { manifests: true });
    expect(() => writeTree(root, files())).toThrow(message);
    expect(snapshot(root, { manifests: true })).toEqual(before);
  });

  it("leaves no folder where there was none", () => {
    const parent = fresh();
    expect(() => writeTree(join(parent, "a/b"), broken())).toThrow();
    expect(readdirSync(parent)).toEqual([]);
  });
});

describe("the root is a boundary", () => {
  it.each(["../x", "a/../../x", "/x", "a//b", "", "a/", "a\\..\\x", "C:x", "a\0b", "./a"])(
    "refuses the path %j",
    (path) => {
      expect(() => writeTree(fresh(), [{ path, contents: "" }])).toThrow(failsWith("unsafe-path"));
    },
  );

  it("neither writes nor removes through a link", () => {
    const [root, outside] = [fresh(), fresh()];
    writeTree(root, tree({ "sub/a": "a" }));
    rmSync(join(root, "sub"), { recursive: true });
    put(outside, "a", "a");
    symlinkSync(outside, join(root, "sub"));
    expect(() => writeTree(root, tree({ "sub/b": "b" }))).toThrow(failsWith("file-in-the-way"));
    writeTree(root, []);
    expect(snapshot(outside)).toEqual({ a: "a" });
  });

  it.each([
    ['{"format":1,"files":{"../x":"size:0"}}', "damaged-manifest"],
    ["<<<<<<< HEAD", "damaged-manifest"],
    ["null", "damaged-manifest"],
    ['{"format":2}', "newer-manifest"],
  ])("refuses the manifest %s", (text, code) => {
    const root = fresh();
    put(root, MANIFEST, text);
    expect(() => writeTree(root, [])).toThrow(failsWith(code));
  });
});

it("writes executable files and copies, and removes them when they are stale", () => {
  const root = fresh();
  put(scratch, "binary", "bytes");
  writeTree(root, [
    { path: "bin/run", contents: "#!/bin/sh\n", executable: true },
    { path: "lib/copy", copyFrom: join(scratch, "binary"), executable: true },
    { path: "plain", contents: new Uint8Array([104, 105]) },
  ]);
  expect(snapshot(root)).toEqual({ "bin/run": "#!/bin/sh\n", "lib/copy": "bytes", plain: "hi" });
  const canRun = (path: string) => (statSync(join(root, path)).mode & 0o100) !== 0;
  expect(["bin/run", "lib/copy", "plain"].map(canRun)).toEqual([true, true, false]);
  writeTree(root, []);
  expect(existsSync(join(root, "lib"))).toBe(false);
});

it("links a file that may be linked, through a symbolic link, and never removes the source", () => {
  const root = fresh();
  const [source, alias] = [join(scratch, "large"), join(scratch, "alias")];
  writeFileSync(source, "bytes");
  symlinkSync(source, alias);
  for (let run = 0; run < 2; run++)
    writeTree(root, [{ path: "a", copyFrom: alias, mayLink: true }]);
  expect(statSync(source).nlink).toBe(2);
  writeTree(root, []);
  expect(statSync(source).nlink).toBe(1);
});
