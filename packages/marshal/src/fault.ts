import { type Diagnostic, DiagnosticError } from "@corbel/diagnostics";
import { catalogue } from "./catalogue.ts";

type Step = string | number;

/**
 * Bad data on its way up to the caller. It gathers its path as it is thrown through each
 * container, so that the codecs keep no path while all is well.
 */
export class Fault {
  /** Innermost first. A step is absent where an envelope adds a level that paths do not show. */
  readonly trail: { step: Step | undefined; container: object | undefined }[] = [];
  /** How much of the trail lies inside a secret, whose keys are secret too. */
  hidden = 0;

  constructor(readonly diagnostic: Diagnostic) {}
}

export function malformed(problem: string): Fault {
  return new Fault(catalogue("malformed", [], { problem }));
}

export function tooDeep(): Fault {
  return new Fault(catalogue("too-deep", []));
}

export function unsupported(value: unknown): Fault {
  return new Fault(catalogue("unsupported-value", [], { type: typeName(value) }));
}

function typeName(value: unknown): string {
  if (typeof value === "function" && value.name) return `function (${value.name})`;
  return (typeof value === "object" && value?.constructor?.name) || typeof value;
}

/** Notes that an error came from one member of a container, and returns it to be thrown on. */
export function inMember(error: unknown, step: Step, container?: object): unknown {
  if (error instanceof Fault) error.trail.push({ step, container });
  return error;
}

/** Notes that an error came from the `value` of an envelope, which has no step in a path. */
export function inEnvelope(error: unknown): unknown {
  const last = error instanceof Fault ? error.trail.at(-1) : undefined;
  if (last?.step === "value") last.step = undefined;
  return error;
}

/** Ends an error's path here. */
export function inSecret(error: unknown): unknown {
  if (error instanceof Fault) error.hidden = error.trail.length;
  return error;
}

/** The error for the caller. One that is not about the data passes through. */
export function reported(error: unknown): unknown {
  if (!(error instanceof Fault)) return error;
  const trail = error.trail.toReversed();
  let { diagnostic } = error;
  let length = trail.length;
  if (diagnostic.code === "marshal/too-deep") {
    // Looking for cycles only now spares every good value the cost.
    const containers = trail.map(({ container }) => container);
    const repeat = containers.findIndex((one, index) => one && containers.indexOf(one) < index);
    if (repeat >= 0) diagnostic = catalogue("cycle", []);
    length = repeat >= 0 ? repeat : 1;
  }
  const visible = trail.slice(0, Math.min(length, trail.length - error.hidden));
  return new DiagnosticError({ ...diagnostic, path: visible.flatMap(({ step }) => step ?? []) });
}
