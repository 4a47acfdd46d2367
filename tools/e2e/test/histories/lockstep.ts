// A run of the CLI costs about a second, so histories run side by side, as independent resources of
// one stack. Each round takes one step of every history, with at most one run of each command.
import { AssertionError } from "node:assert";
import { writeFiles } from "../../src/index.ts";
import { kill } from "../terraform/processes.ts";
import { type Engine, type Finished, type Outcome, openStack, patternOf } from "./engine.ts";
import type { Case, Trouble } from "./history.ts";
import * as laws from "./laws.ts";
import { Life } from "./life.ts";
import { Oracle } from "./oracle.ts";
import { type Fault, startService } from "./service.ts";
import { pulumiId } from "./subjects.ts";

export interface Failure extends Case {
  /** How many of the steps after the start had been taken. */
  readonly steps: number;
  readonly command: string;
  readonly error: AssertionError;
  readonly outcome?: Outcome;
}

export interface Report {
  readonly failures: Failure[];
  /** How often each step was taken, each fault struck and each action was seen. */
  readonly counts: Record<string, number>;
}

/** `home` is from `installPlugins`. A history stops at its first failure, and the others go on. */
export async function runHistories(home: string, cases: readonly Case[]): Promise<Report> {
  const subjects = [...new Set(cases.map(({ subject }) => subject))];
  const [ours, theirs] = [await startService(), await startService()];
  const lives = cases.map(
    ({ subject, history }, index) => new Life(subject, history, ours.account(`h${index}`)),
  );
  const bridged = subjects.filter(({ terraformBinary }) => terraformBinary);
  const engine = await openStack(home, subjects, ours.endpoint);
  const batch = new Batch(engine, new Oracle(bridged, theirs), lives);
  try {
    await batch.run();
  } catch (error) {
    if (!(error instanceof CutShort && batch.report.failures.length > 0)) throw error;
    console.error(error.message);
  } finally {
    for (const service of [ours, theirs]) service.close();
  }
  return batch.report;
}

/** The engine gave up on the whole run, as it does at a failed Check or Diff. */
class CutShort extends Error {}

const UNATTENDED = ["--yes", "--skip-preview", "--parallel", "1024"];
const UP = ["up", ...UNATTENDED, "--continue-on-error"];

const flagFor = (flag: string, lives: readonly Life[]): string[] =>
  lives.flatMap(({ owner }) => [flag, patternOf(owner)]);

const isInterrupt = (trouble?: Trouble): boolean => trouble?.how.startsWith("interrupt") === true;
const faultOf = (trouble?: Trouble) => (isInterrupt(trouble) ? undefined : (trouble as Fault));

class Batch {
  readonly report: Report = { failures: [], counts: {} };
  #round = 0;

  constructor(
    private readonly engine: Engine,
    private readonly oracle: Oracle,
    private lives: readonly Life[],
  ) {}

  async run(): Promise<void> {
    const rounds = Math.max(...this.lives.map(({ history }) => history.steps.length));
    await this.#import();
    await this.#deploy();
    while (this.#round < rounds && this.lives.length > 0) {
      for (const life of this.lives) life.take(life.history.steps[this.#round]);
      this.#round++;
      await this.#refresh();
      await this.#deploy();
    }
    await this.#destroy();
  }

  async #import(): Promise<void> {
    const lives = this.lives.filter(({ step }) => step.does === "import command");
    if (lives.length === 0) return;
    const resources = lives.map(({ subject, owner, declared: { kind, name }, adopting }) => {
      const id = pulumiId(subject, owner, adopting!);
      return { type: subject.token(kind), name, id, version: "1.0.0" };
    });
    writeFiles(this.engine.folder, { "import.json": JSON.stringify({ resources }) });
    const flags = ["--file", "import.json", "--generate-code=false", "--protect=false"];
    const finished = await this.engine.perform(["import", ...UNATTENDED, ...flags]);
    this.#check("import", lives, finished, laws.checkImportCommand, finished.status !== 0);
  }

  async #refresh(): Promise<void> {
    const lives = this.lives.filter((life) => life.needsRefresh || life.step.does === "refresh");
    if (lives.length === 0) return;
    for (const { account, needsRefresh, trouble } of lives)
      account.watch(!needsRefresh && trouble?.on === "read" ? faultOf(trouble) : undefined);
    const flags = [...UNATTENDED, ...flagFor("--target", lives)];
    const finished = await this.engine.perform(["refresh", ...flags]);
    this.#check("refresh", lives, finished, laws.checkRefresh);
  }

  async #deploy(): Promise<void> {
    for (const { step } of this.lives) this.#count(`step: ${step.does}`);
    const bridged = this.lives.filter(({ subject }) => subject.terraformBinary);
    const applying = bridged.length > 0 ? this.oracle.apply(bridged) : undefined;
    applying?.catch(() => {});
    const forced = this.lives.filter(({ step }) => step.does === "force replacement");
    const cut = [
      ...(await this.#interrupt("interrupt CLI")),
      ...(await this.#interrupt("interrupt plugin")),
    ];

    for (const { account, trouble, subject, isSettled } of this.lives) {
      // After a failed update the bridge reads in Diff, where any error ends the whole run.
      const endsRun = trouble?.on === "read" && subject.terraformBinary && !isSettled;
      account.watch(endsRun ? undefined : faultOf(trouble));
    }
    const uncut = forced.filter((life) => !cut.includes(life));
    const up = await this.#perform([...UP, ...flagFor("--replace", uncut)]);
    await applying;
    this.#check(
      "up",
      this.lives,
      up.finished,
      (life, outcome) => this.#checkUp(life, outcome),
      up.isCutShort,
    );

    for (const { account } of this.lives) account.watch();
    const preview = await this.#perform(["preview", "--ignore-protect", "--parallel", "1024"]);
    this.#check("preview", this.lives, preview.finished, laws.checkPreview, preview.isCutShort);
  }

