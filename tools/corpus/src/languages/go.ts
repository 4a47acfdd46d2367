import { createHash } from "node:crypto";
import { goEmitter } from "@corbel/codegen-go";
import type { Failures, Language, Sdk } from "../language.ts";
import { attempt, GoModule, type Outcome } from "./go-module.ts";

/** Checks that `gofmt -l` and `go vet` have nothing to say, and that every `init` runs. */
export const language: Language = {
  emitter: goEmitter,

  exception({ package: pkg }) {
    const absent = new Set(pkg.externals.filter((other) => other.absent).map(({ name }) => name));
    if (absent.size > 0) return `needs the Go SDK of ${[...absent].join(", ")}`;
    if (pkg.language.go.internalDependencies?.length) return "needs its internalDependencies";
    return undefined;
  },

  lint(sdks, work) {
    const failures: Failures = new Map();
    blame(attempt("gofmt", ["-l", ...sdks.map(({ id }) => id)], work), /^([^/]+)\//, failures);
    return new Map([...failures].map(([id, files]) => [id, `gofmt would change:\n${files}`]));
  },

  async compile(sdks) {
    const failures: Failures = new Map();
    const ids = sdks.map(({ id }) => id);
    const module = new GoModule(createHash("sha256").update(ids.join()).digest("hex").slice(0, 12));
    try {
      const packages = new Map(
        sdks.map((sdk, index) => [sdk, module.addSdk(sdk, asVersion(index))]),
      );
      const isSound = (sdk: Sdk): boolean =>
        [sdk, ...sdk.dependencies].every(({ id }) => !failures.has(id));
      const inSdk = /\bsdks\/([^/\s]+)\/\S*\.go\b/;
      const vetted = [...packages.values()].flat();
      // A pattern finds the internal packages, and skips folders that begin with an underscore.
      blame(module.go("vet", ["./sdks/...", ...vetted]), inSdk, failures);

      // One panic hides the others, so go on without its SDK until none is left.
      for (let outcome: Outcome | undefined; !outcome?.ok; ) {
        const imports = [...packages].flatMap(([sdk, paths]) => (isSound(sdk) ? paths : []));
        const lines = imports.map((path) => `import _ "${path}"\n`).join("");
        module.write("main.go", `package main\n\n${lines}\nfunc main() {}\n`);
        outcome = module.go("run", ["."]);
        blame(outcome, inSdk, failures);
      }
      for (const sdk of sdks) {
        if (!isSound(sdk) && !failures.has(sdk.id)) failures.set(sdk.id, "A dependency failed.");
      }
      return failures;
    } finally {
      module.remove();
    }
  },
};

/** Adds each SDK that the output names. The first group of `place` finds its id in a line. */
function blame({ ok, output }: Outcome, place: RegExp, failures: Failures): void {
  const before = failures.size;
  const lines = output.split("\n");
  for (const id of new Set(lines.flatMap((line) => place.exec(line)?.[1] ?? []))) {
    const own = lines.filter((line) => line.includes(`${id}/`) || line.startsWith("panic:"));
    if (!failures.has(id)) failures.set(id, own.join("\n"));
  }
  if (!ok && failures.size === before) throw new Error(`Go failed on no one SDK:\n${output}`);
}

/** Many schemas share a name, and one program may register a name only once for each version. */
function asVersion(index: number): (code: string) => string {
  return (code) =>
    code.replace(/^var SdkVersion = .*/m, `var SdkVersion = semver.MustParse("1.0.${index}")`);
}
