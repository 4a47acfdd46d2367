import type { Overrides } from "@corbel/tf-bridge";
import { unmark } from "@corbel/values";
import { blunder } from "./blunders.ts";

export default {
  version: "1.0.0",
  resources: {
    shapes_thing: {
      async preCheck(inputs) {
        await blunder(String(inputs.mode), String(unmark(inputs.password ?? null).value));
        return inputs;
      },
    },
  },
} satisfies Overrides;
