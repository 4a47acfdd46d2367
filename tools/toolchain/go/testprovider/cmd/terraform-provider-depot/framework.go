package main

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

func (f framework) ModifyPlan(ctx context.Context, in resource.ModifyPlanRequest, out *resource.ModifyPlanResponse) {
	if in.Plan.Raw.IsNull() {
		return
	}
	config := reader{ctx, in.Config, &out.Diagnostics}
	plan := func(name string, value any) {
		out.Diagnostics.Append(out.Plan.SetAttribute(ctx, path.Root(name), value)...)
	}
	plan("live", get[types.Dynamic](config, "manifest"))
	if minutes := get[types.Int64](config, "minutes").ValueInt64(); minutes > 0 {
		plan("seconds", minutes*60)
	} else if seconds := get[types.Int64](config, "seconds").ValueInt64(); seconds > 0 {
		plan("minutes", seconds/60)
	}
	if in.State.Raw.IsNull() {
		return
	}
	if prior := (reader{ctx, in.State, &out.Diagnostics}).text("policy"); sameJSON(prior, config.text("policy")) {
		plan("policy", prior)
	}
	// State never holds a write-only value, so private data has its digest.
	stored, problems := in.Private.GetKey(ctx, "key")
	out.Diagnostics.Append(problems...)
	if key := config.text("key"); key != "" && string(stored) != strconv.Quote(digest(key)) {
		out.RequiresReplace.Append(path.Root("key"))
	}
}

func (f framework) Create(ctx context.Context, in resource.CreateRequest, out *resource.CreateResponse) {
	wanted := f.wanted(reader{ctx, in.Plan, &out.Diagnostics})
	wanted.Key = reader{ctx, in.Config, &out.Diagnostics}.text("key")
	made, err := f.create(ctx, wanted)
	if failed(&out.Diagnostics, err) {
		return
	}
	out.State.Raw = in.Plan.Raw
	f.store(ctx, &out.State, made, &out.Diagnostics)
	out.Diagnostics.Append(out.Private.SetKey(ctx, "key", []byte(strconv.Quote(digest(wanted.Key))))...)
	failed(&out.Diagnostics, f.waitUntilReady(ctx, made))
}

func (f framework) Read(ctx context.Context, in resource.ReadRequest, out *resource.ReadResponse) {
	prior := reader{ctx, in.State, &out.Diagnostics}
	found, err := f.read(ctx, prior.text("id"), f.pathIn(prior))
	if errors.Is(err, errGone) {
		out.State.RemoveResource(ctx)
		return
	}
	if failed(&out.Diagnostics, err) {
		return
	}
	f.store(ctx, &out.State, found, &out.Diagnostics)
	if isImport := prior.text("owner") == ""; isImport {
		out.Diagnostics.Append(out.State.SetAttribute(ctx, path.Root("manifest"), toDynamic(found.Manifest))...)
	}
}

func (f framework) Update(ctx context.Context, in resource.UpdateRequest, out *resource.UpdateResponse) {
	plan := reader{ctx, in.Plan, &out.Diagnostics}
	made, err := f.update(ctx, plan.text("id"), f.wanted(plan))
	if failed(&out.Diagnostics, err) {
		return
	}
	out.State.Raw = in.Plan.Raw
	f.store(ctx, &out.State, made, &out.Diagnostics)
	failed(&out.Diagnostics, f.waitUntilReady(ctx, made))
}

func (f framework) Delete(ctx context.Context, in resource.DeleteRequest, out *resource.DeleteResponse) {
	prior := reader{ctx, in.State, &out.Diagnostics}
	failed(&out.Diagnostics, f.delete(ctx, prior.text("id"), f.pathIn(prior)))
}

func (f framework) ImportState(ctx context.Context, in resource.ImportStateRequest, out *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), in, out)
}

func (f framework) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return map[int64]resource.StateUpgrader{0: {
		StateUpgrader: func(ctx context.Context, in resource.UpgradeStateRequest, out *resource.UpgradeStateResponse) {
			failed(&out.Diagnostics, f.convert(ctx, in.RawState, f.kind, &out.State))
		},
	}}
}

func (f framework) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{
		StateMover: func(ctx context.Context, in resource.MoveStateRequest, out *resource.MoveStateResponse) {
			if f.kind == crate && in.SourceTypeName == "framework_item" {
				failed(&out.Diagnostics, f.convert(ctx, in.SourceRawState, item, &out.TargetState))
				out.TargetPrivate = in.SourcePrivate
			}
		},
	}}
}

// Rewrites the state of an earlier version, or of another kind.
func (f framework) convert(ctx context.Context, raw *tfprotov6.RawState, from kind, state *tfsdk.State) error {
	var fields map[string]any
	if err := json.Unmarshal(raw.JSON, &fields); err != nil {
		return err
	}
	zone := fields[from.zone]
	delete(fields, from.zone)
	fields[f.zone] = zone
	if isVersion2 && fields["tier"] == nil {
		fields["tier"] = defaultTier
	}
	text, err := json.Marshal(fields)
	if err == nil {
		state.Raw, err = tfprotov6.RawState{JSON: text}.Unmarshal(state.Schema.Type().TerraformType(ctx))
	}
	return err
}

func failed(problems *diag.Diagnostics, err error) bool {
	if err != nil {
		problems.AddError("The depot failed", err.Error())
	}
	return err != nil
}
