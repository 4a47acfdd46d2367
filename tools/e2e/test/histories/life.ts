// One history in progress: its program, and a model of what the next `up` should do.
import { isDeepStrictEqual } from "node:util";
import type { History, Options, Setting, Step, Trouble } from "./history.ts";
import type { Declaration } from "./program.ts";
import { type Account, type Fields, normalised, type Thing } from "./service.ts";
import type { Subject } from "./subjects.ts";

export type Action = "none" | "create" | "import" | "update" | "replace" | "delete";

export interface Expected {
  readonly action: Action;
  /** The object afterwards. */
  readonly fields?: Fields;
  /** An option or a flag asks for the replacement, and the provider does not. */
  readonly isForced?: boolean;
}

const REPLACING = ["path", "zone", "key"];

/** The fields that differ. A rule's `uid` is the service's business. */
export function differences(a: Fields, b: Fields): (keyof Fields)[] {
  const [first, second] = [a, b].map((fields) => ({
    ...normalised(fields),
    rules: normalised(fields).rules.map(({ port, note }) => [port, note]),
  }));
  const names = Object.keys(first!) as (keyof Fields)[];
  return names.filter((name) => !isDeepStrictEqual(first![name], second![name]));
}

export class Life {
  readonly owner: string;
  readonly options: Options;
  /** The field that `ignoreChanges` names, or a part of. */
  readonly ignored: keyof Fields | undefined;
  declared: Declaration;
  step: Step | History["start"];
  /** The object as the stack should know it, which is as of the last `up` or refresh. */
  known: Thing | undefined;
  /** False from a failure until an `up` succeeds. Meanwhile only the end of the work is predicted. */
  isSettled = true;
  /** The object was changed or deleted without the stack's hearing of it. */
  needsRefresh = false;
  /** Objects that the stack is not to manage: not yet imported, twins, or retained. */
  readonly outsiders = new Set<string>();
  /** The id that is still to be imported. */
  adopting: string | undefined;
  /** What the step did to the object behind the stack's back. */
  drift: Partial<Fields> | "vanished" | undefined;
  /** The resource's entries in the state. */
  state: any[] = [];
  isInProgram = true;

  constructor(
    readonly subject: Subject,
    readonly history: History,
    readonly account: Account,
  ) {
    const { kind, start } = history;
    const owner = account.owner;
    const options = Object.assign({}, ...history.options);
    // `pulumi import` runs before the program has made the parent.
    if (start.does === "import command" && options.relation === "parent") delete options.relation;
    if (subject.refusesToOverwrite && kind === "slot") delete options.retainOnDelete;
    [this.owner, this.options, this.step] = [owner, options, start];
    this.ignored = options.ignoreChanges?.split("[")[0];
    this.declared = {
      ...{ subject, owner, kind, options, version: 1, name: `${owner}-0`, aliases: [] },
      inSeconds: options.inSeconds === true,
      fields: { zone: "a", minutes: 5, path: kind === "item" ? undefined : `${owner}-a` },
    };
    this.#edit(start.settings);
    if (start.does === "create" || kind === "file") {
      this.step = { ...start, does: "create" };
      return;
    }
    // No provider can read a key, so a program that gave one would rightly plan a change.
    this.#declare({ isAdopted: true, fields: { ...this.declared.fields, key: undefined } });
    const twin = account.make({ path: kind === "item" ? undefined : `${owner}-twin` });
    this.adopting = account.make({ ...this.declared.fields, twin: twin.id }).id;
    this.outsiders.add(twin.id).add(this.adopting);
  }

  get trouble(): Trouble | undefined {
    return this.step.trouble;
  }

  /** Changes the program, or the object, as the step says. One that cannot apply does nothing. */
  take(step: Step = { does: "nothing" }): void {
    const does = this.#allows(step) ? step.does : "nothing";
    this.step = does === "nothing" ? { does, trouble: step.trouble } : step;
    this.drift = undefined;
    this.isInProgram = does !== "remove";
    const { name, kind, aliases } = this.declared;
    this.#declare({ get: undefined });
    if (does === "upgrade") this.#declare({ version: 2 });
    if (does === "rename" || does === "retype") {
      this.#declare({ aliases: [...aliases, { name, kind }] });
      const next = `${this.owner}-${aliases.length + 1}`;
      this.#declare(does === "rename" ? { name: next } : { kind: "crate" });
    }
    if (does === "get" || does === "get with state")
      this.#declare({ get: { id: this.known!.id, withState: does !== "get" } });
    if (does === "vanish" || does === "drift") {
      const { id } = this.known!;
      this.drift = does === "vanish" ? "vanished" : this.#driftOf(step.settings!, this.known!);
      if (this.drift === "vanished") this.account.things.delete(id);
      this.known = this.drift === "vanished" ? undefined : this.account.change(id, this.drift);
      this.needsRefresh = true;
    } else if (this.step.settings) this.#edit(this.#noticeable(this.step.settings));
  }

