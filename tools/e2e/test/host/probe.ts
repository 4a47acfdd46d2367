// A provider written straight on the host's interface, which does whatever its inputs say.
import { InvalidInputsError, PartialStateError, type Provider } from "@corbel/provider/host";
import { unmark } from "@corbel/values";

console.log("printed while loading");

export const probe: Provider = {
  version: "1.0.0",
  schema: () => '{"name":"probe"}',
  check: ({ inputs }) => ({ inputs }),
  delete() {},
  async create({ inputs }, { signal }) {
    console.log("creating with", unmark(inputs.password ?? null).value);
    if (inputs.act === "fail halfway") {
      throw new PartialStateError("half made", {
        id: "half",
        state: { large: "x".repeat(2 ** 20), tooLarge: "x".repeat(2 ** 24) },
      });
    }
    if (inputs.act === "crash") setTimeout(() => JSON.parse("{"));
    if (inputs.act) await new Promise((resolve) => signal.addEventListener("abort", resolve));
    signal.throwIfAborted();
    return { id: "1", state: {} };
  },
  async construct({ type, name, inputs, options }) {
    const pulumi = await import("@pulumi/pulumi");
    const { propertiesFromPulumi, toPulumi } = await import("@corbel/marshal/pulumi");
    const parent = new pulumi.ComponentResource(type, name, {}, options);
    await new Promise((resolve) => setTimeout(resolve, Math.random() * 20));
    if (inputs.act === "throw") throw new Error(`${name} threw`);
    if (inputs.act === "refuse") throw new InvalidInputsError([{ path: ["act"], reason: "no" }]);
    if (inputs.act === "log") pulumi.log.warn(`using ${unmark(inputs.password ?? null).value}`);
    const who = new pulumi.Config("app").get("who");
    const late = parent.urn.apply(() => {
      if (inputs.act === "throw in apply") throw new Error(`${name} threw late`);
      return pulumi.getStack();
    });
    const password = toPulumi(inputs.password ?? null);
    const child = new pulumi.CustomResource(
      "probe:index:Child",
      name,
      { who, late, password },
      { parent },
    );
    const { urn, ...state } = await propertiesFromPulumi({
      urn: parent.urn,
      who,
      childId: child.id,
    });
    return { urn: unmark(urn!).value as string, state };
  },
};
