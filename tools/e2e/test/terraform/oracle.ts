import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { toolchain } from "@corbel-tools/toolchain";
import { expect } from "vitest";
import { attempt, scratchFolder, writeFiles } from "../../src/index.ts";

/** One resource, with Terraform's names. */
export interface Declared {
  readonly type: string;
  readonly config: Record<string, unknown>;
}

export interface Applied {
  /** By resource name. One that stays the same is left out. */
  readonly actions: Record<string, string>;
  readonly states: Record<string, unknown>;
}

/** An OpenTofu workspace for local provider binaries. Each call applies a whole configuration. */
export function openTofu(providers: Record<string, { binary: string; settings: object }>) {
  const folder = scratchFolder();
  const plugins = join(folder, "plugins");
  mkdirSync(plugins);
  const names = Object.keys(providers);
  for (const name of names)
    symlinkSync(providers[name]!.binary, join(plugins, `terraform-provider-${name}`));
  const overrides = names.map((name) => `"hashicorp/${name}" = ${JSON.stringify(plugins)}`);
  writeFiles(folder, {
    tofurc: `provider_installation {\ndev_overrides {\n${overrides.join("\n")}\n}\n}\n`,
  });

  return async (resources: Record<string, Declared>): Promise<Applied> => {
    const configuration = {
      provider: Object.fromEntries(names.map((name) => [name, providers[name]!.settings])),
      resource: Object.entries(resources).map(([name, { type, config }]) => ({
        [type]: { [name]: config },
      })),
    };
    // Text in a configuration is a template.
    writeFiles(folder, {
      "main.tf.json": JSON.stringify(configuration).replace(/([$%])\{/g, "$1$1{"),
    });
    const { status, stdout } = await attempt(
      toolchain.tofu,
      ["apply", "-json", "-auto-approve", "-refresh=false"],
      {
        cwd: folder,
        env: {
          TF_CLI_CONFIG_FILE: join(folder, "tofurc"),
          TF_LOG_SDK: "off",
          TF_LOG_SDK_FRAMEWORK: "off",
        },
      },
    );
    const events = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const errors = events.flatMap(({ diagnostic }) =>
      diagnostic?.severity === "error" ? `${diagnostic.summary}: ${diagnostic.detail}` : [],
    );
    expect({ status, errors }).toEqual({ status: 0, errors: [] });
    const changes = events.flatMap(({ type, change }) =>
      type === "planned_change" ? [[change.resource.resource_name, change.action]] : [],
    );
    const { resources: stored } = parseExactly(
      readFileSync(join(folder, "terraform.tfstate"), "utf8"),
    );
    return {
      actions: Object.fromEntries(changes),
      states: Object.fromEntries(
        stored.map(({ name, instances }: any) => [name, instances[0].attributes]),
      ),
    };
  };
}

/** Reads JSON with each number as its text after a `#`, so that none is rounded. */
export function parseExactly(json: string): any {
  const tokens = /"(?:[^"\\]|\\.)*"|(-?\d[\d.eE+-]*)/g;
  return JSON.parse(json.replace(tokens, (token, number) => (number ? `"#${number}"` : token)));
}
