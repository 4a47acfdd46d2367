import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { findProvider } from "../src/bridged/find-provider.ts";
import { readOverrides } from "../src/bridged/overrides-file.ts";

const root = mkdtempSync(join(tmpdir(), "corbel bridge "));
afterAll(() => rmSync(root, { recursive: true }));

function save(path: string, text = ""): string {
  const file = join(root, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

describe("finding a provider", () => {
  const os = process.platform === "win32" ? "windows" : process.platform;
  const platform = `${os}_${process.arch === "x64" ? "amd64" : process.arch}`;
  const install = (address: string, version: string, where = platform) => {
    save(`mirror/${address}/${version}/${where}/LICENSE`);
    return save(`mirror/${address}/${version}/${where}/terraform-provider-x_v${version}`);
  };
  const mirror = join(root, "mirror");
  const older = install("a.test/one/random", "3.9.0");
  const newest = install("a.test/one/random", "3.10.0");
  install("a.test/one/random", "3.10.0-rc.1");
  install("a.test/one/random", "4.0.0", "plan9_386");
  const mine = install("a.test/one/dns", "1.0.0");
  install("a.test/two/dns", "2.0.0");

  test.each([
    ["random", newest],
    ["a.test/one/random@3.9.0", older],
    ["one/dns", mine],
    [older, older],
  ])("%#: by name or path", async (wanted, file) => {
    expect((await findProvider(wanted, { mirror })).binary).toBe(file);
  });

  test.each([
    ["randon", 'Did you mean "random"?'],
    ["dns", "could be any of a.test/one/dns, a.test/two/dns"],
    ["random@1.0.0", "only 3.10.0, 3.10.0-rc.1, 3.9.0"],
    ["./terraform-provider-gone", "is not a file"],
  ])("%s is refused", async (wanted, message) => {
    await expect(findProvider(wanted, { mirror })).rejects.toThrow(message);
  });

  test("a path cannot give other platforms", async () => {
    await expect(findProvider(older, { platforms: "all" })).rejects.toThrow(
      "give the provider's address",
    );
  });
});

describe("reading overrides", () => {
  const finding = {
    code: "x/y",
    severity: "error",
    message: "",
    path: ["resources", "b", "fields", "name"],
  } as const;

  test.each([
    [
      "a.yaml",
      "\ufeffname: n\r\nresources:\r\n  a: &same\r\n    token: t\r\n  b:\r\n    fields:\r\n      name: *same\r\n",
      7,
      7,
    ],
    [
      "a.ts",
      'const same: object = { token: "t" };\nexport default {\n  name: "n",\n  resources: { a: same,\n    // b: { fields: { name: 1 } }\n    "b": { fields: { name: same } } },\n};',
      6,
      22,
    ],
  ])("%s gives its value, and the place of a key", async (name, text, line, column) => {
    const file = save(name, text);
    const { value, withLocations } = await readOverrides(file);
    expect(value).toEqual({
      name: "n",
      resources: { a: { token: "t" }, b: { fields: { name: { token: "t" } } } },
    });
    expect(withLocations([finding])[0]?.location).toMatchObject({ file, line, column });
  });

  test("a folder is refused by name", async () => {
    await expect(readOverrides(root)).rejects.toThrow(`${root} is a folder`);
  });

  test.each([
    ["export const overrides = {};", "no default export"],
    ['throw new Error("no token");', "Error: no token"],
    ["export default {;", "bad.ts:1:17"],
  ])("a module that says %s is refused", async (text, message) => {
    await expect(readOverrides(save("bad.ts", text))).rejects.toThrow(message);
  });
});
