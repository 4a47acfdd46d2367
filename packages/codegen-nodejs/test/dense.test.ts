import { expect, it } from "vitest";
import { nodejsEmitter } from "../src/index.ts";
import { bind, emit, object, ref, string } from "./support.ts";

const tags = { type: "object" };
const rules = { type: "array", items: ref("Rule", "net") };

/** A package of `size` members, most of them overlays that no SDK has. */
function sized(size: number, denseTypes?: boolean) {
  const unused = object({ a: string }, { isOverlay: true });
  const filler = Array.from({ length: size - 4 }, (_, at) => [`acme:net:Unused${at}`, unused]);
  return bind({
    language: { nodejs: { denseTypes } },
    types: {
      "acme:net:Rule": object({ port: { type: "integer" } }),
      ...Object.fromEntries(filler),
    },
    resources: {
      "acme:net:Gate": {
        inputProperties: { name: string, rules, size: { type: "number" }, tags },
        requiredInputs: ["name"],
        stateInputs: { properties: { arn: string, name: string, rules, size: string, tags } },
        properties: { arn: string, rules, wall: { $ref: "#/resources/acme:net:StringInput" } },
        required: ["arn"],
      },
      "acme:net:StringInput": {},
    },
    functions: { "acme:net:getGate": { outputs: { properties: { tags } } } },
  });
}

const [usual, large] = [sized(2999), sized(3000)];
const dense = emit(large);
const members = dense["net/all-members.d.ts"]!;

it("declares a module in one file from 3,000 members on, unless it has hand-written files", () => {
  expect(emit(usual)).not.toHaveProperty(["net/all-members.d.ts"]);
  expect(emit(large, { "a.d.ts": "" })).not.toHaveProperty(["net/all-members.d.ts"]);
  expect(dense["net/index.d.ts"]).toMatch(/^\/\/.*\nexport \* from "\.\/all-members\.js";\n$/);
  expect(members).toMatch(/class Gate .*class StringInput .*function getGate\(/s);
  expect(dense["net/gate.d.ts"]).toContain(
    'export type { GateArgs, GateState } from "./all-members.js";\nexport { Gate } from "./all-members.js";',
  );
});

it("takes the form that denseTypes asks for, at any size", () => {
  expect(emit(sized(3000, false))).toEqual(emit(usual));
  expect(emit(sized(4, true))).toEqual(dense);
  expect(emit(sized(4, true), { "a.d.ts": "" })["net/all-members.d.ts"]).toBe(members);
});

it("changes no JavaScript and no public name", () => {
  const code = (files: Record<string, string>) =>
    Object.entries(files).filter(([path]) => !path.endsWith(".d.ts"));
  expect(code(dense)).toEqual(code(emit(usual)));
  expect([...nodejsEmitter.publicNames(large)]).toEqual([...nodejsEmitter.publicNames(usual)]);
});

it("names the forms that recur, and gives way to a member of such a name", () => {
  expect(members).toContain(`export interface GateArgs {
  name: StringInput_2;
  rules?: ListInputOrNone<netInputs.RuleArgs>;
  size?: NumberInputOrNone;
  tags?: StringMapInputOrNone;
}`);
  expect(members).toContain("readonly wall: OutputOrNone<StringInput>;");
  expect(members).toContain("static get: Get<Gate, GateState>;");
  expect(dense["type-shorthands.d.ts"]).toContain(
    "type StringMapInputOrNone = pulumi.Input<{ [key: string]: pulumi.Input<string> } | undefined>;",
  );
});

it("lets a state inherit only the arguments that it has in the same form", () => {
  expect(members).toContain(`export interface GateState extends Omit<GateArgs, "name" | "size"> {
  arn?: StringInputOrNone;
  name?: StringInputOrNone;
  size?: StringInputOrNone;
}`);
});
