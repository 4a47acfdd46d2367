import { inspect } from "node:util";
import type { Registry } from "@corbel/input-types";
import {
  containsUnknown,
  equals,
  formatPropertyPath,
  getOwn,
  type Properties,
} from "@corbel/values";
import { autoNameOf, type ResourceModel } from "../authoring/model.ts";
import { filterKeys } from "../authoring/serving/properties.ts";
import { asHostError, messageOf } from "../host/errors.ts";
import type { TestResource } from "./resource.ts";
import { createSampler } from "./samples.ts";

/** How many generated life cycles to run on a resource, and with which inputs. */
export interface FuzzOptions<Inputs> {
  /** How many life cycles to run. By default, 20. */
  readonly runs?: number;
  readonly seed?: number;
  /** Changes the generated inputs, where the types allow more than the resource does. */
  inputs?(generated: Inputs): Inputs;
}

export type Driven = TestResource<object, Properties>;

export async function fuzz(
  model: ResourceModel,
  registry: Registry,
  open: (name: string) => Driven,
  { runs = 20, seed = 1, inputs: adjust = (generated) => generated }: FuzzOptions<Properties>,
): Promise<void> {
  const sample = createSampler(registry, seed);
  const autoNamed = autoNameOf(model.handlers)?.input;
  let accepted = 0;
  for (let run = 1; run <= runs; run++) {
    const resource = open(`fuzz-${run}`);
    const steps = [0, 1].map(() =>
      adjust(filterKeys(sample(model.inputs), (key) => key !== autoNamed)),
    );
    try {
      for (const inputs of steps) if (await deploy(resource, inputs)) accepted++;
      await remove(resource, model);
    } catch (error) {
      // The first failure is the one to report.
      await resource.destroy().catch(() => {});
      const tried = steps.map((inputs) => inspect(inputs, { depth: null })).join(", then ");
      throw new Error(
        `${model.token}: ${messageOf(error)}\nRun ${run} of seed ${seed} deployed ${tried}`,
      );
    }
  }
  if (accepted === 0) {
    throw new Error(
      `${model.token} refused every generated input. Adjust them with the option \`inputs\`.`,
    );
  }
}

/** False if the resource's own check refuses the inputs. */
async function deploy(resource: Driven, inputs: Properties): Promise<boolean> {
  const planned = await resource.preview(inputs).catch((error) => {
    if (asHostError(error)?.kind !== "invalid-inputs") throw error;
  });
  if (!planned) return false;
  const { outputs } = await resource.up(inputs);
  for (const [key, promised] of Object.entries(planned.outputs)) {
    if (containsUnknown(promised) || equals(promised, getOwn(outputs, key))) continue;
    throw new Error(`The preview showed another value for ${key} than the update gave.`);
  }
  if (!(await resource.refresh())) throw new Error("A refresh says that the resource is gone.");
  const { action, changes } = await resource.preview(inputs);
  if (action === "none") return true;
  const paths = changes.map(({ path }) => formatPropertyPath(path)).join(", ");
  throw new Error(`After a refresh, the same inputs still differ at ${paths}.`);
}

/** Destroys the resource, and makes sure that a refresh would then find it gone. */
export async function remove(resource: Driven, { handlers }: ResourceModel): Promise<void> {
  const { stored } = resource;
  await resource.destroy();
  if (!handlers.read || !handlers.delete) return;
  resource.stored = stored;
  if (await resource.refresh())
    throw new Error("A refresh still finds the resource after its delete.");
}
