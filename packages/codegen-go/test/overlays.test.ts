import { expect, test } from "vitest";
import { bind, code, emit, object, ref, string } from "./support.ts";

const using = (types: object) =>
  bind({
    types,
    resources: { "acme:index:Role": { inputProperties: { policyArn: ref("index:ARN", string) } } },
  });
const overlay = { type: "object", isOverlay: true };

test("a dangling reference is its sibling primitive, declared as an overlay or not", () => {
  expect(code(using({}))).toContain('PolicyArn *string `pulumi:"policyArn"`');
  for (const declared of [overlay, { ...overlay, overlaySupportedLanguages: ["go"] }]) {
    expect(emit(using({ "acme:index:ARN": declared }))).toEqual(emit(using({})));
  }
});

test("a hand-written name is used where a file has the variants that the use needs", () => {
  const pkg = using({ "acme:index:ARN": { ...overlay, overlaySupportedLanguages: ["go"] } });
  const whole =
    "package acme\r\ntype ARN string\r\ntype (\r\n\tARNPtrInput any\r\n\tARNPtrOutput any\r\n)\r\n";
  expect(code(pkg, { "arn.go": whole })).toContain("PolicyArn ARNPtrInput");
  const partial =
    "package acme\ntype ARN string\n/*\ntype ARNPtrInput any\ntype ARNPtrOutput any\n*/";
  expect(code(pkg, { "arn.go": partial })).toContain("PolicyArn pulumi.StringPtrInput");
});

test("an overlay's body stands in only where it is needed and no file supplies it", () => {
  const withBody = object({ text: string }, { isOverlay: true });
  const pkg = using({ "acme:index:ARN": withBody, "acme:index:Unused": withBody });
  expect(code(pkg)).toContain("type ARN struct");
  expect(code(pkg)).not.toContain("Unused");
  expect(code(pkg, { "arn.go": "type ARN int" })).not.toContain("type ARN struct");
});

test("hand-written files keep their paths, and cannot redeclare a generated name", () => {
  const files = emit(using({}), {
    "role.go": "func Helper() {}",
    "extra/x.go": "func NewRole() {}",
  });
  expect(files["acme/role.go"]).toBe("func Helper() {}");
  expect(files["acme/role_2.go"]).toContain("func NewRole(");
  expect(() => emit(using({}), { "x.go": "func NewRole() {}" })).toThrow('"x.go" declares NewRole');
});
