import { existsSync } from "node:fs";
import { join } from "node:path";
import { toolchain } from "@corbel-tools/toolchain";
import { beforeAll, expect, test } from "vitest";
import { attempt, corbel, scratchFolder } from "../../src/index.ts";
import { programOnDisk } from "../programs/support.ts";
import { kioskBinary } from "./support.ts";

const KEY = "Tr0ub4dor-horse";

const NODEJS = `const kiosk = require("@pulumi/kiosk");

const provider = new kiosk.Provider("main", { apiKey: "${KEY}", maxRetries: 3, tills: [{ coinKind: "gold" }] });
exports.config = provider.terraformConfig().result;
exports.code = kiosk.ephemeralPassOutput({ holderName: "ada" }, { provider }).code;
`;

const PYTHON = `import pulumi
import pulumi_kiosk as kiosk

provider = kiosk.Provider("main", api_key="${KEY}", max_retries=3, tills=[{"coin_kind": "gold"}])
pulumi.export("config", provider.terraform_config().result)
options = pulumi.InvokeOptions(provider=provider)
pulumi.export("code", kiosk.ephemeral_pass_output(holder_name="ada", opts=options).code)
`;

const GO = `package main

import (
	"example.com/pulumi-kiosk/sdk/v6/go/kiosk"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		provider, err := kiosk.NewProvider(ctx, "main", &kiosk.ProviderArgs{
			ApiKey:     pulumi.String("${KEY}"),
			MaxRetries: pulumi.Float64(3),
			Tills:      kiosk.ProviderTillArray{kiosk.ProviderTillArgs{CoinKind: pulumi.String("gold")}},
		})
		if err != nil {
			return err
		}
		config, err := provider.TerraformConfig(ctx)
		if err != nil {
			return err
		}
		ctx.Export("config", config.Result())
		args := kiosk.EphemeralPassOutputArgs{HolderName: pulumi.String("ada")}
		ctx.Export("code", kiosk.EphemeralPassOutput(ctx, args, pulumi.Provider(provider)).Code())
		return nil
	})
}
`;

const built = scratchFolder({ isolated: true });
beforeAll(async () => void (await corbel(["bridge", kioskBinary(6), "--out", built])));

test.each([
  ["nodejs", { "index.js": NODEJS }],
  ["python", { "__main__.py": PYTHON }],
  ["go", { "main.go": GO }],
] as const)(
  "terraformConfig and an ephemeral resource give secrets in %s",
  async (runtime, files) => {
    // The plugin serves the method without Pulumi's SDK.
    expect(existsSync(join(built, "bin/node_modules/@pulumi/pulumi/index.js"))).toBe(false);
    const providers = [{ name: "kiosk", path: join(built, "bin") }];
    const program = await programOnDisk({
      runtime,
      files,
      sdks: [built],
      project: { plugins: { providers } },
    });

    const verbose = ["up", "--yes", "--skip-preview", "--debug", "--logtostderr", "-v=9"];
    const { status, stdout, stderr } = await attempt(toolchain.pulumi, verbose, {
      cwd: program.folder,
      env: program.env,
    });
    expect(status, stdout).toBe(0);
    const { config, code } = JSON.parse(
      await program.pulumi("stack", "output", "--json", "--show-secrets"),
    );
    expect({ journal_file: null, ...config }).toEqual({
      api_key: KEY,
      journal_file: null,
      max_retries: 3,
      till: [{ coin_kind: "gold" }],
    });
    expect(code).toMatch(/^\w{26}$/);
    const log = `${stdout}${stderr}`.split("\n");
    expect(log.some((line) => line.includes("ephemeralPass"))).toBe(true);
    expect(log.filter((line) => line.includes(code))).toEqual([]);
    for (const text of [KEY, code, "coin_kind"]) expect(program.stateFile()).not.toContain(text);
  },
);
