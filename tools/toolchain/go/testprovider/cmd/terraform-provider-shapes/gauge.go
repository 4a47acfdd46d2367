package main

import (
	"context"
	"encoding/json"
	"os"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Under a file name with "_v0." in it, this is the provider's earlier version. That has the setting
// "legacy_mode", and a gauge's "window" is text such as "5s".
var isEarlier = strings.Contains(os.Args[0], "_v0.")

// A gauge exists only in state, and cannot be imported. It drops the spaces from its "query" though
// it planned to keep them, and it plans no change to "alerts" while the first one stays the same.
type gauge struct{}

func (gauge) Metadata(_ context.Context, _ resource.MetadataRequest, out *resource.MetadataResponse) {
	out.TypeName = "shapes_gauge"
}

func (gauge) Schema(_ context.Context, _ resource.SchemaRequest, out *resource.SchemaResponse) {
	replacing := []planmodifier.String{stringplanmodifier.RequiresReplace()}
	out.Schema = schema.Schema{Version: 1, Attributes: attributes{
		"id":     schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
		"query":  schema.StringAttribute{Optional: true, PlanModifiers: replacing},
		"window": schema.SingleNestedAttribute{Optional: true, Attributes: attributes{"seconds": schema.NumberAttribute{Required: true}}},
		"alerts": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
			Attributes: attributes{"channel": schema.StringAttribute{Required: true}},
		}},
	}}
	if isEarlier {
		out.Schema.Version = 0
		out.Schema.Attributes["window"] = schema.StringAttribute{Optional: true}
	}
}

func (gauge) ModifyPlan(ctx context.Context, in resource.ModifyPlanRequest, out *resource.ModifyPlanResponse) {
	if in.Plan.Raw.IsNull() || in.State.Raw.IsNull() {
		return
	}
	first := path.Root("alerts").AtListIndex(0).AtName("channel")
	if channel := textAt(ctx, in.Config, first); !channel.IsNull() && channel.Equal(textAt(ctx, in.State, first)) {
		var prior types.List
		out.Diagnostics.Append(in.State.GetAttribute(ctx, path.Root("alerts"), &prior)...)
		out.Diagnostics.Append(out.Plan.SetAttribute(ctx, path.Root("alerts"), prior)...)
	}
}

func (gauge) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return map[int64]resource.StateUpgrader{0: {
		StateUpgrader: func(ctx context.Context, in resource.UpgradeStateRequest, out *resource.UpgradeStateResponse) {
			var fields map[string]any
			check(json.Unmarshal(in.RawState.JSON, &fields))
			if text, isSet := fields["window"].(string); isSet {
				window, err := time.ParseDuration(text)
				check(err)
				fields["window"] = map[string]any{"seconds": window.Seconds()}
			}
			text, err := json.Marshal(fields)
			check(err)
			out.State.Raw, err = tfprotov6.RawState{JSON: text}.Unmarshal(out.State.Schema.Type().TerraformType(ctx))
			check(err)
		},
	}}
}

func (gauge) Create(ctx context.Context, in resource.CreateRequest, out *resource.CreateResponse) {
	out.State.Raw = in.Plan.Raw
	out.Diagnostics.Append(out.State.SetAttribute(ctx, path.Root("id"), "gauge")...)
	if query := textAt(ctx, in.Plan, path.Root("query")); !query.IsNull() {
		out.Diagnostics.Append(out.State.SetAttribute(ctx, path.Root("query"), strings.ReplaceAll(query.ValueString(), " ", ""))...)
	}
}

func (gauge) Update(_ context.Context, in resource.UpdateRequest, out *resource.UpdateResponse) {
	out.State.Raw = in.Plan.Raw
}

func (gauge) Read(context.Context, resource.ReadRequest, *resource.ReadResponse) {}

func (gauge) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
