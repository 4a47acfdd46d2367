/** Go's pins are in the `go.mod` files under `../go`. */
export const TERRAFORM_PROVIDERS = {
  archive: "2.8.0",
  aws: "6.46.0",
  cloudinit: "2.4.0",
  local: "2.9.0",
  null: "3.3.0",
  postgresql: "1.26.0",
  random: "3.9.0",
  restapi: "3.0.0",
  time: "0.14.0",
  tls: "4.3.0",
} as const;

/** Releases on the legacy SDK, for tests of upgrades and of that SDK's habits. */
export const OLD_PROVIDERS = { random: "3.1.0", tls: "3.1.0" } as const;

/** Providers whose documentation the tests read. Never configure one: it would call its service. */
export const DOCUMENTED_PROVIDERS = {
  azurerm: "4.74.0",
  github: "5.45.0",
  vault: "5.9.0",
} as const;

/** conda-forge environments, by folder. */
export const CONDA = {
  terraform: ["opentofu=1.11.5", ...providerPackages(TERRAFORM_PROVIDERS)],
  "terraform-old": providerPackages(OLD_PROVIDERS),
  "terraform-documented": providerPackages(DOCUMENTED_PROVIDERS),
  gitea: ["gitea=1.25.5"],
  meilisearch: ["meilisearch=1.5.1"],
  postgresql: ["postgresql=18.6"],
  node24: ["nodejs=24.16.0"],
};

export const PYTHON = ["pulumi==3.272.0", "mypy==2.5.0", "parver==0.5", "setuptools==80.9.0"];

/** npm projects, by folder. */
export const NPM = {
  "published-sdks": [
    "@pulumi/pulumi@3.248.0",
    "@pulumi/random@4.21.1",
    "@pulumi/tls@5.5.1",
    "@pulumi/aws@7.48.0",
  ],
  "pulumi-newest": ["@pulumi/pulumi@3.279.0"],
};

function providerPackages(pins: Readonly<Record<string, string>>): string[] {
  return Object.entries(pins).map(([name, pin]) => `terraform-provider-${name}=${pin}`);
}
