import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { expect, test } from "vitest";
import { createStack, scratchFolder } from "../../src/index.ts";
import { bridged, documentedOverrides, each, perform, resourcesIn } from "./support.ts";

const LOCAL_OVERRIDES = `${documentedOverrides("local_file")}
console.log("A stray line must not take the place of the plugin's port.");`;

test("local, time, archive and cloudinit go through their life cycle", async () => {
  const packages = await Promise.all([
    bridged("local", { overrides: LOCAL_OVERRIDES, extension: "ts" }),
    bridged("time"),
    bridged("archive"),
    bridged("cloudinit"),
  ]);
  const [local, time, archive, cloudinit] = packages.map(({ sdk }) => sdk);
  const folder = scratchFolder();
  const [plain, copy, zip] = ["plain.txt", "copy.txt", "files.zip"].map((name) =>
    join(folder, name),
  ) as [string, string, string];

  const deploy =
    (text: string, days: number, order = ["a", "b"]) =>
    async () => {
      const file = new local.LocalFile("file", { filename: plain, content: text });
      new local.LocalFile("copy", { filename: copy, source: new pulumi.asset.StringAsset(text) });
      const sources = order.map((filename) => ({ filename, content: text }));
      const bundle = new archive.File("zip", { type: "zip", outputPath: zip, sources });
      const parts = [{ contentType: "text/x-shellscript", content: text }];
      const config = new cloudinit.Config("config", { gzip: false, base64Encode: false, parts });
      const offset = new time.Offset("offset", {
        baseRfc3339: "2030-01-01T00:00:00Z",
        offsetDays: days,
      });
      const imported = new time.Static(
        "imported",
        { triggers: {} },
        { import: "2020-02-12T06:36:13Z" },
      );
      return {
        readBack: local.getFileOutput({ filename: file.id.apply(() => plain) }).content,
        size: bundle.outputSize,
        rendered: config.rendered,
        offset: offset.rfc3339,
        year: imported.year,
        weekday: (await time.rfc3339Parse("2030-01-01T00:00:00Z")).weekdayName,
        exists: await local.direxists(folder),
      };
    };
  const { stack, stateFile } = await createStack(packages.map((one) => one.folder));

  const first = await perform(stack, "up", deploy("one", 1));
  expect(first.steps).toMatchObject({
    ...each("create", "file copy zip config offset"),
    imported: "import",
  });
  expect(first.outputs).toEqual({
    readBack: "one",
    size: statSync(zip).size,
    rendered: expect.stringMatching(/text\/x-shellscript[\s\S]*one/),
    offset: "2030-01-02T00:00:00Z",
    year: 2020,
    weekday: "Tuesday",
    exists: true,
  });
  expect(readFileSync(copy, "utf8")).toBe("one");
  expect(statSync(plain).mode & 0o777).toBe(0o600);

  expect((await perform(stack, "up", deploy("one", 1, ["b", "a"]))).steps).toEqual({});

  const changed = await perform(stack, "up", deploy("two", 2));
  expect(changed.steps).toEqual({ ...each("replace", "file copy zip config"), offset: "update" });
  expect(changed.outputs).toMatchObject({ readBack: "two", offset: "2030-01-03T00:00:00Z" });
  expect(readFileSync(copy, "utf8")).toBe("two");

  rmSync(plain);
  expect((await perform(stack, "refresh")).steps).toEqual({ file: "delete" });

  await perform(stack, "destroy");
  expect(resourcesIn(stateFile())).toEqual({});
  expect(existsSync(copy)).toBe(false);
});
