package main

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/path"
)

// A data source that copies its argument into its result.
type link struct{}

func (link) Metadata(_ context.Context, _ datasource.MetadataRequest, out *datasource.MetadataResponse) {
	out.TypeName = "shapes_link"
}

func (link) Schema(_ context.Context, _ datasource.SchemaRequest, out *datasource.SchemaResponse) {
	out.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"host_name": schema.StringAttribute{Required: true},
		"full_url":  schema.StringAttribute{Computed: true},
	}}
}

func (link) Read(ctx context.Context, in datasource.ReadRequest, out *datasource.ReadResponse) {
	host := textAt(ctx, in.Config, path.Root("host_name")).ValueString()
	out.Diagnostics.Append(out.State.SetAttribute(ctx, path.Root("full_url"), "shapes://"+host)...)
}

type join struct{}

func (join) Metadata(_ context.Context, _ function.MetadataRequest, out *function.MetadataResponse) {
	out.Name = "join"
}

func (join) Definition(_ context.Context, _ function.DefinitionRequest, out *function.DefinitionResponse) {
	out.Definition = function.Definition{
		Parameters:        []function.Parameter{function.StringParameter{Name: "glue_text"}},
		VariadicParameter: function.StringParameter{Name: "parts"},
		Return:            function.StringReturn{},
	}
}

func (join) Run(ctx context.Context, in function.RunRequest, out *function.RunResponse) {
	var glue string
	var parts []string
	if out.Error = in.Arguments.Get(ctx, &glue, &parts); out.Error != nil {
		return
	}
	if glue == "" {
		out.Error = function.NewArgumentFuncError(0, "It cannot be empty.")
		return
	}
	out.Error = out.Result.Set(ctx, strings.Join(parts, glue))
}
