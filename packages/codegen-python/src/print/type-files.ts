import type { GeneratedFile } from "@corbel/codegen";
import type { Layout } from "../plan/layout.ts";
import type { EnumLayout, ObjectLayout } from "../plan/module-layout.ts";
import { hasDicts } from "../plan/shapes.ts";
import { annotation, OUTPUT } from "./annotations.ts";
import { argsClass, dictClass, outputClass } from "./classes.ts";
import { describe } from "./docs.ts";
import { PythonFile } from "./python-file.ts";
import { docstring, literal, quote } from "./syntax.ts";
import { withNestedPresets } from "./values.ts";

/** `_inputs.py` or `outputs.py`. */
export function objectsFile(
  layout: Layout,
  path: string,
  objects: readonly ObjectLayout[],
): GeneratedFile {
  const file = new PythonFile(layout, path);
  const withDict = ({ shape }: ObjectLayout): boolean => shape !== "output" && hasDicts(layout.pkg);
  const names = objects.flatMap((object) =>
    withDict(object) ? [object.name, `${object.name}Dict`] : object.name,
  );
  for (const name of names) file.scope.add(name);
  for (const { fields } of objects) file.declare(fields);
  for (const object of objects) {
    if (withDict(object)) file.write(dictClass(file, object));
    file.write(
      object.shape === "output"
        ? outputClass(file, object)
        : argsClass(file, object, describe(file, object.type), withNestedPresets),
    );
  }
  return file.finish(names);
}

export function enumsFile(
  layout: Layout,
  path: string,
  enums: readonly EnumLayout[],
): GeneratedFile {
  const file = new PythonFile(layout, path);
  file.declare(enums);
  for (const { name, type, members } of enums) {
    // Nothing can extend `bool`, so a boolean enum is a class of constants.
    const bases =
      type.base.kind === "boolean"
        ? ""
        : `(${annotation(file, type.base, OUTPUT)}, ${file.useMember("enum", "Enum")})`;
    file.write(`\n\n@${file.pulumi}.type_token(${quote(type.token)})\nclass ${name}${bases}:\n`);
    file.write(docstring(describe(file, type), "    "));
    type.values.forEach((member, index) => {
      for (const name of members[index] ?? []) {
        file.write(`    ${name} = ${literal(member.value)}\n`);
        file.write(docstring(describe(file, member), "    "));
      }
    });
    if (members.length === 0) file.write("    pass\n");
  }
  return file.finish(enums.map(({ name }) => name));
}
