"""Prints the public names of the SDK in each folder that is named, read from its source."""

import ast
import json
import pathlib
import sys


def signature(owner, function):
    """Positional parameters by their place, since programs may depend on it."""
    positional = [a.arg for a in function.args.args if a.arg not in ("self", "__self__", "__props__")]
    yield from (f"{owner}({index}:{name})" for index, name in enumerate(positional))
    yield from (f"{owner}({keyword.arg}=)" for keyword in function.args.kwonlyargs)


def names_in(owner, node):
    name = f"{owner}.{node.name}"
    yield name
    if isinstance(node, ast.FunctionDef):
        if not any(isinstance(d, ast.Attribute) and d.attr == "setter" for d in node.decorator_list):
            yield from signature(name, node)
        return
    # Upstream overrides `get` on some dicts; ours inherit it.
    private = ["get"] if any(getattr(b, "id", "") == "dict" for b in node.bases) else ["_internal_init"]
    for member in node.body:
        if isinstance(member, ast.AnnAssign):
            yield f"{name}.{member.target.id}"
        elif isinstance(member, ast.Assign):
            yield f"{name}.{member.targets[0].id}"
        elif isinstance(member, (ast.FunctionDef, ast.ClassDef)):
            if member.name == "__init__":
                yield from signature(name, member)
            elif not member.name.startswith("__") and member.name not in private:
                yield from names_in(name, member)


def public_names(folder):
    for file in pathlib.Path(folder).glob("*/**/*.py"):
        *package, stem = file.relative_to(folder).with_suffix("").parts
        module = ".".join([*package, stem] if stem == "outputs" else package)
        tree = ast.parse(file.read_bytes())
        if package[-1] == "config" and stem in ("vars", "__init__"):
            for node in ast.walk(tree):
                if isinstance(node, (ast.FunctionDef, ast.AnnAssign)):
                    yield f"{module}.{getattr(node, 'name', None) or node.target.id}"
            continue
        assignments = [node for node in tree.body if isinstance(node, ast.Assign)]
        lists = [node.value for node in assignments if getattr(node.targets[0], "id", "") == "__all__"]
        if lists:
            yield f"{'/'.join(package)}/{stem}.py"
            exported = set(ast.literal_eval(lists[0]))
            for node in tree.body:
                if getattr(node, "name", None) in exported:
                    yield from names_in(module, node)


print(json.dumps([sorted(set(public_names(folder))) for folder in sys.argv[1:]]))