  #checkUp(life: Life, outcome: Outcome): void {
    const wasSettled = life.isSettled;
    laws.checkUp(life, outcome);
    if (!life.isSettled) return;
    const action = laws.visibleAction(life, outcome);
    this.#count(`action: ${wasSettled ? action : "recovery"}`);
    if (action !== laws.actionOf(outcome)) this.#count("action: rewrite of the record");
    if (!life.subject.terraformBinary) return;
    if (wasSettled) {
      this.oracle.compare(life, action);
      this.#count("compared with OpenTofu");
    } else this.oracle.follow(life);
  }

  /** An `up` of the histories that have this trouble, which is cut off once each hangs or is done. */
  async #interrupt(how: Trouble["how"]): Promise<Life[]> {
    const lives = this.lives.filter((life) => {
      const writes = !life.isSettled || /create|update|replace/.test(life.expected().action);
      const isDue = life.trouble?.how === how && life.trouble.on !== "read";
      return isDue && writes && life.isInProgram && !life.adopting;
    });
    if (lives.length === 0) return [];
    const plugins = new Set<number>();
    const rest = new Map<string, (pid?: number) => void>();
    const resting = lives.map(({ owner, account, trouble }) => {
      account.watch({ ...trouble!, how: "hang", lasting: false });
      return new Promise<void>((resolve) => {
        account.onHang = (pid) => resolve(void plugins.add(pid));
        rest.set(owner, () => resolve());
      });
    });
    const interrupt = Promise.all(resting).then(() => {
      if (how === "interrupt CLI") return;
      for (const pid of plugins) kill(pid, this.#round % 2 === 0 ? "SIGTERM" : "SIGINT");
      return new Promise(() => {});
    });
    // A retry would find the plugin gone, and at that error the engine drops a half-made resource.
    const hook = how === "interrupt plugin" ? { onError: false } : {};
    const declarations = lives
      .flatMap((life) => life.declarations())
      .map((declared) => ({ ...declared, options: { ...declared.options, ...hook } }));
    const program = { declarations, onDone: (owner: string) => rest.get(owner)!() };
    const forced = lives.filter(({ step }) => step.does === "force replacement");
    const flags = [...flagFor("--target", lives), ...flagFor("--replace", forced)];
    const finished = await this.engine.perform([...UP, "--target", "**::group", ...flags], {
      program,
      interrupt,
    });
    this.#check(how, lives, finished, laws.checkInterrupted);
    return lives;
  }

  async #destroy(): Promise<void> {
    const flags = ["destroy", ...UNATTENDED, "--continue-on-error"];
    for (const life of this.lives) life.take({ does: "nothing", trouble: life.history.end });
    for (const { account, trouble } of this.lives) account.watch(faultOf(trouble));
    this.#check("destroy", this.lives, await this.engine.perform(flags), laws.checkDestroy);
    for (const { account } of this.lives) account.watch();
    const finished = await this.engine.perform([...flags, "--ignore-protect"]);
    this.#check("second destroy", this.lives, finished, laws.checkDestroy);
  }

  async #perform(args: string[]): Promise<{ finished: Finished; isCutShort: boolean }> {
    const declarations = this.lives.flatMap((life) => life.declarations());
    const finished = await this.engine.perform(args, { program: { declarations } });
    const isSkipped = ({ steps, errors }: Outcome) => steps.length + errors.length === 0;
    const isCutShort =
      finished.strayErrors.length > 0 ||
      declarations.some(({ owner }) => isSkipped(finished.of(owner)));
    return { finished, isCutShort };
  }

  #check(
    command: string,
    lives: readonly Life[],
    finished: Finished,
    check: (life: Life, outcome: Outcome) => void,
    isCutShort = false,
  ): void {
    for (const life of lives) {
      const { subject, history, account, trouble } = life;
      const outcome = finished.of(life.owner);
      // Only a resource with an error of its own can be why the run ended early.
      if (isCutShort && (outcome.errors.length === 0 || account.struck)) continue;
      if (account.struck) this.#count(`fault: ${trouble?.how}, ${trouble?.when}`);
      if (laws.wasRetried(outcome)) this.#count("retried");
      try {
        check(life, outcome);
      } catch (error) {
        if (!(error instanceof AssertionError)) throw error;
        this.report.failures.push({
          subject,
          history,
          steps: this.#round,
          command,
          error,
          outcome,
        });
        this.lives = this.lives.filter((other) => other !== life);
        this.engine.forget(life.owner);
      }
    }
    if (isCutShort)
      throw new CutShort(
        `pulumi ${command} ended early:\n${finished.strayErrors.join("") || finished.output}`,
      );
  }

  #count(what: string): void {
    this.report.counts[what] = (this.report.counts[what] ?? 0) + 1;
  }
}
