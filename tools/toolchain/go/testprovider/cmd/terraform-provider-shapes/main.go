// A Terraform provider for tests. It has the shapes and faults that no published binary offers.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
)

// One process holds one configuration.
var folder, apiKey types.String

type shapes struct{}

func (shapes) Metadata(_ context.Context, _ provider.MetadataRequest, out *provider.MetadataResponse) {
	out.TypeName = "shapes"
}

func (shapes) Schema(_ context.Context, _ provider.SchemaRequest, out *provider.SchemaResponse) {
	out.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"folder":      schema.StringAttribute{Optional: true, Description: "Where things are kept. Without it they exist only in state."},
		"api_key":     schema.StringAttribute{Optional: true, Sensitive: true},
		"max_retries": schema.Int64Attribute{Optional: true},
	}}
	if isEarlier {
		out.Schema.Attributes["legacy_mode"] = schema.BoolAttribute{Optional: true}
	}
}

func (shapes) Configure(ctx context.Context, in provider.ConfigureRequest, out *provider.ConfigureResponse) {
	out.Diagnostics.Append(in.Config.GetAttribute(ctx, path.Root("folder"), &folder)...)
	out.Diagnostics.Append(in.Config.GetAttribute(ctx, path.Root("api_key"), &apiKey)...)
}

func (shapes) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return thing{} },
		func() resource.Resource { return gauge{} },
	}
}

func (shapes) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return link{} }}
}

func (shapes) Functions(context.Context) []func() function.Function {
	return []func() function.Function{func() function.Function { return join{} }}
}

// The framework cannot declare a map block. A map of nested attributes has the same type, so this
// presents the attribute "pool" as one.
type withMapBlock struct{ tfprotov6.ProviderServer }

func (server withMapBlock) GetProviderSchema(ctx context.Context, in *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	out, err := server.ProviderServer.GetProviderSchema(ctx, in)
	if err != nil {
		return nil, err
	}
	block := out.ResourceSchemas["shapes_thing"].Block
	var others []*tfprotov6.SchemaAttribute
	for _, attribute := range block.Attributes {
		if attribute.Name != "pool" {
			others = append(others, attribute)
			continue
		}
		block.BlockTypes = append(block.BlockTypes, &tfprotov6.SchemaNestedBlock{
			TypeName: attribute.Name,
			Nesting:  tfprotov6.SchemaNestedBlockNestingModeMap,
			Block:    &tfprotov6.SchemaBlock{Attributes: attribute.NestedType.Attributes},
		})
	}
	block.Attributes = others
	return out, nil
}

func main() {
	serve := func() tfprotov6.ProviderServer { return withMapBlock{providerserver.NewProtocol6(shapes{})()} }
	if err := tf6server.Serve("corbel.test/corbel/shapes", serve); err != nil {
		log.Fatal(err)
	}
}
