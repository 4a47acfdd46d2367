import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchFolder, writeFiles } from "../../src/index.ts";
import { bind } from "../schema/subjects.ts";
import { BREAKOUT, branch, shop, shopOverlays } from "./behaviour-schemas.ts";
import { here, mypy, python, writeSdk } from "./support.ts";

const shopSdk = writeSdk(bind(shop), shopOverlays);

function install(sdk: string): Promise<string> {
  const target = scratchFolder();
  const offline = [
    "--no-deps",
    "--no-index",
    "--no-build-isolation",
    "--disable-pip-version-check",
  ];
  return python(["-m", "pip", "install", ...offline, "--target", target, sdk], []).then(
    () => target,
  );
}

describe("a generated Python SDK", () => {
  it.each([
    ["with the schema of the package that it refers to", { loadPackage: () => shop }],
    ["without that schema", {}],
  ])("behaves under Pulumi's mocks, generated %s", async (_, options) => {
    const sdks = [shopSdk, writeSdk(bind(branch, options))];
    const env = { BREAKOUT: JSON.stringify(BREAKOUT) };
    await expect(python([here("behaviour.py")], sdks, env)).resolves.toBe("");
  });

  it("passes mypy, which catches a user's mistakes", async () => {
    const folder = scratchFolder();
    writeFiles(folder, {
      "program.py": `
import pulumi
import pulumi_shop as shop

link = shop.net.v1.Link("link")
store = shop.Store("a", display_name="d", rules=[{"peer": {"host_name": link.display_name}}], shape=[{}])
count: pulumi.Output[int | None] = store.item_count
retries: int = shop.config.max_retries
shop.Store("b", shop.StoreArgs(display_name="d", policy=shop.Policy("p")))
shop.Store("c", rules=[{"max_age": "old"}])  # type: ignore
shop.Store("d", shape=1)  # type: ignore
shop.StoreArgs()  # type: ignore[call-arg]
gate = shop.Gate("gate")
shape: pulumi.Output[shop.outputs.Circle | shop.outputs.Square | str] = gate.shape
circle: pulumi.Output[shop.outputs.Circle] = gate.shape  # type: ignore[assignment]
key: str | None = shop.outputs.Filter().keys
retries = shop.config.vars.max_retries
shop.nte  # type: ignore[attr-defined]
shop.get_store().mainLabel  # type: ignore[attr-defined]
`,
    });
    const program = join(folder, "program.py");
    const flags = ["--warn-unused-ignores", "--check-untyped-defs"];
    await expect(mypy([...flags, program], [shopSdk])).resolves.toContain("Success");
  });

  it("installs with pip, with its data files", async () => {
    const target = await install(writeSdk(bind(shop), shopOverlays));
    expect(readdirSync(target)).toContain("pulumi_shop-1.2.3a4.dist-info");
    for (const file of ["py.typed", "pulumi-plugin.json", "net/v1/link.py", "data/notes.txt"]) {
      expect(existsSync(join(target, "pulumi_shop", file)), file).toBe(true);
    }
  });

  it("takes its version from the installed package when the schema had none", async () => {
    const sdk = writeSdk(bind({ name: "late" }));
    const version = ["-c", "from pulumi_late import _utilities; print(_utilities.get_version())"];
    expect(await python(version, [sdk])).toBe("None\n");
    writeFiles(sdk, {
      "pulumi_late-2.0.0b1.dist-info/METADATA": "Name: pulumi_late\nVersion: 2.0.0b1\n",
    });
    expect(await python(version, [sdk])).toBe("2.0.0-beta.1\n");
  });
});
