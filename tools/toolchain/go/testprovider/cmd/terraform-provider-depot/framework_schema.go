package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	settings "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type frameworkProvider struct{}

func (frameworkProvider) Metadata(_ context.Context, _ provider.MetadataRequest, out *provider.MetadataResponse) {
	out.TypeName = "framework"
}

func (frameworkProvider) Schema(_ context.Context, _ provider.SchemaRequest, out *provider.SchemaResponse) {
	out.Schema = settings.Schema{Attributes: map[string]settings.Attribute{"endpoint": settings.StringAttribute{Required: true}}}
}

func (frameworkProvider) Configure(ctx context.Context, in provider.ConfigureRequest, out *provider.ConfigureResponse) {
	out.Diagnostics.Append(in.Config.GetAttribute(ctx, path.Root("endpoint"), &endpoint)...)
}

func (frameworkProvider) Resources(context.Context) (all []func() resource.Resource) {
	for _, k := range []kind{item, slot, file, crate} {
		all = append(all, func() resource.Resource { return framework{k} })
	}
	return all
}

func (frameworkProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

type framework struct{ kind }

func (f framework) Metadata(_ context.Context, _ resource.MetadataRequest, out *resource.MetadataResponse) {
	out.TypeName = "framework_" + f.name
}

func (f framework) Schema(_ context.Context, _ resource.SchemaRequest, out *resource.SchemaResponse) {
	replacing := []planmodifier.String{stringplanmodifier.RequiresReplace()}
	stable := []planmodifier.String{stringplanmodifier.UseNonNullStateForUnknown()}
	out.Schema.Attributes = map[string]schema.Attribute{
		"id":      schema.StringAttribute{Computed: true, PlanModifiers: stable},
		"token":   schema.StringAttribute{Computed: true, PlanModifiers: stable},
		"owner":   schema.StringAttribute{Required: true},
		f.zone:    schema.StringAttribute{Required: true, PlanModifiers: replacing},
		"key":     schema.StringAttribute{Optional: true, Sensitive: true, WriteOnly: true},
		"enabled": schema.BoolAttribute{Optional: true, Computed: true, Default: booldefault.StaticBool(true)},
		"size":    schema.Int64Attribute{Optional: true},
		"minutes": schema.Int64Attribute{Optional: true, Computed: true},
		"seconds": schema.Int64Attribute{Optional: true, Computed: true},
		"policy":  schema.StringAttribute{Optional: true},
		// As in kubernetes_manifest, one is what the user asked for, and the other what the service has.
		"manifest": schema.DynamicAttribute{Optional: true},
		"live":     schema.DynamicAttribute{Optional: true, Computed: true},
		// The framework finds a member's earlier uid by its place in the set.
		"rules": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{
				"port": schema.Int64Attribute{Required: true},
				"note": schema.StringAttribute{Optional: true},
				"uid":  schema.StringAttribute{Computed: true, PlanModifiers: stable},
			},
		}},
	}
	if f.named {
		out.Schema.Attributes["path"] = schema.StringAttribute{Required: true, PlanModifiers: replacing}
	}
	if isVersion2 {
		out.Schema.Version = 1
		out.Schema.Attributes["tier"] = schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString(defaultTier)}
	}
}

func (framework) ValidateConfig(ctx context.Context, in resource.ValidateConfigRequest, out *resource.ValidateConfigResponse) {
	config := reader{ctx, in.Config, &out.Diagnostics}
	if size := get[types.Int64](config, "size"); !size.IsNull() && !size.IsUnknown() && size.ValueInt64() < 1 {
		out.Diagnostics.AddAttributeError(path.Root("size"), "Invalid Attribute Value", "Attribute size value must be at least 1")
	}
	if !get[types.Int64](config, "minutes").IsNull() && !get[types.Int64](config, "seconds").IsNull() {
		out.Diagnostics.AddAttributeError(path.Root("minutes"), "Invalid Attribute Combination", `Attribute "seconds" cannot be specified when "minutes" is specified`)
	}
}
