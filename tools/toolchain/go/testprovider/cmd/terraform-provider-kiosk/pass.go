package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// A pass has a random code, which is not marked sensitive and which its messages quote. The holder's
// name chooses a fault: "refused", "slow" to open, "shaky" at its first renewal, "sticky" or "stuck" to close.
type pass struct{}

type passModel struct {
	Holder  string       `tfsdk:"holder_name"`
	RenewMs types.Int64  `tfsdk:"renew_ms"`
	Code    types.String `tfsdk:"code"`
}

// What the caller must hand back.
type stub struct {
	Holder, Code string
	Every        time.Duration
	Renewals     int
}

func (held stub) bytes() []byte {
	text, _ := json.Marshal(held)
	return text
}

func stubOf(text []byte, _ any) (held stub) {
	if err := json.Unmarshal(text, &held); err != nil {
		panic(err)
	}
	return held
}

var hasShaken bool

func (pass) Metadata(_ context.Context, _ ephemeral.MetadataRequest, out *ephemeral.MetadataResponse) {
	out.TypeName = "kiosk_pass"
}

func (pass) Schema(_ context.Context, _ ephemeral.SchemaRequest, out *ephemeral.SchemaResponse) {
	out.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"holder_name": schema.StringAttribute{Required: true},
		"renew_ms":    schema.Int64Attribute{Optional: true},
		"code":        schema.StringAttribute{Computed: true},
	}}
}

func (pass) Open(ctx context.Context, in ephemeral.OpenRequest, out *ephemeral.OpenResponse) {
	var model passModel
	out.Diagnostics.Append(in.Config.Get(ctx, &model)...)
	switch model.Holder {
	case "refused":
		out.Diagnostics.AddError("Refused", `There is no such "holder_name".`)
		return
	case "slow":
		note("waiting", model.Holder)
		<-ctx.Done()
	}
	held := stub{Holder: model.Holder, Code: rand.Text(), Every: time.Duration(model.RenewMs.ValueInt64()) * time.Millisecond}
	model.Code = types.StringValue(held.Code)
	out.Diagnostics.Append(out.Result.Set(ctx, model)...)
	out.Diagnostics.AddWarning("Issued", "The code is "+held.Code)
	out.Private.SetKey(ctx, "stub", held.bytes())
	if held.Every > 0 {
		out.RenewAt = time.Now().Add(held.Every)
	}
	note("open", held.Holder, held.Code)
}

func (pass) Renew(ctx context.Context, in ephemeral.RenewRequest, out *ephemeral.RenewResponse) {
	held := stubOf(in.Private.GetKey(ctx, "stub"))
	if held.Holder == "shaky" && !hasShaken {
		hasShaken = true
		out.Diagnostics.AddError("Busy", "Cannot renew "+held.Code)
		return
	}
	held.Renewals++
	out.Private.SetKey(ctx, "stub", held.bytes())
	out.RenewAt = time.Now().Add(held.Every)
	note("renew", held.Holder, held.Renewals)
}

func (pass) Close(ctx context.Context, in ephemeral.CloseRequest, out *ephemeral.CloseResponse) {
	held := stubOf(in.Private.GetKey(ctx, "stub"))
	switch held.Holder {
	case "sticky":
		out.Diagnostics.AddError("Busy", "Cannot revoke "+held.Code)
	case "stuck":
		<-ctx.Done()
	default:
		note("close", held.Holder, held.Renewals)
	}
}
