import pulumi
import pulumi_random as random
import pulumi_static_page as static_page

greeting = pulumi.Config().require("greeting")
pet = random.Pet("pet", length=3)
page = static_page.StaticPage(
    "page",
    index_content=pulumi.Output.format("<h1>{0} {1}</h1>", greeting, pet.id),
    tier=static_page.Tier.PRO,
)

pulumi.export("name", pet.id)
pulumi.export("password", random.Password("password", length=24, special=False).result)
pulumi.export("url", page.url)
