import { nameAccessors } from "../plan/fields.ts";
import { Need, type Variants } from "../plan/variants.ts";
import type { Field } from "./fields.ts";
import type { GoFile } from "./go-file.ts";
import { appliedType, canBeNil, hasOutputType, outputType } from "./spell.ts";
import { reflectType } from "./syntax.ts";

// The parts that objects, enums and resources have in common. `name` is the stem of one variant,
// such as `RuleArray`, and `element` the plain type that it stands for, such as `[]Rule`.

export function writeElementType(file: GoFile, receiver: string, element: string): void {
  file.need("reflect");
  file.write(`func (${receiver}) ElementType() reflect.Type {
\treturn ${reflectType(element)}
}

`);
}

/** `To<name>Output` and its twin with a context, which returns `expression`. */
export function writeConversion(
  file: GoFile,
  [variable, receiver]: readonly [string, string],
  name: string,
  expression: string,
  qualifier = "",
): void {
  file.need("context", "pulumi");
  file.write(`func (${variable} ${receiver}) To${name}Output() ${qualifier}${name}Output {
\treturn ${variable}.To${name}OutputWithContext(context.Background())
}

func (${variable} ${receiver}) To${name}OutputWithContext(ctx context.Context) ${qualifier}${name}Output {
\treturn ${expression}
}

`);
}

/** Declares and registers `<name>Input`. `example` is the value that it is registered with. */
export function writeInputInterface(file: GoFile, name: string, example: string): void {
  file.need("context", "pulumi");
  file.write(`// ${name}Input takes a ${name}Output, or a value such as ${example}.
type ${name}Input interface {
\tpulumi.Input

\tTo${name}Output() ${name}Output
\tTo${name}OutputWithContext(context.Context) ${name}Output
}

`);
  file.registerInput(`${name}Input`, example);
}

/** Makes `receiver` satisfy `<name>Input`. */
export function writeInputMethods(
  file: GoFile,
  receiver: string,
  name: string,
  element: string,
): void {
  writeElementType(file, receiver, element);
  writeConversion(
    file,
    ["i", receiver],
    name,
    `pulumi.ToOutputWithContext(ctx, i).(${name}Output)`,
  );
}

export function writeOutputType(file: GoFile, name: string, element: string, doc = ""): void {
  file.write(`${doc}type ${name}Output struct{ *pulumi.OutputState }\n\n`);
  writeElementType(file, `${name}Output`, element);
  writeConversion(file, ["o", `${name}Output`], name, "o");
  file.onInit(`pulumi.RegisterOutputType(${name}Output{})`);
}

/** Lets an input of `name` stand where its pointer is due. */
export function writePointerConversion(file: GoFile, receiver: string, name: string): void {
  const expression = `i.To${name}OutputWithContext(ctx).To${name}PtrOutputWithContext(ctx)`;
  writeConversion(file, ["i", receiver], `${name}Ptr`, expression);
}

/** `<name>PtrOutput`, and the ways to and from `<name>Output`. */
export function writePointerOutput(file: GoFile, name: string): void {
  const toPointer = `o.ApplyTWithContext(ctx, func(v ${name}) *${name} {
\t\treturn &v
\t}).(${name}PtrOutput)`;
  writeConversion(file, ["o", `${name}Output`], `${name}Ptr`, toPointer);
  writeOutputType(file, `${name}Ptr`, `*${name}`);
  file.write(`// Elem gives the zero value for nil.
func (o ${name}PtrOutput) Elem() ${name}Output {
\treturn o.ApplyT(func(v *${name}) (result ${name}) {
\t\tif v != nil {
\t\t\tresult = *v
\t\t}
\t\treturn result
\t}).(${name}Output)
}

`);
}

/** A method that applies `body` to the value `v` of an Output. */
export function accessor(
  signature: { receiver: string; name: string; from: string; to: string; output: string },
  body: string,
): string {
  const { receiver, name, from, to, output } = signature;
  return `func (o ${receiver}) ${name}() ${output} {
\treturn o.ApplyT(func(v ${from}) ${to} {
\t\t${body}
\t}).(${output})
}

`;
}

/** The methods that read each field of the struct `name` from its Output, or from its pointer's. */
export function writeAccessors(
  file: GoFile,
  name: string,
  fields: readonly Field[],
  methods: readonly string[],
  ofPointer = false,
): void {
  const names = nameAccessors(fields, methods, ofPointer);
  const receiver = ofPointer ? `${name}PtrOutput` : `${name}Output`;
  const from = ofPointer ? `*${name}` : name;
  const guard = ofPointer ? "if v == nil {\n\t\t\treturn nil\n\t\t}\n\t\t" : "";
  fields.forEach((field, index) => {
    const { type } = field;
    const optional = ofPointer || field.optional;
    const address = optional && !field.optional && !canBeNil(type) && hasOutputType(type, true);
    const to = appliedType(file, type, optional);
    const output = outputType(file, type, optional);
    const body = `${guard}return ${address ? "&" : ""}v.${field.name}`;
    file.write(
      field.doc + accessor({ receiver, name: names[index] as string, from, to, output }, body),
    );
  });
}

/**
 * The arrays and maps of one type, at any depth. `member` is what the innermost of them holds in
 * its input shape.
 */
export function writeCollections(
  file: GoFile,
  { name, element, member }: { name: string; element: string; member: string },
  variants: Variants,
): void {
  for (const suffix of [...variants.keys()].sort()) {
    const wrappers = suffix.match(/Array|Map/g);
    const need = variants.get(suffix) as Need;
    if (!wrappers || need === Need.plain) continue;
    const wrap = (inner: string, wrapper?: string): string =>
      (wrapper === "Array" ? "[]" : "map[string]") + inner;
    const outer = wrappers.pop();
    const [inner, innerElement] = [name + wrappers.join(""), wrappers.reduce(wrap, element)];
    const [whole, wholeElement] = [name + suffix, wrap(innerElement, outer)];

    if (need === Need.input) {
      writeInputInterface(file, whole, `${whole}{}`);
      file.write(`type ${whole} ${wrap(inner === name ? member : `${inner}Input`, outer)}\n\n`);
      writeInputMethods(file, whole, whole, wholeElement);
    }
    writeOutputType(file, whole, wholeElement);
    const [signature, read] =
      outer === "Array"
        ? [
            "Index(i pulumi.IntInput)",
            `if items, i := v[0].(${wholeElement}), v[1].(int); i >= 0 && i < len(items) {
\t\t\tresult = items[i]
\t\t}
\t\treturn result`,
          ]
        : ["MapIndex(i pulumi.StringInput)", `return v[0].(${wholeElement})[v[1].(string)]`];
    file.write(`func (o ${whole}Output) ${signature} ${inner}Output {
\treturn pulumi.All(o, i).ApplyT(func(v []interface{}) (result ${innerElement}) {
\t\t${read}
\t}).(${inner}Output)
}

`);
  }
}
