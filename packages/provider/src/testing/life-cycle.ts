// Checks that a program which has not changed plans nothing.
import type { Change, Registry } from "@corbel/input-types";
import { propertiesFromExport } from "@corbel/marshal";
import { formatPropertyPath } from "@corbel/values";
import type { ResourceModel } from "../authoring/model.ts";
import { overlaps } from "../authoring/serving/changes.ts";
import { Planner } from "../authoring/serving/plan.ts";
import { messageOf } from "../host/errors.ts";
import { remove } from "./fuzz.ts";
import type { Snapshot, Step, TestResource } from "./resource.ts";

type Driven = TestResource<object, never>;

/** Deploys each set of inputs in turn, and gives the steps that did so. */
export async function checkLifeCycle(
  model: ResourceModel,
  registry: Registry,
  open: (name: string) => Driven,
  programs: readonly object[],
): Promise<Step<never>[]> {
  const resource = open("life-cycle");
  const steps: Step<never>[] = [];
  let stage = "";
  try {
    for (const inputs of programs) {
      stage = `inputs ${steps.length + 1} of ${programs.length}`;
      const step = await resource.up(inputs);
      steps.push(step);
      await expectNothing(resource, inputs, "deploying them");
      if (!(await resource.refresh())) throw new Error("A refresh says that the resource is gone.");
      await expectNothing(resource, inputs, "a refresh");
      if (!model.handlers.read) continue;

      const imported = open("imported");
      await imported.import(step.id);
      const { changes } = await imported.preview(inputs);
      // An import cannot know a write-only input, so the next update rightly sends it.
      const found = {
        inputs: imported.stored?.inputs ?? {},
        state: imported.stored?.outputs ?? {},
      };
      const deployed = resource.stored?.inputs ?? {};
      const real = new Planner(model, registry).readableChanges(found, deployed);
      const isReal = ({ path, replace }: Change): boolean =>
        replace || real.some((change) => overlaps(change.path, path));
      refuseChanges(changes.filter(isReal), "an import");
      // A plan does not replace for an input that `read` forgets, but its author should hear of it.
      if (!model.handlers.diff)
        refuseChanges(
          real.filter(({ replace }) => replace),
          "an import",
        );
    }
    stage = "delete";
    await remove(resource, model);
    return steps;
  } catch (error) {
    // The first failure is the one to report.
    await resource.destroy().catch(() => {});
    throw new Error(`${model.token} (${stage}): ${messageOf(error)}`);
  }
}

/** Opens stored state, and lets the provider rewrite it as the next `pulumi up` would. */
export async function checkUpgrade(
  resource: Driven,
  stored: { readonly id: string; readonly inputs?: object; readonly outputs?: object },
  inputs: object,
): Promise<Snapshot<never>> {
  resource.stored = {
    id: stored.id,
    inputs: propertiesFromExport(stored.inputs ?? {}),
    outputs: propertiesFromExport(stored.outputs ?? {}),
  };
  refuseChanges((await resource.preview(inputs)).changes, "the upgrade");
  const { id, outputs, secrets } = await resource.up(inputs);
  await expectNothing(resource, inputs, "the state was rewritten");
  return { id, outputs, secrets };
}

async function expectNothing(resource: Driven, inputs: object, after: string): Promise<void> {
  const { action, changes } = await resource.preview(inputs);
  refuseChanges(changes, after);
  if (action !== "none") throw new Error(`After ${after}, the same inputs still plan an update.`);
}

function refuseChanges(changes: readonly Change[], after: string): void {
  if (changes.length === 0) return;
  const paths = changes.map(({ path }) => formatPropertyPath(path)).join(", ");
  throw new Error(`After ${after}, the same inputs differ at ${paths}.`);
}
