package main

import (
	"example.com/pulumi-random/sdk/v3/go/random"
	staticpage "example.com/pulumi-static-page/sdk/go/static-page"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		pet, err := random.NewPet(ctx, "pet", &random.PetArgs{Length: pulumi.Float64(3)})
		if err != nil {
			return err
		}
		tier := staticpage.TierPro
		page, err := staticpage.NewStaticPage(ctx, "page", &staticpage.StaticPageArgs{
			IndexContent: pulumi.Sprintf("<h1>%s %s</h1>", config.Require(ctx, "greeting"), pet.ID()),
			Tier:         &tier,
		})
		if err != nil {
			return err
		}
		password, err := random.NewPassword(ctx, "password", &random.PasswordArgs{
			Length:  pulumi.Float64(24),
			Special: pulumi.Bool(false),
		})
		if err != nil {
			return err
		}
		ctx.Export("name", pet.ID())
		ctx.Export("password", password.Result)
		ctx.Export("url", page.Url)
		return nil
	})
}
