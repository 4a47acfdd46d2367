// OpenTofu takes each step of the bridged histories too, with the same binaries, on a depot of its own.
//
// Where the two differ by design, it is told the difference. It gets a policy without spaces, since it
// refuses a normalised result, and objects with no twin, since its `import` block refuses siblings.
// A replacement that a Pulumi option demands is asked for with `-replace`. It meets no faults: after
// one, its object is made a copy of ours, and the comparison resumes.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { toolchain } from "@corbel-tools/toolchain";
import { attempt, scratchFolder, writeFiles } from "../../src/index.ts";
import type { Action, Life } from "./life.ts";
import type { Declaration } from "./program.ts";
import { normalised, type Service } from "./service.ts";
import type { Subject } from "./subjects.ts";

const addressOf = ({ subject, kind, name }: Pick<Declaration, "subject" | "kind" | "name">) =>
  `${subject.name}_${kind}.${name}`;
const providerOf = ({ subject, version }: Declaration) => `${subject.name}${version}`;

export class Oracle {
  readonly #folder = scratchFolder();
  /** The id of each owner's object. */
  readonly #ids = new Map<string, string>();
  readonly #actions = new Map<string, Action>();

  constructor(
    subjects: readonly Subject[],
    private readonly service: Service,
  ) {
    const providers = subjects.flatMap(({ name, terraformBinary, settings }) =>
      ([1, 2] as const).map((version) => ({
        name: `${name}${version}`,
        source: `corbel.test/v${version}/${name}`,
        folder: dirname(terraformBinary!(version)),
        settings: settings(service.endpoint),
      })),
    );
    const overrides = providers.map(({ source, folder }) => `"${source}" = "${folder}"\n`);
    const required = providers.map(({ name, source }) => [name, { source }]);
    writeFiles(this.#folder, {
      tofurc: `provider_installation {\ndev_overrides {\n${overrides.join("")}}\n}\n`,
      "providers.tf.json": JSON.stringify({
        terraform: { required_providers: Object.fromEntries(required) },
        provider: Object.fromEntries(providers.map(({ name, settings }) => [name, settings])),
      }),
    });
  }

  /** Takes the step that each of these is at, with one `tofu apply`, which also refreshes. */
  async apply(lives: readonly Life[]): Promise<void> {
    const configuration = { resource: [], moved: [], import: [] } as Record<string, object[]>;
    const flags = ["-json", "-auto-approve", "-parallelism=32"];
    for (const life of lives) {
      const { declared, step, drift, owner } = life;
      const [account, id] = [this.service.account(owner), this.#ids.get(owner)!];
      if (drift === "vanished") account.things.delete(id);
      else if (drift) account.change(id, drift);
      if (!life.isInProgram) continue;
      const to = addressOf(declared);
      configuration.resource!.push(blockOf(life));
      if (step.does === "rename" || step.does === "retype")
        configuration.moved!.push({
          from: addressOf({ ...declared, ...declared.aliases.at(-1) }),
          to,
        });
      if (step.does.startsWith("import"))
        configuration.import!.push({
          to,
          id: account.make(declared.fields).id,
          provider: providerOf(declared),
        });
      const isForced = life.isSettled ? life.expected().isForced : step.does.startsWith("force");
      if (isForced) flags.push(`-replace=${to}`);
    }
    writeFiles(this.#folder, { "main.tf.json": JSON.stringify(configuration) });
    const { status, stdout, stderr } = await attempt(toolchain.tofu, ["apply", ...flags], {
      cwd: this.#folder,
      env: {
        TF_CLI_CONFIG_FILE: join(this.#folder, "tofurc"),
        TF_LOG_SDK: "off",
        TF_LOG_SDK_FRAMEWORK: "off",
        TF_LOG_SDK_PROTO: "off",
        TF_LOG_SDK_HELPER_SCHEMA: "off",
        GOGC: "400",
      },
    });
    const lines = stdout.split("\n");
    const errors = lines.filter((line) => line.includes('"@level":"error"'));
    assert.equal(status, 0, `OpenTofu failed:\n${errors.slice(0, 5).join("\n")}${stderr}`);
    this.#actions.clear();
    for (const line of lines.filter((line) => line.includes('"type":"planned_change"'))) {
      const { resource, action } = JSON.parse(line).change;
      this.#actions.set(resource.resource_name.split("-")[0], action === "move" ? "none" : action);
    }
    for (const { owner } of lives)
      this.#ids.set(owner, [...this.service.account(owner).things.keys()][0]!);
  }

  /** Asserts that OpenTofu took this action too, and made the same object. */
  compare({ owner, known, step }: Life, action: Action): void {
    const theirs = this.service.account(owner).things.get(this.#ids.get(owner)!);
    // `pulumi import` has done, before `up`, what OpenTofu does in the apply.
    const ours = step.does === "import command" && action === "none" ? "import" : action;
    assert.equal(ours, this.#actions.get(owner) ?? "none", "OpenTofu took another action");
    const [actual, expected] = [known, theirs].map((thing) => thing && normalised(thing));
    assert.deepEqual(actual, expected, "OpenTofu made another object");
  }

  /** Makes its object the same as ours. */
  follow({ owner, known }: Life): void {
    if (known) this.service.account(owner).change(this.#ids.get(owner)!, known);
  }
}

function blockOf({ declared, subject, ignored }: Life): object {
  const { policy } = declared.fields;
  const fields = { ...declared.fields, policy: policy && normalised({ policy }).policy };
  const body = {
    ...subject.inputs({ ...declared, fields }),
    provider: providerOf(declared),
    // No path can enter a set, but where only notes change it comes to the same.
    lifecycle: { ignore_changes: ignored ? [ignored] : [] },
  };
  return { [`${subject.name}_${declared.kind}`]: { [declared.name]: body } };
}
