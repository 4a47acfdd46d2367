"""Takes a stack through its life on the real CLI, and prints what each step did."""

import json
import pathlib
import sys

import pulumi
import pulumi_random as random
import pulumi_static_page as static_page
from pulumi import automation

folder = pathlib.Path(sys.argv[1])


def program():
    pet = random.Pet("pet", length=3)
    password = random.Password("password", random.PasswordArgs(length=24, special=False))
    page = static_page.StaticPage(
        "page",
        index_content=pet.id.apply(lambda name: f"<h1>{name}</h1>"),
        tier=static_page.Tier.PRO,
        tags={"foo": "bar", "pet_name": pet.id},
        opts=pulumi.ResourceOptions(depends_on=[password]),
    )
    pulumi.export("pet", pet.id)
    pulumi.export("password", password.result)
    pulumi.export("url", page.url)


def files():
    return {file.name: file.read_text() for file in folder.glob("sites/*/*")}


options = automation.LocalWorkspaceOptions(work_dir=str(folder))
stack = automation.create_stack("test", "e2e", program, opts=options)
report = {"preview": stack.preview().change_summary}
up = stack.up()
report["outputs"] = {name: vars(output) for name, output in up.outputs.items()}
report["files"] = files()
report["state"] = (folder / "backend/.pulumi/stacks/e2e/test.json").read_text()
report["again"] = stack.up().summary.resource_changes
report["destroy"] = stack.destroy().summary.resource_changes
report["left"] = files()
print(json.dumps(report))
