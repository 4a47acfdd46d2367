package behaviour

import (
	"reflect"
	"strings"
	"testing"

	"corbel.test/pulumi/sdks/acme"
	"corbel.test/pulumi/sdks/acme/config"
	"corbel.test/pulumi/sdks/acme/left"
	"corbel.test/pulumi/sdks/acme/right"
	"corbel.test/pulumi/sdks/base"
	"corbel.test/pulumi/sdks/param"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/internals"
)

type object = map[string]any
type secret struct{ value any }

// echo answers every request with its own inputs, and keeps the last registration.
type echo struct{ last pulumi.MockResourceArgs }

func (m *echo) NewResource(args pulumi.MockResourceArgs) (string, resource.PropertyMap, error) {
	m.last = args
	state := args.Inputs.Copy()
	if args.Name == "second" {
		state["peer"] = resource.MakeCustomResourceReference("urn:pulumi:s::p::acme:index:Widget::first", "first-id", "")
	}
	return args.Name + "-id", state, nil
}

func (*echo) Call(args pulumi.MockCallArgs) (resource.PropertyMap, error) {
	return args.Args, nil
}

func (*echo) MethodCall(args pulumi.MockCallArgs) (resource.PropertyMap, error) {
	return args.Args, nil
}

func (m *echo) input(name string) any {
	return m.last.Inputs[resource.PropertyKey(name)].MapRepl(nil, plain)
}

func plain(v resource.PropertyValue) (any, bool) {
	switch {
	case v.IsSecret():
		return secret{v.SecretValue().Element.MapRepl(nil, plain)}, true
	case v.IsComputed():
		return "<unknown>", true
	}
	return nil, false
}

func run(t *testing.T, program func(ctx *pulumi.Context), opts ...pulumi.RunOption) *echo {
	t.Helper()
	mocks := &echo{}
	err := pulumi.RunErr(func(ctx *pulumi.Context) error {
		program(ctx)
		return nil
	}, append(opts, pulumi.WithMocks("p", "s", mocks))...)
	if err != nil {
		t.Fatal(err)
	}
	return mocks
}

