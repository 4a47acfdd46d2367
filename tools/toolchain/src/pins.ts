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

export const OLD_RANDOM_PROVIDER = "3.1.0";

/** conda-forge environments, by folder. */
export const CONDA = {
  terraform: [
    "opentofu=1.11.5",
    ...Object.entries(TERRAFORM_PROVIDERS).map(
      ([name, pin]) => `terraform-provider-${name}=${pin}`,
    ),
  ],
  "terraform-old": [`terraform-provider-random=${OLD_RANDOM_PROVIDER}`],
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
