export { fromPulumi, propertiesFromPulumi } from "./pulumi/from-pulumi.ts";
export { toOutput, toPulumi } from "./pulumi/to-pulumi.ts";
