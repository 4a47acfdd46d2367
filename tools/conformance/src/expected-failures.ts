import type { ExpectedFailure } from "./judge.ts";
import type { Runtime } from "./language-host.ts";

const ELIDED_SECRET: ExpectedFailure = {
  cause: "A secret output that a provider leaves out of a preview is unknown, but not secret.",
  prints: /expected stack output topLevelElided to be secret/,
  tests: ["l2-resource-schema-secret"],
};

const PER_VALUE_DEPENDENCIES: ExpectedFailure = {
  cause: "The core SDK does not give each value in a result its own dependencies.",
  prints: /per_value_deps\.go:\d+:.*elements differ/s,
  tests: ["l2-call-per-value-deps", "l2-invoke-per-value-deps"],
};

const RAW_BYTES: ExpectedFailure = {
  cause: "The core SDK cannot receive a string that is not UTF-8, so the engine refuses it.",
  prints: /run bailed.*bytesource:index:Resource source create/s,
  tests: ["l2-raw-string-bytes"],
};

/** Faults in the programs that Pulumi writes for the tests, which no SDK could make good. */
const GO_PROGRAMS: readonly ExpectedFailure[] = [
  {
    cause: "Pulumi's program generator has no `entries` function for Go.",
    prints: /cannot convert "\w+: call entries"/,
    tests: ["l2-builtin-object"],
  },
  {
    cause: "Pulumi's program generator returns an Output where a string is due.",
    prints: /pulumi\.StringOutput\) as string value in return statement/,
    tests: ["l2-component-component-resource-ref", "l2-component-program-resource-ref"],
  },
  {
    cause: "Pulumi's program generator does not convert a value to its argument's type.",
    prints: /\.go:\S+ cannot use .* as \S*pulumi\.\w+Input value in struct literal/,
    tests: [
      "l2-resource-config-objects",
      "l2-resource-primitive-conversions",
      "l3-component-config-objects",
      "l3-component-config-primitives",
      "l3-component-nested",
      "l3-component-provider",
      "l3-map-keys",
      "l3-resource-keyword-overlap",
      "l3-rewrite-conversions",
    ],
  },
  {
    cause: "Pulumi's program generator uses a variable that it has not declared.",
    prints: /main\.go:\S+ undefined: (paText|component|defaultFromInvoke|details|err)$/m,
    tests: [
      "l2-call-per-value-deps",
      "l2-component-property-deps",
      "l2-config-default-from-invoke",
      "l3-for-resource",
      "l3-range-list-ref",
      "l3-range-map-ref",
    ],
  },
  {
    cause: "Pulumi's program generator declares a variable that it does not use.",
    prints: /main\.go:\S+ declared and not used/,
    tests: ["l2-recover-invoke", "l3-component-primitive-conversions"],
  },
  {
    cause: "Pulumi's program generator writes an expression that is not Go.",
    prints:
      /main\.go:\S+ (missing type in composite literal|pulumi\.Any .* not a type|syntax error)/,
    tests: ["l2-plain", "l2-resource-any", "l3-deferred-outputs"],
  },
  {
    cause: "Pulumi's program generator counts a loop up to a boolean.",
    prints: /index < createBool \(mismatched types int and bool\)/,
    tests: ["l3-range", "l3-range-bool-ref"],
  },
  {
    cause: "Pulumi's program generator loops over an Output.",
    prints: /cannot range over \S+ \(.*Output\)|pulumi\.IntOutput\) to type int/,
    tests: ["l3-range-invoke-output-traversal", "l3-range-resource-output-traversal"],
  },
  {
    cause: "The component that Pulumi's program generator writes registers no inputs.",
    prints: /l3_component_simple\.go:\d+:.*actual +: property\.Map\{\}/s,
    tests: ["l3-component-simple"],
  },
];

/** Tests that fail in the same way with the official generator. None may fail for Corbel alone. */
export const EXPECTED_FAILURES: Readonly<Record<Runtime, readonly ExpectedFailure[]>> = {
  nodejs: [
    ELIDED_SECRET,
    PER_VALUE_DEPENDENCIES,
    RAW_BYTES,
    {
      cause: "Pulumi's program generator uses a variable that it has not declared.",
      prints: /Cannot find name '_arg0_'/,
      tests: ["l3-deferred-outputs"],
    },
    {
      cause: "Pulumi's program generator treats a value inside `apply` as an Output.",
      prints: /Property 'apply' does not exist on type 'number'/,
      tests: ["l3-range-invoke-output-traversal"],
    },
  ],
  python: [ELIDED_SECRET, PER_VALUE_DEPENDENCIES, RAW_BYTES],
  go: [
    ELIDED_SECRET,
    { ...PER_VALUE_DEPENDENCIES, tests: ["l2-invoke-per-value-deps"] },
    ...GO_PROGRAMS,
  ],
};

/** These are not run, since their programs never end. Pulumi's own host lists them as failing too. */
export const NEVER_ENDS: Readonly<Partial<Record<Runtime, readonly string[]>>> = {
  python: ["l3-deferred-outputs"],
};
