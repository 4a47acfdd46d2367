import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { DOCUMENTED_PROVIDERS, OLD_PROVIDERS, TERRAFORM_PROVIDERS } from "./pins.ts";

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
  oldRandomProvider: providerIn("terraform-old", "random", OLD_PROVIDERS.random),
  /** On the legacy SDK. It stores a hash in place of each private key that it is given. */
  oldTlsProvider: providerIn("terraform-old", "tls", OLD_PROVIDERS.tls),
  /** A real service with an HTTP API, for providers to manage. */
  gitea: join(root, "gitea/bin/gitea"),
  /** Another, whose writes are tasks that end later. */
  meilisearch: join(root, "meilisearch/bin/meilisearch"),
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
  /** Public providers' documentation, which lies beside the corpus. */
  providerDocs: resolve(
    repositoryRoot,
    process.env.CORBEL_CORPUS ?? "../shared/corpus",
    "../tf-docs",
  ),
} as const;

/** A program built from `go/<module>/cmd/<name>`, or named by a module's `tool` line. */
export function goProgram(name: string): string {
  return join(root, "bin", name);
}

export function terraformProvider(name: keyof typeof TERRAFORM_PROVIDERS): string {
  return providerIn("terraform", name, TERRAFORM_PROVIDERS[name]);
}

/** A provider that may be asked for its schema, and nothing else. */
export function documentedProvider(name: keyof typeof DOCUMENTED_PROVIDERS): string {
  return providerIn("terraform-documented", name, DOCUMENTED_PROVIDERS[name]);
}

function providerIn(environment: string, name: string, version: string): string {
  const platform = `${process.platform}_${process.arch === "x64" ? "amd64" : process.arch}`;
  const folder = `plugins/registry.terraform.io/hashicorp/${name}/${version}/${platform}`;
  return join(root, environment, folder, `terraform-provider-${name}_v${version}`);
}

/** Keeps Corbel, Terraform providers, OpenTofu and the Pulumi CLI off the network. */
export const offlineEnvironment = {
  CORBEL_OFFLINE: "1",
  CHECKPOINT_DISABLE: "1",
  AWS_EC2_METADATA_DISABLED: "true",
  PULUMI_SKIP_UPDATE_CHECK: "true",
  PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
  PULUMI_DISABLE_REGISTRY_RESOLVE: "true",
} as const;

/** The public OpenAPI documents, as the `SOURCES.tsv` beside them lists them. */
export function openApiDocuments(): { name: string; file: string; resources: number }[] {
  const folder = join(toolchain.corpus, "../openapi");
  const [head = [], ...rows] = readFileSync(join(folder, "SOURCES.tsv"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  return rows.map((row) => {
    const path = row[head.indexOf("file")] as string;
    const resources = Number(row[head.indexOf("resources")]);
    return { name: path.replace(/[./].*/, ""), file: join(folder, path), resources };
  });
}
