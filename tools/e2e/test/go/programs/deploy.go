// Deploys twice and destroys, through the Automation API, and prints what it saw as JSON.
package main

import (
	"context"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"

	staticpage "corbel.test/pulumi/sdks/page"
	"corbel.test/pulumi/sdks/random"
	"github.com/pulumi/pulumi/sdk/v3/go/auto"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func program(ctx *pulumi.Context) error {
	pet := must(random.NewPet(ctx, "pet", &random.PetArgs{Length: pulumi.Float64(3)}))
	password := must(random.NewPassword(ctx, "password", &random.PasswordArgs{
		Length:  pulumi.Float64(24),
		Special: pulumi.Bool(false),
	}))
	name := pet.ID().ToStringOutput()
	tier := staticpage.TierPro
	page := must(staticpage.NewStaticPage(ctx, "page", &staticpage.StaticPageArgs{
		IndexContent: pulumi.Sprintf("<h1>%s</h1>", name),
		Tier:         &tier,
		Tags:         pulumi.StringMap{"foo": pulumi.String("bar"), "pet": name},
	}, pulumi.DependsOn([]pulumi.Resource{password})))
	ctx.Export("pet", name)
	ctx.Export("password", password.Result)
	ctx.Export("url", page.Url)
	return nil
}

func main() {
	ctx, folder := context.Background(), os.Args[1]
	stack := must(auto.NewStackInlineSource(ctx, "test", "e2e", program, auto.WorkDir(folder)))
	read := func(path ...string) string { return string(must(os.ReadFile(filepath.Join(path...)))) }

	report := map[string]any{"preview": must(stack.Preview(ctx)).ChangeSummary}
	outputs := must(stack.Up(ctx)).Outputs
	site := filepath.Dir(must(url.Parse(outputs["url"].Value.(string))).Path)
	report["outputs"], report["site"] = outputs, site
	report["page"], report["settings"] = read(site, "index.html"), read(site, "site.json")
	report["state"] = read(folder, "backend/.pulumi/stacks/e2e/test.json")
	report["again"] = must(stack.Up(ctx)).Summary.ResourceChanges
	report["destroy"] = must(stack.Destroy(ctx)).Summary.ResourceChanges
	must(os.Stdout.Write(must(json.Marshal(report))))
}
