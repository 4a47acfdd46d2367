package main

import (
	"encoding/json"
	"os"
	"sync"

	dns "corbel.test/pulumi/sdks/my-dns"
	aux "corbel.test/pulumi/sdks/my-dns/com1_/aux_"
	zonedata "corbel.test/pulumi/sdks/my-dns/zone-data"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

type object = map[string]any

type recorder struct {
	sync.Mutex
	sent object
}

func (r *recorder) keep(name string, request object) {
	r.Lock()
	defer r.Unlock()
	r.sent[name] = request
}

func (r *recorder) NewResource(args pulumi.MockResourceArgs) (string, resource.PropertyMap, error) {
	r.keep(args.Name, object{"type": args.TypeToken, "inputs": args.RegisterRPC.Object.AsMap()})
	return args.Name, nil, nil
}

func (r *recorder) Call(args pulumi.MockCallArgs) (resource.PropertyMap, error) {
	r.keep(args.Token, object{"inputs": args.Args.Mappable()})
	return resource.NewPropertyMapFromMap(object{"user": "hunter2"}), nil
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](_ T, err error) { check(err) }

func program(ctx *pulumi.Context) error {
	must(dns.NewCases(ctx, "cases", nil))
	must(dns.NewShapes(ctx, "shapes", nil))
	check(dns.LookupCases(ctx, nil))

	recordSet := zonedata.RecordSetArgs{RoutingPolicy: zonedata.RoutingPolicySimple}
	must(zonedata.NewARecord(ctx, "record", &zonedata.ARecordArgs{RecordSet: recordSet}))
	check(zonedata.FindRecord(ctx, &zonedata.FindRecordArgs{RecordSet: &zonedata.RecordSet{}}))

	must(dns.NewAccount(ctx, "direct", &dns.AccountArgs{
		Login: dns.LoginArgs{User: pulumi.String("u")},
		Outer: &dns.OuterArgs{Login: dns.LoginArgs{}, Key: dns.KeyArgs{}},
		Fixed: dns.FixedArgs{},
	}))
	must(dns.NewAccount(ctx, "outputs", &dns.AccountArgs{
		Login: dns.LoginArgs{}.ToLoginOutput(),
		Outer: dns.OuterArgs{Login: dns.LoginArgs{}}.ToOuterPtrOutput(),
	}))
	given := dns.LoginArgs{Token: pulumi.String("mine")}.ToLoginPtrOutput()
	must(dns.NewAccount(ctx, "given", &dns.AccountArgs{Login: given}))
	must(dns.NewProvider(ctx, "provider", &dns.ProviderArgs{Login: dns.LoginArgs{}}))
	me := dns.WhoAmIOutput(ctx, dns.WhoAmIOutputArgs{})
	other := dns.WhoIsOutput(ctx, dns.WhoIsOutputArgs{Fixed: dns.FixedArgs{}})
	must(dns.NewAccount(ctx, "echoed", &dns.AccountArgs{
		Login: dns.LoginArgs{User: me.User(), Token: pulumi.String("mine")},
		Outer: dns.OuterArgs{Login: dns.LoginArgs{User: other.User(), Token: pulumi.String("mine")}},
	}))

	must(dns.NewPrn(ctx, "prn", nil))
	must(aux.NewCon(ctx, "con", &aux.ConArgs{Nul: aux.NulArgs{Text: pulumi.String("t")}}))
	must(aux.NewCon(ctx, "imported", nil))
	// The test spells these names out.
	must(dns.NewLONG(ctx, "long", nil))
	check(dns.LookupLONG(ctx))
	return nil
}

func main() {
	mocks := &recorder{sent: object{}}
	check(pulumi.RunErr(program, pulumi.WithMocks("project", "stack", mocks)))
	check(json.NewEncoder(os.Stdout).Encode(mocks.sent))
}