func register(t *testing.T, args acme.WidgetArgs, opts ...pulumi.ResourceOption) *echo {
	t.Helper()
	args.Name = pulumi.String("n")
	return run(t, func(ctx *pulumi.Context) { must(acme.NewWidget(ctx, "w", &args, opts...)) })
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func await(ctx *pulumi.Context, output pulumi.Output) any {
	return must(internals.UnsafeAwaitOutput(ctx.Context(), output)).Value
}

func equal(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestZeroSecretsAreSentSecret(t *testing.T) {
	m := register(t, acme.WidgetArgs{Text: pulumi.String(""), Count: pulumi.Int(0), Flag: pulumi.Bool(false)})
	equal(t, []any{m.input("text"), m.input("count"), m.input("flag"), m.input("token")},
		[]any{secret{""}, secret{0.0}, secret{false}, nil})
}

func TestEnvironmentDefaults(t *testing.T) {
	equal(t, register(t, acme.WidgetArgs{}).input("verbose"), true)
	t.Setenv("ACME_LOUD", "perhaps")
	equal(t, register(t, acme.WidgetArgs{}).input("verbose"), true)
	t.Setenv("ACME_VERBOSE", "false")
	t.Setenv("ACME_TOKEN", "hunter2")
	m := register(t, acme.WidgetArgs{})
	equal(t, []any{m.input("verbose"), m.input("token")}, []any{false, secret{"hunter2"}})
	equal(t, register(t, acme.WidgetArgs{Verbose: pulumi.Bool(true)}).input("verbose"), true)
}

func TestPlainSecretsAndDefaults(t *testing.T) {
	m := run(t, func(ctx *pulumi.Context) {
		specs := []acme.LimitsArgs{{Cpu: pulumi.Float64(1)}}
		must(acme.NewSite(ctx, "s", &acme.SiteArgs{Key: pulumi.StringRef(""), Specs: specs, Title: pulumi.String("t")}))
	})
	equal(t, m.last.Inputs.MapRepl(nil, plain),
		object{"key": secret{""}, "specs": secret{[]any{object{"cpu": 1.0}}}, "tier": "pro", "title": "t"})
	equal(t, m.last.RegisterRPC.Remote, true)
}

func TestSecretsThatHoldPlainCollections(t *testing.T) {
	m := run(t, func(ctx *pulumi.Context) {
		vault := &acme.VaultArgs{Keys: []pulumi.StringInput{pulumi.String("k").ToStringOutput()}}
		peer := must(acme.NewSite(ctx, "peer", nil))
		other := pulumi.Array{peer, pulumi.NewStringAsset("a")}
		must(acme.NewSafe(ctx, "s", &acme.SafeArgs{Vaults: acme.VaultArray{vault}, Other: other}))
	})
	equal(t, m.input("vaults"), secret{[]any{object{"keys": []any{"k"}}}})
	other := m.last.Inputs["other"].ArrayValue()
	equal(t, []bool{other[0].IsResourceReference(), other[1].IsAsset()}, []bool{true, true})
}

func TestNestedDefaultsKeepKnownMembersVisible(t *testing.T) {
	unknown := pulumi.UnsafeUnknownOutput(nil).ApplyT(func(any) string { return "" }).(pulumi.StringOutput)
	spec := acme.SpecArgs{Label: unknown, Limits: acme.LimitsArgs{Note: pulumi.String("seen")}}
	for _, input := range []acme.SpecPtrInput{spec, &spec, acme.SpecPtr(&spec)} {
		m := run(t, func(ctx *pulumi.Context) {
			must(acme.NewWidget(ctx, "w", &acme.WidgetArgs{Name: pulumi.String("n"), Spec: input}))
		}, func(info *pulumi.RunInfo) { info.DryRun = true })
		sent := m.last.RegisterRPC.Object.AsMap()["spec"]
		equal(t, sent, object{
			"label":  "04da6b54-80e4-46f7-96ec-b56ff0331ba9",
			"tier":   "free",
			"limits": object{"cpu": 2.0, "note": "seen"},
		})
	}
}

func TestNestedDefaultsGoThroughOutputs(t *testing.T) {
	spec := acme.SpecArgs{Limits: acme.LimitsArgs{}}
	for _, input := range []acme.SpecPtrInput{spec.ToSpecOutput(), spec.ToSpecPtrOutput()} {
		equal(t, register(t, acme.WidgetArgs{Spec: input}).input("spec"), object{"tier": "free", "limits": object{"cpu": 2.0}})
	}
	equal(t, register(t, acme.WidgetArgs{}).input("spec"), nil)
	equal(t, register(t, acme.WidgetArgs{Spec: acme.SpecPtr(nil)}).input("spec"), nil)
	equal(t, register(t, acme.WidgetArgs{Spec: acme.SpecArgs{Tier: acme.TierPtr("pro")}}).input("spec"), object{"tier": "pro"})
}

func TestRequiredAndConstant(t *testing.T) {
	run(t, func(ctx *pulumi.Context) {
		_, err := acme.NewWidget(ctx, "w", nil)
		equal(t, err.Error(), "missing required argument Name")

		args := &acme.WidgetArgs{Name: pulumi.String("n")}
		first := must(acme.NewWidget(ctx, "first", args))
		equal(t, *args, acme.WidgetArgs{Name: pulumi.String("n")})
		urn := await(ctx, first.URN()).(pulumi.URN)
		equal(t, await(ctx, must(acme.NewWidget(ctx, "again", nil, pulumi.URN_(string(urn)))).Name), "n")
	})
	equal(t, register(t, acme.WidgetArgs{Kind: pulumi.String("other")}).input("kind"), "widget")
}

func TestOptionsMergeWithTheCallers(t *testing.T) {
	rpc := register(t, acme.WidgetArgs{}).last.RegisterRPC
	equal(t, []string{rpc.Version, rpc.PluginDownloadURL}, []string{"1.2.3", "https://example.com/plugins"})
	equal(t, len(rpc.Aliases)+len(rpc.AliasURNs), 1)

	rpc = register(t, acme.WidgetArgs{}, pulumi.Version("9.0.0"),
		pulumi.AdditionalSecretOutputs([]string{"name"}), pulumi.ReplaceOnChanges([]string{"spec"})).last.RegisterRPC
	equal(t, rpc.Version, "9.0.0")
	equal(t, rpc.AdditionalSecretOutputs, []string{"name", "text"})
	equal(t, rpc.ReplaceOnChanges, []string{"spec", "name"})
}

func TestGetKeepsStateSecret(t *testing.T) {
	m := run(t, func(ctx *pulumi.Context) {
		must(acme.GetWidget(ctx, "w", pulumi.ID("i"), &acme.WidgetState{Text: pulumi.String("x")}))
	})
	equal(t, m.input("text"), secret{"x"})
	equal(t, []any{m.last.ID, m.last.ReadRPC.AdditionalSecretOutputs}, []any{"i", []string{"text"}})
}

func TestOddPropertyNames(t *testing.T) {
	s := func(text string) pulumi.String { return pulumi.String(text) }
	m := run(t, func(ctx *pulumi.Context) {
		w := must(acme.NewWidget(ctx, "w", &acme.WidgetArgs{
			Name: s("n"), WithDash: s("with-dash"), X__proto__: s("__proto__"), X名前: s("名前"),
			A_b: s(`a"b`), A_b_2: s("a.b"), A_b_3: s(`a\b`), A_b_4: s("a`b"),
		}))
		equal(t, await(ctx, w.A_b_4.Elem()), "a`b")
		equal(t, await(ctx, w.ToWidgetOutput().X__proto__().Elem()), "__proto__")
	})
	for _, name := range []string{"with-dash", "a.b", "__proto__", `a"b`, "a`b", `a\b`, "名前"} {
		equal(t, m.input(name), name)
	}
}

func TestOutputsAndReferences(t *testing.T) {
	run(t, func(ctx *pulumi.Context) {
		first := must(acme.NewWidget(ctx, "first", &acme.WidgetArgs{
			Name: pulumi.String("n"),
			Spec: acme.SpecArgs{Tier: acme.TierPro},
			Grid: acme.LimitsArrayArray{acme.LimitsArray{acme.LimitsArgs{Note: pulumi.String("corner")}}},
		}))
		zero := pulumi.Int(0)
		equal(t, await(ctx, first.Grid.Index(zero).Index(zero).Note().Elem()), "corner")
		equal(t, await(ctx, first.Grid.Index(pulumi.Int(5))), []acme.Limits(nil))
		equal(t, await(ctx, first.Spec.Tier().ToStringPtrOutput().Elem()), "pro")
		equal(t, await(ctx, first.Spec.Limits().Cpu()), (*float64)(nil))
		equal(t, await(ctx, first.Id), "first-id")
		equal(t, strings.HasSuffix(await(ctx, first.Urn.Elem()).(string), "::first"), true)

		second := must(acme.NewWidget(ctx, "second", &acme.WidgetArgs{Name: pulumi.String("m")}))
		equal(t, await(ctx, second.Peer.Name()), "n")
		equal(t, await(ctx, second.Peer.Id()), "first-id")
	})
}

func TestTypesFromElsewhere(t *testing.T) {
	var region acme.RegionPtrInput = pulumi.String("south")
	m := register(t, acme.WidgetArgs{
		Node:   left.NodeArgs{Right: right.EdgeArgs{Left: left.NodePtr(&left.NodeArgs{Name: pulumi.String("end")})}},
		Deep:   pulumi.ArrayArrayArray{pulumi.ArrayArray{pulumi.Array{pulumi.ToStringArray([]string{"x"})}}},
		Region: region,
		Manual: acme.Manual{Extra: 1},
		Pod:    base.PodTypeArgs{},
		Status: pulumi.StringMap{"phase": pulumi.String("up")},
	})
	equal(t, m.input("node"), object{"right": object{"left": object{"name": "end"}}})
	equal(t, m.input("deep"), []any{[]any{[]any{[]any{"x"}}}})
	equal(t, []any{m.input("region"), m.input("manual"), m.input("pod"), m.input("status")},
		[]any{"south", object{"extra": 1.0}, object{"image": "scratch"}, object{"phase": "up"}})
}

func TestFunctions(t *testing.T) {
	run(t, func(ctx *pulumi.Context) {
		equal(t, must(acme.LookupWidget(ctx, nil)).Page, 1)
		result := acme.LookupWidgetOutput(ctx, acme.LookupWidgetOutputArgs{Name: pulumi.ToSecret("n").(pulumi.StringOutput)})
		equal(t, await(ctx, result), acme.LookupWidgetResult{Name: "n", Page: 1})
		equal(t, pulumi.IsSecret(result.Name()), true)
		equal(t, must(acme.First(ctx, []string{"a"}, nil)), []string{"a"})
		equal(t, await(ctx, acme.FirstOutput(ctx, pulumi.ToStringArray([]string{"b"}), nil)), []string{"b"})
	})
}

func TestMethods(t *testing.T) {
	run(t, func(ctx *pulumi.Context) {
		w := must(acme.NewWidget(ctx, "w", &acme.WidgetArgs{Name: pulumi.String("n")}))
		equal(t, await(ctx, must(w.Lifted(ctx, &acme.WidgetLiftedArgs{Text: pulumi.String("a")}))), "a")
		equal(t, await(ctx, must(w.Whole(ctx, &acme.WidgetWholeArgs{Text: pulumi.String("b")})).Text().Elem()), "b")
		equal(t, must(w.Direct(ctx, &acme.WidgetDirectArgs{Res: pulumi.String("c")})), "c")
		_, err := w.Direct(ctx, &acme.WidgetDirectArgs{Res: pulumi.ToSecret("hunter2").(pulumi.StringOutput)})
		equal(t, err.Error(), "acme:index:Widget/direct must return a plain value, but its provider returned a secret")
	})
}

func TestConfig(t *testing.T) {
	run(t, func(ctx *pulumi.Context) {
		equal(t, []any{config.GetRegion(ctx), config.GetRetries(ctx)}, []any{"north", 3})
		t.Setenv("ACME_REGION", "east")
		equal(t, config.GetRegion(ctx), "east")
	})
	run(t, func(ctx *pulumi.Context) {
		equal(t, []any{config.GetRegion(ctx), config.GetRetries(ctx)}, []any{"west", 0})
	}, func(info *pulumi.RunInfo) {
		info.Config = map[string]string{"acme:region": "west", "acme:Retries": "0"}
	})
}

func TestParameterizedPackage(t *testing.T) {
	m := run(t, func(ctx *pulumi.Context) { must(param.NewThing(ctx, "t", nil)) })
	equal(t, m.last.RegisterRPC.PackageRef != "", true)
}
