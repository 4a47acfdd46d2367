import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GoModule } from "@corbel-tools/corpus";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bind } from "../schema/subjects.ts";
import { acme, base, overlays, parameterized } from "./behaviour-schemas.ts";
import { generate } from "./support.ts";

const source = readFileSync(join(import.meta.dirname, "programs/behaviour_test.go"), "utf8");
const module = new GoModule("behaviour");
let output = "";

beforeAll(() => {
  const dependency = generate(bind(base));
  module.addSdk(dependency);
  module.addSdk(generate(bind(parameterized)));
  module.addSdk({
    ...generate(bind(acme, { loadPackage: () => base }), overlays),
    dependencies: [dependency],
  });
  module.write("behaviour/behaviour_test.go", source);
  ({ output } = module.go("test", ["-v", "-vet=off", "-count=1", "-timeout=60s", "./behaviour"]));
});
afterAll(() => module.remove());

test.for(source.match(/(?<=^func )Test\w+/gm)!)("under Pulumi's Go mocks: %s", (name) => {
  expect(output.includes(`--- PASS: ${name} `), output).toBe(true);
});
