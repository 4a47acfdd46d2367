package main

import (
	"context"
	"errors"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
)

func legacyProvider() *schema.Provider {
	resources := map[string]*schema.Resource{}
	for _, k := range []kind{item, slot, file} {
		resources["legacy_"+k.name] = legacy{k}.resource()
	}
	return &schema.Provider{
		Schema:       map[string]*schema.Schema{"endpoint": {Type: schema.TypeString, Required: true}},
		ResourcesMap: resources,
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			endpoint = d.Get("endpoint").(string)
			return nil, nil
		},
	}
}

type legacy struct{ kind }

func (l legacy) resource() *schema.Resource {
	timeout := schema.DefaultTimeout(20 * time.Minute)
	r := &schema.Resource{
		CreateContext: l.onCreate,
		ReadContext:   l.onRead,
		UpdateContext: l.onUpdate,
		DeleteContext: l.onDelete,
		Timeouts:      &schema.ResourceTimeout{Create: timeout, Update: timeout, Delete: timeout},
		Schema: map[string]*schema.Schema{
			"owner":   {Type: schema.TypeString, Required: true},
			"zone":    {Type: schema.TypeString, Required: true, ForceNew: true},
			"enabled": {Type: schema.TypeBool, Optional: true, Default: true},
			"size":    {Type: schema.TypeInt, Optional: true, ValidateFunc: validation.IntAtLeast(1)},
			"minutes": {Type: schema.TypeInt, Optional: true, Computed: true, ConflictsWith: []string{"seconds"}, ValidateFunc: validation.IntAtLeast(1)},
			"seconds": {Type: schema.TypeInt, Optional: true, Computed: true, ConflictsWith: []string{"minutes"}},
			"token":   {Type: schema.TypeString, Computed: true},
			"key": {
				Type: schema.TypeString, Optional: true, ForceNew: true, Sensitive: true,
				StateFunc: func(key any) string { return digest(key.(string)) },
			},
			"policy": {
				Type: schema.TypeString, Optional: true,
				DiffSuppressFunc: func(_, old, next string, _ *schema.ResourceData) bool { return sameJSON(old, next) },
			},
			"rules": {Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"port": {Type: schema.TypeInt, Required: true},
				"note": {Type: schema.TypeString, Optional: true},
				"uid":  {Type: schema.TypeString, Computed: true},
			}}},
		},
	}
	if l.named {
		r.Schema["path"] = &schema.Schema{Type: schema.TypeString, Required: true, ForceNew: true}
	}
	if !l.digestID {
		r.Importer = &schema.ResourceImporter{StateContext: l.onImport}
	}
	if isVersion2 {
		r.StateUpgraders = []schema.StateUpgrader{{
			Type: r.CoreConfigSchema().ImpliedType(),
			Upgrade: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
				state["tier"] = defaultTier
				return state, nil
			},
		}}
		r.SchemaVersion = 1
		r.Schema["tier"] = &schema.Schema{Type: schema.TypeString, Optional: true, Default: defaultTier}
	}
	return r
}

func (l legacy) onCreate(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	made, err := l.create(ctx, l.wanted(d))
	if err != nil {
		return diag.FromErr(err)
	}
	return diag.FromErr(errors.Join(l.store(d, made), l.waitUntilReady(ctx, made)))
}

func (l legacy) onRead(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	found, err := l.read(ctx, d.Id(), text(d, "path"))
	if errors.Is(err, errGone) {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.FromErr(err)
	}
	return diag.FromErr(l.store(d, found))
}

func (l legacy) onUpdate(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	made, err := l.update(ctx, d.Id(), l.wanted(d))
	if err != nil {
		// Without this the SDK stores the planned values.
		d.Partial(true)
		return diag.FromErr(err)
	}
	return diag.FromErr(errors.Join(l.store(d, made), l.waitUntilReady(ctx, made)))
}

func (l legacy) onDelete(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	return diag.FromErr(l.delete(ctx, d.Id(), text(d, "path")))
}

// An object with a twin brings it along, and ahead of itself.
func (l legacy) onImport(ctx context.Context, d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
	found, err := l.read(ctx, d.Id(), "")
	if err != nil || found.Twin == "" {
		return []*schema.ResourceData{d}, err
	}
	twin := l.resource().Data(nil)
	twin.SetType("legacy_" + l.name)
	twin.SetId(found.Twin)
	return []*schema.ResourceData{twin, d}, nil
}

func (l legacy) wanted(d *schema.ResourceData) object {
	wanted := object{
		Owner: text(d, "owner"), Path: text(d, "path"), Zone: text(d, "zone"), Key: text(d, "key"),
		Policy: text(d, "policy"), Tier: text(d, "tier"), Enabled: d.Get("enabled").(bool),
		Size: int64(d.Get("size").(int)), Minutes: int64(d.Get("minutes").(int)),
	}
	if d.HasChange("seconds") {
		wanted.Minutes = int64(d.Get("seconds").(int) / 60)
	}
	for _, member := range d.Get("rules").(*schema.Set).List() {
		// The SDK can show a removed member as an empty one.
		if fields := member.(map[string]any); fields["port"] != 0 {
			wanted.Rules = append(wanted.Rules, rule{Port: int64(fields["port"].(int)), Note: fields["note"].(string)})
		}
	}
	return wanted
}

func (l legacy) store(d *schema.ResourceData, found object) (err error) {
	var rules []any
	for _, r := range found.Rules {
		rules = append(rules, map[string]any{"port": int(r.Port), "note": r.Note, "uid": r.UID})
	}
	values := map[string]any{
		"owner": found.Owner, "zone": found.Zone, "enabled": found.Enabled, "size": found.Size,
		"minutes": found.Minutes, "seconds": found.Minutes * 60, "policy": found.Policy,
		"rules": rules, "token": found.Token,
	}
	if l.named {
		values["path"] = found.Path
	}
	if isVersion2 {
		values["tier"] = found.Tier
	}
	d.SetId(l.idOf(found))
	for name, value := range values {
		err = errors.Join(err, d.Set(name, value))
	}
	return err
}

// The empty text for an attribute that this resource lacks.
func text(d *schema.ResourceData, name string) string {
	value, _ := d.Get(name).(string)
	return value
}
