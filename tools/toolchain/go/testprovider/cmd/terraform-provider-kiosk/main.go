// A Terraform provider for tests of list resources and ephemeral resources.
// It speaks protocol 5 under a file name with "_v5." in it, and otherwise protocol 6.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// The file to which the provider adds a line for each thing that it does.
var journal types.String

func note(words ...any) {
	if journal.IsNull() {
		return
	}
	file, err := os.OpenFile(journal.ValueString(), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		panic(err)
	}
	defer file.Close()
	fmt.Fprintln(file, words...)
}

type kiosk struct{}

func (kiosk) Metadata(_ context.Context, _ provider.MetadataRequest, out *provider.MetadataResponse) {
	out.TypeName = "kiosk"
}

func (kiosk) Schema(_ context.Context, _ provider.SchemaRequest, out *provider.SchemaResponse) {
	out.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"journal_file": schema.StringAttribute{Optional: true},
			"api_key":      schema.StringAttribute{Optional: true, Sensitive: true},
			"max_retries":  schema.Int64Attribute{Optional: true},
		},
		Blocks: map[string]schema.Block{"till": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{
			Attributes: map[string]schema.Attribute{"coin_kind": schema.StringAttribute{Optional: true}},
		}}},
	}
}

func (kiosk) Configure(ctx context.Context, in provider.ConfigureRequest, out *provider.ConfigureResponse) {
	out.Diagnostics.Append(in.Config.GetAttribute(ctx, path.Root("journal_file"), &journal)...)
}

func (kiosk) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return seat{} }}
}

func (kiosk) ListResources(context.Context) []func() list.ListResource {
	return []func() list.ListResource{func() list.ListResource { return seat{} }}
}

func (kiosk) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (kiosk) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return []func() ephemeral.EphemeralResource{func() ephemeral.EphemeralResource { return pass{} }}
}

func main() {
	options := providerserver.ServeOpts{Address: "corbel.test/corbel/kiosk", ProtocolVersion: 6}
	if strings.Contains(os.Args[0], "_v5.") {
		options.ProtocolVersion = 5
	}
	if err := providerserver.Serve(context.Background(), func() provider.Provider { return kiosk{} }, options); err != nil {
		log.Fatal(err)
	}
}
