import * as pulumi from "@pulumi/pulumi";
import * as random from "@pulumi/random";
import * as staticPage from "@pulumi/static-page";

const greeting = new pulumi.Config().require("greeting");
const pet = new random.Pet("pet", { length: 3 });
const page = new staticPage.StaticPage("page", {
  indexContent: pulumi.interpolate`<h1>${greeting} ${pet.id}</h1>`,
  tier: staticPage.Tier.Pro,
});

export const name = pet.id;
export const password = new random.Password("password", { length: 24, special: false }).result;
export const url = page.url;
