package main

import (
	"context"
	"math/big"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// Reads the attributes of a config, a plan or a state.
type reader struct {
	ctx    context.Context
	source interface {
		GetAttribute(context.Context, path.Path, any) diag.Diagnostics
	}
	problems *diag.Diagnostics
}

func get[T any](r reader, name string) (value T) {
	r.problems.Append(r.source.GetAttribute(r.ctx, path.Root(name), &value)...)
	return value
}

func (r reader) text(name string) string { return get[types.String](r, name).ValueString() }

type ruleModel struct {
	Port int64        `tfsdk:"port"`
	Note types.String `tfsdk:"note"`
	UID  types.String `tfsdk:"uid"`
}

func (f framework) pathIn(r reader) string {
	if f.named {
		return r.text("path")
	}
	return ""
}

func (f framework) wanted(plan reader) object {
	wanted := object{
		Owner: plan.text("owner"), Path: f.pathIn(plan), Zone: plan.text(f.zone), Policy: plan.text("policy"),
		Enabled:  get[bool](plan, "enabled"),
		Size:     get[types.Int64](plan, "size").ValueInt64(),
		Minutes:  get[types.Int64](plan, "minutes").ValueInt64(),
		Manifest: fromDynamic(get[types.Dynamic](plan, "live")),
	}
	if isVersion2 {
		wanted.Tier = plan.text("tier")
	}
	for _, r := range get[[]ruleModel](plan, "rules") {
		wanted.Rules = append(wanted.Rules, rule{r.Port, r.Note.ValueString(), r.UID.ValueString()})
	}
	return wanted
}

// Stores the policy as the service returns it, without spaces, which Terraform calls inconsistent.
func (f framework) store(ctx context.Context, state *tfsdk.State, found object, problems *diag.Diagnostics) {
	var rules []ruleModel
	for _, r := range found.Rules {
		rules = append(rules, ruleModel{r.Port, types.StringPointerValue(orNull(r.Note)), types.StringValue(r.UID)})
	}
	values := map[string]any{
		"id": f.idOf(found), "owner": found.Owner, f.zone: found.Zone, "enabled": found.Enabled,
		"size": orNull(found.Size), "minutes": found.Minutes, "seconds": found.Minutes * 60,
		"policy": orNull(found.Policy), "rules": rules, "live": toDynamic(found.Manifest), "token": found.Token,
	}
	if f.named {
		values["path"] = found.Path
	}
	if isVersion2 {
		values["tier"] = found.Tier
	}
	for name, value := range values {
		problems.Append(state.SetAttribute(ctx, path.Root(name), value)...)
	}
}

func orNull[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

// A manifest is an object of strings and numbers.
func toDynamic(manifest map[string]any) types.Dynamic {
	if manifest == nil {
		return types.DynamicNull()
	}
	kinds, values := map[string]attr.Type{}, map[string]attr.Value{}
	for name, value := range manifest {
		switch value := value.(type) {
		case string:
			kinds[name], values[name] = types.StringType, types.StringValue(value)
		case float64:
			kinds[name], values[name] = types.NumberType, types.NumberValue(big.NewFloat(value))
		}
	}
	return types.DynamicValue(types.ObjectValueMust(kinds, values))
}

func fromDynamic(value types.Dynamic) map[string]any {
	fields, ok := value.UnderlyingValue().(types.Object)
	if !ok {
		return nil
	}
	manifest := map[string]any{}
	for name, value := range fields.Attributes() {
		switch value := value.(type) {
		case types.String:
			manifest[name] = value.ValueString()
		case types.Number:
			manifest[name], _ = value.ValueBigFloat().Float64()
		}
	}
	return manifest
}
