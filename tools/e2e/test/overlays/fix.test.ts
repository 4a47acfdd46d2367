import { goEmitter } from "@corbel/codegen-go";
import { nodejsEmitter } from "@corbel/codegen-nodejs";
import { pythonEmitter } from "@corbel/codegen-python";
import { hasErrors } from "@corbel/diagnostics";
import { bindPackage, declareOverlays } from "@corbel/schema";
import { schemaDocument } from "@corbel/testkit";
import fc from "fast-check";
import { expect, it } from "vitest";

function sdks(schema: unknown) {
  const pkg = bindPackage(schema, { allowDangling: true }).package!;
  return [nodejsEmitter, pythonEmitter, goEmitter].map((emitter) =>
    hasErrors(emitter.check(pkg)) ? emitter.check(pkg) : [...emitter.emit(pkg)],
  );
}

const passesStrictly = (schema: unknown) => !hasErrors(bindPackage(schema).diagnostics);

it("changes no byte of any SDK by declaring dangling tokens as overlays", () => {
  const dangling = schemaDocument({ dangling: true }).filter((schema) => !passesStrictly(schema));
  fc.assert(
    fc.property(dangling, (schema) => {
      const fixed = JSON.parse(
        declareOverlays(JSON.stringify(schema, null, 2), "schema.json").text,
      );
      expect(passesStrictly(fixed)).toBe(true);
      expect(sdks(fixed)).toEqual(sdks(schema));
    }),
  );
});
