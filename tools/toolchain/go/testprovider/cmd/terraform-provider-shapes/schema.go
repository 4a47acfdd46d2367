package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type attributes = map[string]schema.Attribute

func (thing) Metadata(_ context.Context, _ resource.MetadataRequest, out *resource.MetadataResponse) {
	out.TypeName = "shapes_thing"
}

func (thing) Schema(_ context.Context, _ resource.SchemaRequest, out *resource.SchemaResponse) {
	text := schema.StringAttribute{Optional: true}
	computed := schema.StringAttribute{Computed: true}
	kept := stringplanmodifier.UseStateForUnknown()
	replaces := stringplanmodifier.RequiresReplace()
	replacing := schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{replaces}}
	pair := types.TupleType{ElemTypes: []attr.Type{types.StringType, types.BoolType}}

	out.Schema = schema.Schema{
		Version: 1,
		Attributes: attributes{
			"id":          schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{kept}},
			"name":        schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{kept, replaces}},
			"name_prefix": replacing,
			"mode":        schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("auto")},
			"source":      text,
			"old_note":    schema.StringAttribute{Optional: true, DeprecationMessage: "Use mode, not old_note."},
			"password":    schema.StringAttribute{Optional: true, Sensitive: true},
			"one_time":    schema.StringAttribute{Optional: true, WriteOnly: true},
			"amount":      schema.NumberAttribute{Optional: true},
			"payload":     schema.DynamicAttribute{Optional: true},
			"tags":        schema.MapAttribute{Optional: true, ElementType: types.StringType},
			"zones":       schema.SetAttribute{Optional: true, ElementType: types.StringType},
			"rows":        schema.ListAttribute{Optional: true, ElementType: types.MapType{ElemType: types.SetType{ElemType: types.NumberType}}},
			"pairs":       schema.ListAttribute{Optional: true, ElementType: pair},
			"serial":      schema.NumberAttribute{Computed: true, Description: "Past 2^53, and one more after each update."},
			"url":         schema.StringAttribute{Computed: true, Description: "Holds the password, and is not marked sensitive."},
			"witness":     schema.StringAttribute{Computed: true, Description: "What the last apply was given besides its plan."},
			"limits": schema.SingleNestedAttribute{Optional: true, Attributes: attributes{
				"max_size": schema.Int64Attribute{Optional: true},
				"token":    schema.StringAttribute{Optional: true, Sensitive: true},
				"label":    computed,
			}},
			"rule": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: attributes{
				"port":  schema.Int64Attribute{Required: true},
				"note":  schema.StringAttribute{Optional: true, Computed: true},
				"label": computed,
			}}},
			"pool": schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: attributes{
				"disk_kind": replacing,
				"label":     computed,
			}}},
		},
		Blocks: map[string]schema.Block{
			"step": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{
				Attributes: attributes{"run_as": replacing, "command": text},
				Blocks: map[string]schema.Block{"mount": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{
					Attributes: attributes{"target": schema.StringAttribute{Required: true}, "label": computed},
				}}},
			}},
			"timeouts": schema.SingleNestedBlock{Attributes: attributes{"create": text, "update": text, "delete": text}},
		},
	}
}

func (thing) ValidateConfig(ctx context.Context, in resource.ValidateConfigRequest, out *resource.ValidateConfigResponse) {
	if !textAt(ctx, in.Config, path.Root("name")).IsNull() && !textAt(ctx, in.Config, path.Root("name_prefix")).IsNull() {
		out.Diagnostics.AddAttributeError(path.Root("name_prefix"), "Invalid Attribute Combination",
			`Attribute "name" cannot be specified when "name_prefix" is specified`)
	}
	runAs := path.Root("step").AtListIndex(0).AtName("run_as")
	if user := textAt(ctx, in.Config, runAs).ValueString(); len(user) > 8 {
		out.Diagnostics.AddAttributeError(runAs, "Too long", "Attribute step[0].run_as takes 8 letters, got: "+user)
	}
}

func (thing) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, out *resource.IdentitySchemaResponse) {
	out.IdentitySchema = identityschema.Schema{Version: 1, Attributes: map[string]identityschema.Attribute{
		"name": identityschema.StringAttribute{RequiredForImport: true},
	}}
}

// Version 0 called the name "title".
func (thing) UpgradeIdentity(context.Context) map[int64]resource.IdentityUpgrader {
	return map[int64]resource.IdentityUpgrader{0: {
		PriorSchema: &identityschema.Schema{Attributes: map[string]identityschema.Attribute{
			"title": identityschema.StringAttribute{RequiredForImport: true},
		}},
		IdentityUpgrader: func(ctx context.Context, in resource.UpgradeIdentityRequest, out *resource.UpgradeIdentityResponse) {
			title := textAt(ctx, in.Identity, path.Root("title"))
			out.Diagnostics.Append(out.Identity.Set(ctx, identity{title})...)
		},
	}}
}
