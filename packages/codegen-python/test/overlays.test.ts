import { propertyRuns, schemaDocument } from "@corbel/testkit";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { pythonEmitter } from "../src/index.ts";
import { annotationOfValue, bind, generate, string, withInput } from "./support.ts";

const overlay = { type: "object", isOverlay: true };
const arn = { ...string, $ref: "#/types/acme:iam:ARN" };
const declaring = (declaration: object) =>
  withInput(arn, { types: { "acme:iam:ARN": declaration } });
const bound = (binding: object) =>
  declaring({ ...overlay, language: { python: { overlay: binding } } });

describe("a hand-written name", () => {
  it("is its sibling primitive, declared or not", () => {
    expect(annotationOfValue(generate(withInput(arn)))).toBe("pulumi.Input[str]");
    expect(generate(declaring(overlay))).toEqual(generate(withInput(arn)));
  });

  it("changes no byte of any SDK by being declared", () => {
    fc.assert(
      fc.property(schemaDocument({ dangling: true }), (document) => {
        const declared = bind(document).overlays.map(({ token }) => [token, overlay]);
        fc.pre(declared.length > 0);
        const types = { ...document.types, ...Object.fromEntries(declared) };
        expect(generate({ ...document, types }, {}, { allowDangling: false })).toEqual(
          generate(document),
        );
      }),
      { numRuns: propertyRuns(25) },
    );
  });

  it("is used once Python is a supported language and a file supplies it", () => {
    const schema = declaring({ ...overlay, overlaySupportedLanguages: ["python"] });
    const mentioned = { "iam/arn.py": '"""\nARN = str\n"""\n# ARN = str\n' };
    expect(annotationOfValue(generate(schema, mentioned))).toBe("pulumi.Input[str]");
    const files = generate(schema, { "iam/arn.py": "\ufeffARN = str\r\n" });
    expect(annotationOfValue(files)).toContain("[pulumi_acme.iam.ARN]");
    expect(files["pulumi_acme/iam/__init__.py"]).toContain("from .arn import *");
    expect(files["pulumi_acme/iam/arn.py"]).toBe("\ufeffARN = str\r\n");
  });

  it("is not the module's where the file's __all__ leaves it out", () => {
    const file = { "iam/arn.py": '__all__ = ["other"]\nARN = other = str\n' };
    expect(annotationOfValue(generate(bound({}), file))).toBe("pulumi.Input[str]");
    expect(annotationOfValue(generate(bound({ import: ".iam.arn" }), file))).toContain("arn.ARN]");
  });

  it("is found where its binding says", () => {
    const own = generate(bound({ import: ".names", name: "Arn" }), {
      "names.py": "class Arn(str): ...",
    });
    expect(annotationOfValue(own)).toContain("[pulumi_acme.names.Arn]");
    const foreign = generate(bound({ import: "arns.types", name: "Arn" }));
    expect(annotationOfValue(foreign)).toContain("[arns_types.Arn]");
    expect(foreign["pulumi_acme/thing.py"]).toContain("import arns.types as arns_types\n");
    expect(pythonEmitter.check(bind(bound({ import: "my-arns/types" })))).toMatchObject([
      { code: "python/invalid-overlay-binding" },
    ]);
  });
});

describe("an overlay with a body", () => {
  const types = { "acme:iam:ARN": { ...overlay, properties: { service: string } } };

  it("is left out when nothing refers to it", () => {
    const resources = { "acme:helm:Chart": { isOverlay: true, isComponent: true } };
    expect(generate({ types, resources })).toEqual(generate({}));
  });

  it("stands in until a file supplies it", () => {
    const schema = withInput(arn, { types });
    expect(generate(schema)["pulumi_acme/iam/_inputs.py"]).toContain("class ARNArgs:");
    const files = generate(schema, {
      "pulumi_acme/iam/arn.py": "from x import (\n  A as ARNArgs,\n)\n",
    });
    expect(files["pulumi_acme/iam/_inputs.py"]).toBeUndefined();
    expect(annotationOfValue(files)).toContain("[pulumi_acme.iam.ARNArgs]");
  });
});
