package main

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/list"
	listschema "github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// The seats are fixed. As with a cloud's default region, an import by ID looks only in the main hall.
type seat struct{}

type place struct {
	Hall  string `tfsdk:"hall_name"`
	Label string `tfsdk:"label"`
}

type seatModel struct {
	place
	ID string `tfsdk:"id"`
}

var seats = []place{{"main", "A1"}, {"main", "A2"}, {"annex", "A1"}, {"annex", "B7"}}

func (seat) Metadata(_ context.Context, _ resource.MetadataRequest, out *resource.MetadataResponse) {
	out.TypeName = "kiosk_seat"
}

func (seat) Schema(_ context.Context, _ resource.SchemaRequest, out *resource.SchemaResponse) {
	out.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"id":        schema.StringAttribute{Computed: true},
		"hall_name": schema.StringAttribute{Required: true},
		"label":     schema.StringAttribute{Required: true},
	}}
}

func (seat) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, out *resource.IdentitySchemaResponse) {
	part := identityschema.StringAttribute{RequiredForImport: true}
	out.IdentitySchema = identityschema.Schema{Attributes: map[string]identityschema.Attribute{"hall_name": part, "label": part}}
}

func (seat) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, out *list.ListResourceSchemaResponse) {
	out.Schema = listschema.Schema{Attributes: map[string]listschema.Attribute{
		"hall_name": listschema.StringAttribute{Optional: true},
	}}
}

func (seat) ValidateListResourceConfig(ctx context.Context, in list.ValidateConfigRequest, out *list.ValidateConfigResponse) {
	var hall types.String
	in.Config.GetAttribute(ctx, path.Root("hall_name"), &hall)
	if hall.ValueString() == "attic" {
		out.Diagnostics.AddAttributeError(path.Root("hall_name"), "No such hall", "Try another.")
	}
}

// The hall "flooded" gives a warning, one seat and then an error.
func (seat) List(ctx context.Context, in list.ListRequest, out *list.ListResultsStream) {
	var hall types.String
	in.Config.GetAttribute(ctx, path.Root("hall_name"), &hall)
	note("list", in.Limit)
	result := func(at place) list.ListResult {
		found := in.NewListResult(ctx)
		found.DisplayName = at.Label + " in " + at.Hall
		found.Diagnostics.Append(found.Identity.Set(ctx, at)...)
		found.Diagnostics.Append(found.Resource.Set(ctx, seatModel{at, "seat-" + at.Label})...)
		return found
	}
	var results []list.ListResult
	for _, at := range seats {
		if hall.IsNull() || hall.ValueString() == at.Hall {
			results = append(results, result(at))
		}
	}
	if hall.ValueString() == "flooded" {
		results = []list.ListResult{
			{Diagnostics: diag.Diagnostics{diag.NewWarningDiagnostic("Damp", "The floor is wet.")}},
			result(seats[0]),
			{Diagnostics: diag.Diagnostics{diag.NewErrorDiagnostic("Flooded", `Choose another "hall_name".`)}},
		}
	}
	out.Results = slices.Values(results)
}

func (seat) ImportState(ctx context.Context, in resource.ImportStateRequest, out *resource.ImportStateResponse) {
	var at place
	note("import", in.ID)
	if in.ID == "" {
		out.Diagnostics.Append(in.Identity.Get(ctx, &at)...)
	} else if index := slices.IndexFunc(seats, func(one place) bool { return one.Hall == "main" && "seat-"+one.Label == in.ID }); index >= 0 {
		at = seats[index]
	} else {
		out.Diagnostics.AddError("No such seat", in.ID)
		return
	}
	out.Diagnostics.Append(out.State.Set(ctx, seatModel{at, "seat-" + at.Label})...)
	out.Diagnostics.Append(out.Identity.Set(ctx, at)...)
}

func (seat) Read(ctx context.Context, in resource.ReadRequest, out *resource.ReadResponse) {
	var model seatModel
	out.Diagnostics.Append(in.State.Get(ctx, &model)...)
	out.Diagnostics.Append(out.Identity.Set(ctx, model.place)...)
	if !slices.Contains(seats, model.place) {
		out.State.RemoveResource(ctx)
	}
}

func (seat) Create(_ context.Context, _ resource.CreateRequest, out *resource.CreateResponse) {
	out.Diagnostics.AddError("Fixed", "A seat can only be imported.")
}

func (seat) Update(_ context.Context, _ resource.UpdateRequest, out *resource.UpdateResponse) {
	out.Diagnostics.AddError("Fixed", "A seat cannot be moved.")
}

func (seat) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
