import { existsSync, readdirSync, renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { propertyRuns } from "@corbel/testkit";
import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { type TreeFile, type WriteTreeOptions, writeTree } from "../src/index.ts";
import { failsWith, files, fresh, put, scratch, snapshot, tree } from "./tree-support.ts";

// A killed process changes nothing more on disk, so it cannot roll back either.
const life = vi.hoisted(() => ({ changesLeft: Number.POSITIVE_INFINITY }));
vi.mock("node:fs", async (original) => {
  const fs: any = { ...(await original<object>()) };
  for (const name of ["renameSync", "writeFileSync", "copyFileSync", "rmSync", "rmdirSync"]) {
    const change = fs[name];
    fs[name] = (...args) => {
      if (--life.changesLeft < 0) throw new Error("killed");
      return change(...args);
    };
  }
  return fs;
});

/** Whether the run was killed before it ended. */
function killAfter(changes: number, root: string, run: TreeFile[], options?: WriteTreeOptions) {
  life.changesLeft = changes;
  try {
    writeTree(root, run, options);
  } catch (error) {
    if (life.changesLeft >= 0) expect(error).toEqual(failsWith("file-in-the-way"));
  }
  const wasKilled = life.changesLeft < 0;
  life.changesLeft = Number.POSITIVE_INFINITY;
  for (const name of readdirSync(root).filter((entry) => entry.startsWith(".corbel-work-"))) {
    renameSync(join(root, name), join(root, name.replace(/\d+/, "99999999")));
  }
  return wasKilled;
}

/** Runs a story once for each point at which its run can be killed. */
function atEveryPoint(story: (root: string, changes: number) => boolean) {
  let changes = 0;
  while (story(fresh(), changes)) changes++;
  expect(changes).toBeGreaterThan(1);
}

it("leaves exactly the newest files and the user's own, wherever earlier runs were killed", () => {
  const runs = fc.tuple(files, files, files, files);
  fc.assert(
    fc.property(runs, fc.nat(20), fc.constantFrom("", "go/"), (drawn, later, prefix) => {
      const options = prefix ? { folders: ["go"] } : {};
      const [first, second, third, last] = drawn.map((run) =>
        Object.fromEntries(run.map(([path, text]) => [prefix + path, text])),
      );
      atEveryPoint((root, changes) => {
        put(root, `${prefix}mine/notes.txt`, "mine");
        writeTree(root, tree(first), options);
        const wasKilled = killAfter(changes, root, tree(second), options);
        killAfter(later, root, tree(third), options);
        expect(writeTree(root, tree(last), options).warnings).toEqual([]);
        expect(Object.entries(snapshot(root)).sort()).toEqual(
          [...Object.entries(last), [`${prefix}mine/notes.txt`, "mine"]].sort(),
        );
        return wasKilled;
      });
    }),
    { numRuns: propertyRuns(15) },
  );
});

it("recovers a first run, and one folder after a run that wrote only another", () => {
  atEveryPoint((root, changes) => {
    put(root, "go/mine", "mine");
    const both = { folders: ["go", "python"] };
    const wasKilled = killAfter(changes, root, tree({ "go/a": "1", "python/a": "1" }), both);
    writeTree(root, tree({ "python/a": "2" }), { folders: ["python"] });
    writeTree(root, tree({ "go/a": "2" }), { folders: ["go"] });
    expect(snapshot(root)).toEqual({ "go/a": "2", "go/mine": "mine", "python/a": "2" });
    return wasKilled;
  });
});

it("tidies up after a killed run that had this process's ID, as runs in a container do", () => {
  const root = fresh();
  const [earlier, current] = ["before", "during"].map(
    (end) => `.corbel-work-${process.pid}-${end}`,
  );
  for (const name of [earlier, current]) put(root, `${name}/new/a`, "1");
  utimesSync(join(root, earlier!), 0, 0);
  writeTree(root, tree({ a: "2" }));
  expect(readdirSync(root).filter((name) => name.includes("work"))).toEqual([current]);
});

it.each(["added", "removed"])("spares what a user puts where a file was being %s", (path) => {
  let spared = 0;
  atEveryPoint((root, changes) => {
    writeTree(root, tree({ removed: "1" }));
    const wasKilled = killAfter(changes, root, tree({ added: "2" }));
    if (existsSync(join(root, path))) return wasKilled;
    put(root, path, "mine");
    expect(() => writeTree(root, tree({ [path]: "3" }))).toThrow(failsWith("file-in-the-way"));
    writeTree(root, []);
    expect(snapshot(root)).toEqual({ [path]: "mine" });
    spared++;
    return wasKilled;
  });
  expect(spared).toBeGreaterThan(1);
});

it("spares a user's file that was in the killed run's way, though a copy has its size", () => {
  put(scratch, "source", "ours");
  const run = [{ path: "copy", copyFrom: join(scratch, "source") }, ...tree({ a: "1" })];
  atEveryPoint((root, changes) => {
    put(root, "copy", "mine");
    const wasKilled = killAfter(changes, root, run);
    writeTree(root, tree({ a: "2" }));
    expect(snapshot(root)).toEqual({ a: "2", copy: "mine" });
    return wasKilled;
  });
});
