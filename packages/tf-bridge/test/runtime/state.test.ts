import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { toTerraform } from "@corbel/tf-values";
import { archive, asset, secret } from "@corbel/values";
import { unzipSync } from "fflate";
import { describe, expect, onTestFinished, test } from "vitest";
import { adopt } from "../../src/runtime/adoption.ts";
import { Assets } from "../../src/runtime/assets.ts";
import { server } from "./support.ts";

/** Assets in a folder that goes when the test ends. */
function newAssets(): Assets {
  const parent = mkdtempSync(join(tmpdir(), "corbel-"));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  return new Assets(parent);
}

describe("adopting upstream's state", () => {
  const adopted = (state: any, isLookup = false) =>
    adopt(server(), { id: "i-1", state, isLookup }, newAssets());

  test("follows the delta, whatever today's schema says", () => {
    const { json } = adopted({
      id: "i-1",
      oldName: secret("a"),
      big: "18446744073709551617",
      a1: [{ innerKey: 1 }, null],
      one: { camelKey: { keptKey: true } },
      skipped: 1,
      exact: "rounded",
      __meta: "{}",
      __pulumi_raw_state_delta: {
        obj: {
          ignored: ["skipped"],
          renamed: { a1: "a_1" },
          ps: {
            big: { num: {} },
            a1: { arr: { el: { 0: { obj: {} } } } },
            one: { plu: { i: { obj: { ps: { camelKey: { map: {} } } } } } },
            none: { plu: {} },
            exact: secret({ replace: { raw: { as_is: [] } } }),
          },
        },
      },
    });
    expect(json).toBe(
      '{"id":"i-1","old_name":"a","big":18446744073709551617,"a_1":[{"inner_key":1},null],"one":[{"camel_key":{"keptKey":true}}],"exact":{"as_is":[]},"none":[]}',
    );
  });

  test("refuses a delta that does not fit", () => {
    expect(() => adopted({ a: { b: 1 }, __pulumi_raw_state_delta: { obj: {} } })).toThrow(
      "remove __pulumi_raw_state_delta",
    );
  });

  test("without a delta, converts either shape of a block and takes the Pulumi ID", () => {
    for (const shape of [{ limit: { fromPort: 1 } }, { limits: [{ fromPort: 1 }] }]) {
      expect(JSON.parse(adopted(shape).json)).toMatchObject({
        id: "i-1",
        limit: [{ from_port: 1 }],
        rule: [],
      });
    }
  });

  test("reads both runtimes' metadata", () => {
    expect(adopted({ __meta: '{"schema_version":"1","private_state":"AAE="}' })).toMatchObject({
      version: 1,
      private: "AAE=",
    });
    expect(adopted({ __meta: '{"schema_version":"1","key":{"create":5}}' }).private).toBe(
      btoa('{"key":{"create":5}}'),
    );
    expect([adopted({}).version, adopted({}, true).version]).toEqual([0, 2]);
  });
});

describe("assets", () => {
  test("become private files, one for each hash", () => {
    const assets = newAssets();
    const file = assets.read(asset({ hash: "1", text: "é" }), "file");
    expect([readFileSync(file, "utf8"), statSync(dirname(file)).mode & 0o777]).toEqual([
      "é",
      0o700,
    ]);
    expect(assets.read(asset({ hash: "1" }), "bytes")).toBe("é");
    expect(() => assets.read(asset({ path: join(file, "none") }), "file")).toThrow(
      "Cannot read an asset",
    );
  });

  test("keep their place in a set from run to run, and other paths are left alone", () => {
    const { mapping } = server({ fields: { zone: { asset: { kind: "asset" } } } });
    const [earlier, now] = [newAssets(), newAssets()];
    const zones = ["1", "2"].map((hash) => asset({ hash, text: hash }));
    const inputs = { zones, displayName: earlier.read(zones[0]!, "file") };
    const [state, config] = [earlier, now].map((run) =>
      toTerraform(mapping, inputs, { readAsset: run.read }),
    );
    expect(state).not.toEqual(config);
    expect(now.relocate(mapping, state!)).toEqual(config);
  });

  test("are refused as text where that would damage them", () => {
    const assets = newAssets();
    const path = assets.read(asset({ text: "" }), "file");
    writeFileSync(path, Uint8Array.of(0x89, 0x50));
    expect(() => assets.read(asset({ path }), "bytes")).toThrow("it is not UTF-8 text");
  });

  test("an archive becomes a zip of its members and folders", () => {
    const folder = mkdtempSync(join(tmpdir(), "corbel-"));
    const assets = newAssets();
    onTestFinished(() => rmSync(folder, { recursive: true }));
    mkdirSync(join(folder, "deep"));
    writeFileSync(join(folder, "deep/b"), "2");
    const source = archive({ assets: { a: asset({ text: "1" }), lib: archive({ path: folder }) } });
    const files = Object.entries(unzipSync(readFileSync(assets.read(source, "file"))));
    expect(files.map(([name, bytes]) => `${name}=${Buffer.from(bytes)}`)).toEqual([
      "a=1",
      "lib/deep/b=2",
    ]);
  });
});
