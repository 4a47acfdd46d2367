import json
import sys

import pulumi
import pulumi_my_dns as dns
from monitor import drain, start
from pulumi_my_dns.com1.aux import Con
from pulumi_my_dns.prn import Prn

monitor = start()
monitor.response = {"user": "hunter2"}

dns.Cases("cases")
dns.Shapes("shapes")
dns.get_cases()

record_set = dns.zone_data.RecordSetArgs(routing_policy=dns.zone_data.RoutingPolicy.SIMPLE)
dns.zone_data.ARecord("record", record_set=record_set)
dns.zone_data.find_record(record_set=dns.zone_data.RecordSet())

dns.Account("direct", login=dns.LoginArgs(user="u"), outer={"login": {}, "key": {}}, fixed={})
later = pulumi.Output.from_input
dns.Account("outputs", login=later(dns.LoginArgs()), outer=later({"login": {}}))
dns.Account("given", login=later({"token": "mine"}))
dns.Provider("provider", login={})
dns.Account(
    "echoed",
    login={"user": dns.who_am_i_output().user, "token": "mine"},
    outer={"login": {"user": dns.who_is_output(fixed={}).user, "token": "mine"}},
)

assert Prn is dns.Prn and Con is dns.com1.aux.Con
Prn("prn")
Con("con", nul={"text": "t"})
Con("imported")
getattr(dns, sys.argv[1])("long")
getattr(dns, f"get_{sys.argv[1].lower()}")()

drain()
sent = {
    request.get("name") or request["tok"]: {
        **({"type": request["type"]} if "type" in request else {}),
        "inputs": request.get("object", request.get("args", {})),
    }
    for request in monitor.requests
}
print(json.dumps(sent))