  /** What `up` should do with a settled resource. */
  expected(): Expected {
    const { known, ignored, options } = this;
    const written = normalised(this.declared.fields);
    if (!this.isInProgram) return { action: known ? "delete" : "none" };
    if (this.adopting) return { action: "import", fields: written };
    if (!known) return { action: "create", fields: written };
    const kept = ignored ? { ...written, [ignored]: known[ignored] } : written;
    const changed = differences(known, kept);
    if (changed.some((name) => REPLACING.includes(name)))
      return { action: "replace", fields: written };
    const isForced =
      this.step.does === "force replacement" ||
      changed.some((name) => ["*", name].includes(options.replaceOnChanges!));
    if (isForced) return { action: "replace", fields: written, isForced };
    return { action: changed.length > 0 ? "update" : "none", fields: kept };
  }

  /** The resource as the program has it, if it does. */
  declarations(): Declaration[] {
    if (!this.isInProgram) return [];
    // The engine ends the whole run at a protected replacement, so the program lifts the protection.
    const mayReplace = !this.isSettled || this.expected().action === "replace";
    const options = { ...this.options, protect: this.options.protect && !mayReplace };
    if (this.step.does === "force replacement" && this.#unguarded(this.declared.version).length > 0)
      options.deleteBeforeReplace = true;
    return [{ ...this.declared, options, importId: this.adopting }];
  }

  /** Puts what `pulumi import` found into the program, as its generated code would. */
  useImported(inputs: Record<string, unknown>): void {
    const entries = Object.entries(inputs).filter(([name]) => !name.startsWith("__"));
    this.#declare({ importedInputs: Object.fromEntries(entries) });
  }

  #allows({ does }: Step): boolean {
    const { kind, version } = this.declared;
    if (this.adopting) return false;
    if (this.#unguarded(does === "upgrade" ? 2 : version).some((one) => one.delete)) return false;
    if (does === "upgrade") return version === 1;
    if (does === "retype") return kind === "item";
    if (does.startsWith("get") && kind === "file") return false;
    const needsObject = does.startsWith("get") || does === "drift" || does === "vanish";
    return !needsObject || (this.isSettled && this.known !== undefined);
  }

  /**
   * The entries that another version of the plugin would delete, unaware that a replacement may be
   * the same object. The manual lists this limit under "Replacement", and the program heeds it: it
   * deletes first for `--replace`, and changes nothing until a pending delete is done. It must do the
   * same for any entry where a create refuses to overwrite.
   */
  #unguarded(version: number): any[] {
    if (this.history.kind === "item") return [];
    if (this.subject.refusesToOverwrite) return this.state;
    return this.state.filter(({ provider }) => !provider.includes(`::default_${version}_`));
  }

  /** As the manual says, removing an input is no change until an `up` has followed the import. */
  #noticeable(settings: readonly Setting[]): readonly Setting[] {
    const isJustImported = this.state.some(({ inputs }) => inputs?.__corbel?.imported);
    const mayRemove = (setting: Setting) =>
      "rules" in setting || Object.values(setting)[0] === null;
    return settings.filter((setting) => !(isJustImported && mayRemove(setting)));
  }

  #edit(settings: readonly Setting[]): void {
    const { fields } = this.declared;
    const isStart = this.step === this.history.start;
    const edited = this.#fieldsOf(settings, isStart ? undefined : (fields.rules ?? []));
    this.#declare({ fields: { ...fields, ...edited }, importedInputs: undefined });
  }

  #driftOf(settings: readonly Setting[], known: Thing): Partial<Fields> {
    const fields = this.#fieldsOf(settings, known.rules);
    if (!this.subject.leavesUnsetAlone) return fields;
    const hasNote = (port: number) => known.rules.some((rule) => rule.port === port && rule.note);
    const rules = fields.rules?.map(({ port, note }) => ({
      port,
      note: hasNote(port) ? note : "",
    }));
    const set = differences(known, normalised({}));
    const entries = Object.entries({ ...fields, ...(rules && { rules }) });
    return Object.fromEntries(entries.filter(([name]) => ["enabled", ...set].includes(name)));
  }

  #fieldsOf(settings: readonly Setting[], rules: Fields["rules"] | undefined): Partial<Fields> {
    const fields = Object.assign({}, ...settings);
    for (const name in fields) fields[name] ??= undefined;
    if (fields.key) fields.key = `${this.owner}-key-${fields.key}`;
    if (fields.path) fields.path = `${this.owner}-${fields.path}`;
    if (this.history.kind === "item") delete fields.path;
    // Which note is whose has no answer once members come and go, so here only notes change.
    if ("rules" in fields && rules && this.options.ignoreChanges === "rules[*].note") {
      const noted = rules.map((rule, index) => ({ ...rule, note: fields.rules?.[index]?.note }));
      fields.rules = noted.length > 0 ? noted : undefined;
    }
    return fields;
  }

  #declare(changes: Partial<Declaration>): void {
    this.declared = { ...this.declared, ...changes };
  }
}
