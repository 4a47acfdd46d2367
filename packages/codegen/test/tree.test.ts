import {
  cpSync,
  existsSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type TreeFile, writeTree } from "../src/index.ts";
import { failsWith, files, fresh, MANIFEST, put, scratch, snapshot, tree } from "./tree-support.ts";

describe("regenerating", () => {
  it("leaves exactly the newest files and the user's own, whatever came before", () => {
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

  it("opens a manifest that version 0.1.0 wrote", () => {
    const root = fresh();
    cpSync(join(import.meta.dirname, "fixtures/format-1"), root, { recursive: true });
    put(root, "mine.txt", "mine");
    expect(writeTree(root, tree({ "changed.txt": "new" })).warnings).toEqual([]);
    expect(snapshot(root)).toEqual({ "changed.txt": "new", "mine.txt": "mine" });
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
    ['{"format":1,"files":{},"pending":{"../x":"size:0"}}', "damaged-manifest"],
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

it("leaves a copy that is known to be unchanged, unless it has gone missing or been cut", () => {
  const root = fresh();
  const write = (text: string, unchanged: boolean) => {
    put(scratch, "source", text);
    writeTree(root, [{ path: "a", copyFrom: join(scratch, "source"), unchanged }]);
    return snapshot(root).a;
  };
  expect([write("one", true), write("two", true), write("two", false)]).toEqual([
    "one",
    "one",
    "two",
  ]);
  put(root, "a", "");
  expect(write("six", true)).toBe("six");
});

it.each([
  [["a", "a/b/c"], "duplicate-file"],
  [["a/b/c", "a"], "duplicate-file"],
  [["é".repeat(128)], "unsafe-path"],
  [[`${"a".repeat(256)}/b`], "unsafe-path"],
])("refuses paths that no disk can hold: %#", (paths, code) => {
  const root = fresh();
  const wanted = paths.map((path) => ({ path, contents: "" }));
  expect(() => writeTree(root, wanted)).toThrow(failsWith(code));
  expect(snapshot(root)).toEqual({});
});

it.each([
  ["pages", undefined],
  [undefined, "pages"],
])("does not put a tree of kind %s in place of one of kind %s", (second, first) => {
  const root = fresh();
  writeTree(root, tree({ a: "a" }), { kind: first });
  expect(() => writeTree(root, tree({ b: "b" }), { kind: second })).toThrow(
    failsWith("other-output"),
  );
  writeTree(root, tree({ a: "a", c: "c" }), { kind: first });
  expect(snapshot(root)).toEqual({ a: "a", c: "c" });
});
