import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { OLD_RANDOM_PROVIDER, TERRAFORM_PROVIDERS } from "./pins.ts";

export const repositoryRoot = resolve(import.meta.dirname, "../../..");

const root = join(repositoryRoot, ".toolchain");

export const pulumiOnPath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => resolve(folder, "pulumi"))
  .find((file) => existsSync(file));

/** Where `npm run toolchain` puts each outside program. */
export const toolchain = {
  root,
  pulumi: pulumiOnPath ?? join(root, "bin/pulumi"),
  tofu: join(root, "terraform/bin/tofu"),
  /** A provider mirror, for `tofu init -plugin-dir`. */
  terraformMirror: join(root, "terraform/plugins"),
  oldRandomProvider: providerIn("terraform-old", "random", OLD_RANDOM_PROVIDER),
  /** Holds `initdb`, `postgres` and `psql`. */
  postgresBin: join(root, "postgresql/bin"),
  /** Has `pulumi` and `mypy`. */
  python: join(root, "python/bin/python"),
  node24: join(root, "node24/bin/node"),
  /** An npm project with `@pulumi/random`, `@pulumi/tls` and `@pulumi/aws`. */
  publishedSdks: join(root, "published-sdks"),
  /** An npm project with the newest `@pulumi/pulumi` that we support. */
  newestPulumi: join(root, "pulumi-newest"),
  /** The Go modules whose commands are built. `pulumi` pins the engine and the Go SDK. */
  goModules: join(repositoryRoot, "tools/toolchain/go"),
  /** The public schemas that tests and benchmarks read. They are not part of this repository. */
  corpus: resolve(repositoryRoot, process.env.CORBEL_CORPUS ?? "../shared/corpus"),
} as const;

/** A program built from `go/<module>/cmd/<name>`, or named by a module's `tool` line. */
export function goProgram(name: string): string {
  return join(root, "bin", name);
}

export function terraformProvider(name: keyof typeof TERRAFORM_PROVIDERS): string {
  return providerIn("terraform", name, TERRAFORM_PROVIDERS[name]);
}

function providerIn(environment: string, name: string, version: string): string {
  const platform = `${process.platform}_${process.arch === "x64" ? "amd64" : process.arch}`;
  const folder = `plugins/registry.terraform.io/hashicorp/${name}/${version}/${platform}`;
  return join(root, environment, folder, `terraform-provider-${name}_v${version}`);
}

/** Keeps Terraform providers, OpenTofu and the Pulumi CLI off the network. */
export const offlineEnvironment = {
  CHECKPOINT_DISABLE: "1",
  AWS_EC2_METADATA_DISABLED: "true",
  PULUMI_SKIP_UPDATE_CHECK: "true",
  PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
  PULUMI_DISABLE_REGISTRY_RESOLVE: "true",
} as const;
