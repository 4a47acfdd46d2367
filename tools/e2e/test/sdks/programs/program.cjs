const [sdk, long] = process.argv.slice(2);
const { createRequire } = require("node:module");

// An SDK can load itself by name, through the same `exports` as its users do.
const load = createRequire(`${sdk}/index.js`);
const pulumi = load("@pulumi/pulumi");
const dns = load("@pulumi/my-dns");

const sent = {};
process.on("exit", () => console.log(JSON.stringify(sent)));

const mocks = {
  newResource: ({ name }) => ({ id: name, state: {} }),
  call({ token, inputs }) {
    sent[token] = { inputs };
    return { user: "hunter2" };
  },
};

pulumi.runtime.setMocks(mocks).then(() => {
  // The mocks would move each secret to the top of its input, so read the request itself.
  const monitor = pulumi.runtime.getMonitor();
  const register = monitor.registerResource.bind(monitor);
  monitor.registerResource = (request, reply) => {
    const inputs = request.getObject().toJavaScript();
    sent[request.getName()] = { type: request.getType(), inputs };
    return register(request, reply);
  };

  new dns.Cases("cases");
  new dns.Shapes("shapes");
  dns.getCases();

  const recordSet = { "routing-policy": dns.zone_data.RoutingPolicy.Simple };
  new dns.zone_data.ARecord("record", { "record-set": recordSet });
  dns.zone_data.findRecord({ "record-set": {} });

  new dns.Account("direct", { login: { user: "u" }, outer: { login: {}, key: {} }, fixed: {} });
  new dns.Account("outputs", { login: pulumi.output({}), outer: pulumi.output({ login: {} }) });
  new dns.Account("given", { login: pulumi.output({ token: "mine" }) });
  new dns.Provider("provider", { login: {} });
  new dns.Account("echoed", {
    login: { user: dns.whoAmIOutput().user, token: "mine" },
    outer: { login: { user: dns.whoIsOutput({ fixed: {} }).user, token: "mine" } },
  });

  new (load("@pulumi/my-dns/prn").Prn)("prn");
  new dns.com1.aux.Con("con", { nul: { text: "t" } });
  new (load("@pulumi/my-dns/com1/aux").Con)("imported");
  new dns[long]("long");
  dns[`get${long}`]();
});
