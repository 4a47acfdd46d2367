package main

import (
	"context"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// A thing is the file NAME.thing in the provider's folder. If NAME.fault is there too, its text
// says how the next operation goes wrong.
type thing struct{}

type identity struct {
	Name types.String `tfsdk:"name"`
}

type source interface {
	GetAttribute(context.Context, path.Path, any) diag.Diagnostics
}

func textAt(ctx context.Context, from source, at path.Path) (text types.String) {
	from.GetAttribute(ctx, at, &text)
	return text
}

func fileOf(name, extension string) string {
	if folder.IsNull() {
		return os.DevNull
	}
	return filepath.Join(folder.ValueString(), name+"."+extension)
}

func faultOf(name string) string {
	fault, _ := os.ReadFile(fileOf(name, "fault"))
	return string(fault)
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func (thing) Create(ctx context.Context, in resource.CreateRequest, out *resource.CreateResponse) {
	serial := new(big.Float).SetPrec(512).SetInt64(1<<62 + 1)
	if name, made := apply(ctx, "create", serial, in.Config, in.Plan, &out.State, &out.Diagnostics); made {
		out.Identity.Set(ctx, identity{types.StringValue(name)})
		out.Private.SetKey(ctx, "ticket", []byte(`"granted"`))
	}
}

func (thing) Update(ctx context.Context, in resource.UpdateRequest, out *resource.UpdateResponse) {
	var prior *big.Float
	in.State.GetAttribute(ctx, path.Root("serial"), &prior)
	serial := new(big.Float).SetPrec(512).Add(prior, big.NewFloat(1))
	name, _ := apply(ctx, "update", serial, in.Config, in.Plan, &out.State, &out.Diagnostics)
	// OpenTofu keeps no identity, so there may be none to carry over.
	out.Identity.Set(ctx, identity{types.StringValue(name)})
}

func apply(ctx context.Context, operation string, serial *big.Float, config tfsdk.Config, plan tfsdk.Plan, state *tfsdk.State, report *diag.Diagnostics) (string, bool) {
	at := func(name string) string { return textAt(ctx, plan, path.Root(name)).ValueString() }
	name := at("name")
	if name == "" {
		name = at("name_prefix") + "generated"
	}
	contents, _ := os.ReadFile(at("source"))
	fills := map[string]any{
		"id": "thing-" + name, "name": name, "serial": serial, "label": "filled", "note": "filled",
		"url": fmt.Sprintf("shapes://%s@host/?key=%s", at("password"), apiKey.ValueString()),
		"witness": fmt.Sprintf("timeout=%s one_time=%d source=%x",
			textAt(ctx, plan, path.Root("timeouts").AtName(operation)).ValueString(),
			len(textAt(ctx, config, path.Root("one_time")).ValueString()), contents),
	}
	if !survive(ctx, name, at("password")+" "+at("mode"), report) {
		return name, false
	}
	raw, err := tftypes.Transform(plan.Raw, func(at *tftypes.AttributePath, value tftypes.Value) (tftypes.Value, error) {
		if value.IsKnown() {
			return value, nil
		}
		return tftypes.NewValue(value.Type(), fills[string(at.LastStep().(tftypes.AttributeName))]), nil
	})
	check(err)
	state.Raw = raw
	if faultOf(name) == "contradict" {
		state.SetAttribute(ctx, path.Root("mode"), "contrary")
	}
	encoded, err := tfprotov6.NewDynamicValue(state.Schema.Type().TerraformType(ctx), state.Raw)
	check(err)
	check(os.WriteFile(fileOf(name, "thing"), encoded.MsgPack, 0o600))
	return name, true
}

// Plays the thing's fault, and says whether the operation goes on. Errors quote what they should not.
func survive(ctx context.Context, name, quoted string, report *diag.Diagnostics) bool {
	switch faultOf(name) {
	case "refuse":
		report.AddError("Refused", "Nothing was done with "+quoted)
		return false
	case "half":
		report.AddAttributeError(path.Root("name_prefix"), "Half done", "It exists, but is not ready.")
	case "panic":
		panic(fmt.Sprintf("cannot use %q with %s", quoted, apiKey.ValueString()))
	case "chatter":
		fmt.Print(strings.Repeat("More than a pipe holds.\n", 50_000))
	case "hang":
		check(os.WriteFile(fileOf(name, "waiting"), fmt.Appendf(nil, "%d %d", os.Getpid(), os.Getppid()), 0o600))
		select {
		case <-ctx.Done():
		case <-time.After(10 * time.Minute):
		}
		report.AddError("Stopped", "It exists, but the wait was cut short.")
	}
	return true
}

func (thing) Read(ctx context.Context, in resource.ReadRequest, out *resource.ReadResponse) {
	name := textAt(ctx, in.State, path.Root("name"))
	out.Identity.Set(ctx, identity{name})
	if folder.IsNull() {
		return
	}
	encoded, err := os.ReadFile(fileOf(name.ValueString(), "thing"))
	if err != nil {
		out.State.RemoveResource(ctx)
		return
	}
	out.State.Raw, err = tfprotov6.DynamicValue{MsgPack: encoded}.Unmarshal(in.State.Schema.Type().TerraformType(ctx))
	check(err)
}

// Leaves NAME.deleted behind, with what the caller handed back.
func (thing) Delete(ctx context.Context, in resource.DeleteRequest, out *resource.DeleteResponse) {
	name := textAt(ctx, in.State, path.Root("name")).ValueString()
	if !survive(ctx, name, name, &out.Diagnostics) || out.Diagnostics.HasError() || folder.IsNull() {
		return
	}
	ticket, _ := in.Private.GetKey(ctx, "ticket")
	witness := fmt.Appendf(nil, "timeout=%s ticket=%s identity=%s",
		textAt(ctx, in.State, path.Root("timeouts").AtName("delete")).ValueString(),
		ticket, textAt(ctx, in.Identity, path.Root("name")).ValueString())
	check(os.WriteFile(fileOf(name, "deleted"), witness, 0o600))
	check(os.RemoveAll(fileOf(name, "thing")))
}

func (thing) ImportState(ctx context.Context, in resource.ImportStateRequest, out *resource.ImportStateResponse) {
	out.Diagnostics.Append(out.State.SetAttribute(ctx, path.Root("name"), strings.TrimPrefix(in.ID, "thing-"))...)
}
