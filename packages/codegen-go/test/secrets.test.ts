// The end-to-end tests run this code. These notice a lost secret where there is no Go.
import { expect, it } from "vitest";
import { bind, code, object, ref, string } from "./support.ts";

const properties = {
  name: string,
  apiKey: { ...string, secret: true },
  token: { ...string, secret: true, defaultInfo: { environment: ["TOKEN"] } },
};
const self = { __self__: { $ref: "#/resources/acme:index:Safe" } };

const sdk = code(
  bind({
    provider: { inputProperties: properties },
    resources: {
      "acme:index:Safe": {
        inputProperties: properties,
        properties,
        stateInputs: { properties },
        methods: { open: "acme:index:Safe/open" },
      },
      "acme:index:Site": {
        isComponent: true,
        inputProperties: { ...properties, pin: { type: "integer", secret: true, plain: true } },
      },
    },
    functions: { "acme:index:Safe/open": { inputs: { properties: { ...self, ...properties } } } },
  }),
);

/** One function, on one line. */
function definition(name: string): string {
  const pattern = new RegExp(`^func (?:\\(r \\*Safe\\) )?${name}[([].*?^}`, "ms");
  return pattern.exec(sdk)![0].replace(/\s+/g, " ");
}

const wrapping = (field: string) =>
  `if inputs.${field} != nil { inputs.${field} = pulumi.ToSecret(inputs.${field}).(pulumi.StringPtrInput) }`;

it.each(["NewSafe", "NewProvider", "GetSafe", "SafeExists", "Open"])(
  "%s wraps its secrets after their defaults, and sends the wrapped copy",
  (name) => {
    const parts = definition(name).split(`${wrapping("ApiKey")} ${wrapping("Token")}`);
    expect(parts).toEqual([
      expect.not.stringContaining("ToSecret"),
      expect.stringContaining(", &inputs, "),
    ]);
    expect(parts[1]).not.toMatch(/ToSecret|inputs\.\w+ =/);
  },
);

it.each(["NewSafe", "GetSafe"])("%s lists the secret outputs in its options", (name) => {
  expect(definition(name)).toMatch(
    /opts = append\(opts, pulumi\.AdditionalSecretOutputs\(\[\]string\{"apiKey", "token"\}\)\) .*&resource, opts\.\.\.\)/,
  );
});

it("sends a map where a plain input is secret", () => {
  expect(definition("NewSite")).toContain(
    'name, internal.WithSecrets(inputs, "apiKey", "pin", "token"), &resource',
  );
  expect(definition("WithSecrets")).toContain(
    "if input != nil && slices.Contains(secrets, name) { input = pulumi.ToSecret(input) } inputs[name] = input",
  );
});

it("wraps what the environment gives to a secret inside an object, or else the whole object", () => {
  const nested = (token: object) =>
    code(
      bind({
        types: { "acme:index:Login": object({ token }) },
        provider: { inputProperties: { login: ref("index:Login") } },
      }),
    ).replace(/\s+/g, " ");
  expect(nested(properties.token)).toContain(`pulumi.String(v.(string)) } ${wrapping("Token")}`);
  expect(nested(properties.token)).toContain(
    'Token *string `pulumi:"token" corbel:"secretDefault"`',
  );
  expect(nested(properties.token)).not.toContain("ToSecret(inputs.Login)");
  expect(nested({ ...properties.token, plain: true })).toContain("ToSecret(inputs.Login)");
});
