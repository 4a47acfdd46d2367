import { expect, test } from "vitest";
import { packages } from "../src/packages.ts";
import { undocumentedExports } from "../src/undocumented.ts";

test("every public export has a doc comment", () => {
  expect(undocumentedExports(packages)).toEqual([]);
});
