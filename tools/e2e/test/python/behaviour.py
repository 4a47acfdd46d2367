"""What the SDKs of behaviour-schemas.ts send and give back."""

import asyncio
import copy
import faulthandler
import json
import os
import pprint
import sys
import unittest
import warnings
from unittest import mock

import pulumi
import pulumi_shop as shop
from monitor import SIGNATURE, UNKNOWN, drain, secret, settle, start
from pulumi.runtime.sync_await import _sync_await

LOADED_AT_START = set(sys.modules)


class Behaviour(unittest.TestCase):
    def setUp(self):
        self.monitor = start(preview="preview" in self.id())

    def request(self):
        drain()
        return self.monitor.requests[-1]

    def sent(self, resource):
        settle(resource.urn)
        return self.request().get("object", {})

    def test_submodules_load_on_first_use(self):
        self.assertNotIn("pulumi_shop.net", LOADED_AT_START)
        self.assertIn("net", dir(shop))
        self.assertEqual(shop.net.v1.Link.__name__, "Link")
        self.assertFalse(hasattr(shop, "nte"))

    def test_keywords_args_classes_and_dicts_send_the_same(self):
        rule = {"ruleName": "r", "maxAge": 60, "peer": {"hostName": "h", "rule": {"maxAge": 0}}}
        labels = {"my_key": {"labelText": "t"}}
        expected = {"displayName": "d", "apiVersion": "v1", "rules": [rule], "labels": labels}
        peer = shop.net.v1.PeerArgs(host_name="h", rule=shop.RuleArgs(max_age=0))
        classes = dict(
            display_name="d",
            rules=[shop.RuleArgs(rule_name="r", peer=peer)],
            labels={"my_key": shop.LabelArgs(label_text="t")},
        )
        dicts = dict(
            display_name="d",
            rules=[{"rule_name": "r", "peer": {"host_name": "h", "rule": {"max_age": 0}}}],
            labels={"my_key": {"label_text": "t"}},
        )
        for values in (classes, dicts):
            self.assertEqual(self.sent(shop.Store("a", **values)), expected)
            self.assertEqual(self.sent(shop.Store("b", shop.StoreArgs(**values))), expected)
            self.assertEqual(self.sent(shop.Store("c", args=shop.StoreArgs(**values))), expected)

    def test_mistakes_are_refused(self):
        with self.assertRaisesRegex(TypeError, "Missing required property 'display_name'"):
            shop.Store("a")
        with self.assertRaisesRegex(TypeError, "displayname"):
            shop.Store("a", displayname="d")
        with self.assertRaisesRegex(TypeError, "display_name"):
            shop.Store("a", shop.StoreArgs(display_name="d"), display_name="e")
        with self.assertRaisesRegex(TypeError, "ResourceOptions"):
            shop.Store("a", {"display_name": "d"})

    def test_preview_keeps_known_members_beside_an_unknown(self):
        unknown = shop.net.v1.Link("link").display_name
        sent = self.sent(shop.Store("a", display_name="d", rules=[{"rule_name": unknown}]))
        self.assertEqual(sent["rules"], [{"ruleName": UNKNOWN, "maxAge": 60}])

    def test_outputs_and_awaitables_are_translated_inside(self):
        later = asyncio.sleep(0, {"rule_name": "b"})
        rules = [pulumi.Output.secret({"rule_name": "a"}), later]
        self.assertEqual(
            self.sent(shop.Store("a", display_name="d", rules=rules))["rules"],
            [secret({"ruleName": "a", "maxAge": 60}), {"ruleName": "b", "maxAge": 60}],
        )

    def test_unions(self):
        for given, wire in [
            ("text", "text"),
            ({"kind": "circle", "line_width": "1"}, {"kind": "circle", "line-width": "1"}),
            ({"kind": "square", "line_width": "1"}, {"kind": "square", "lineWidth": "1"}),
            (shop.SquareArgs(), {"kind": "square"}),
            ([{"rule_name": "r"}], [{"ruleName": "r", "maxAge": 60}]),
        ]:
            self.monitor.response = {"shape": wire}
            store = shop.Store("a", display_name="d", shape=given)
            self.assertEqual(self.sent(store)["shape"], wire)
            self.assertEqual(settle(store.shape), wire)

    def test_falsy_secrets_are_sent_secret(self):
        sent = self.sent(shop.Vault("a", text="", count=0, flag=False, note="n"))
        expected = {"text": secret(""), "count": secret(0), "flag": secret(False), "note": "n"}
        self.assertEqual(sent, expected)

    def test_text_stays_text(self):
        text = json.loads(os.environ["BREAKOUT"])
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            self.assertEqual(self.sent(shop.Vault("a")), {"note": text})
        self.assertIn(text, [str(warning.message) for warning in caught])
        self.assertIn('"""\'\'\'"""" + boom() + "\\\n', shop.Vault.__doc__)

    def test_provider_inputs(self):
        with mock.patch.dict(os.environ, SHOP_INSECURE="false", SHOP_TOKEN="t"):
            sent = self.sent(shop.Provider("p", region="eu", rules=[{"rule_name": "r"}]))
        self.assertEqual(self.request()["type"], "pulumi:providers:shop")
        self.assertEqual(json.loads(sent.pop("rules")["value"]), [{"ruleName": "r", "maxAge": 60}])
        self.assertEqual(sent, {"region": "eu", "insecure": "false", "token": secret("t")})
        with mock.patch.dict(os.environ, SHOP_INSECURE="perhaps"):
            self.assertEqual(self.sent(shop.Provider("q")), {"insecure": "true"})

    def test_config(self):
        self.assertEqual((shop.config.max_retries, shop.config.annotations), (3, None))
        with mock.patch.dict(os.environ, SHOP_RETRIES="0"):
            self.assertEqual(shop.config.max_retries, 0)
        pulumi.runtime.set_config("shop:verbose", "false")
        self.assertIs(shop.config.verbose, False)

    def test_hostile_names(self):
        keys = {
            "with_dash": "with-dash", "a_b": "a.b", "__proto__": "__proto__", "args": "args",
            "resource_name": "resourceName", "opts": "opts", "lambda_": "lambda", "str": "str",
            "self": "self", "foo_bar_": "fooBar", "foo_bar": "foo_bar", "_name_": "_name",
        }
        wire = {key: key for key in keys.values()}
        self.monitor.response = {key: key.upper() for key in wire}
        self.assertEqual(self.sent(shop.Odd("a", shop.OddArgs(**keys))), wire)
        keywords = {n + "_" * (n in ("opts", "resource_name")): key for n, key in keys.items()}
        odd = shop.Odd("b", **keywords)
        self.assertEqual(self.sent(odd), wire)
        for name, key in keys.items():
            self.assertEqual(settle(getattr(odd, name)), key.upper())

    def test_options_merge_with_the_callers(self):
        opts = pulumi.ResourceOptions(additional_secret_outputs=["tier"], replace_on_changes=["tier"])
        self.sent(shop.Store("a", opts, display_name="d"))
        request = self.request()
        self.assertCountEqual(request["additionalSecretOutputs"], ["accessKey", "tier"])
        self.assertCountEqual(request["replaceOnChanges"], ["displayName", "tier"])
        self.assertEqual(request["aliases"][0]["spec"]["type"], "shop:index:Shop")
        self.assertEqual(request["version"], "1.2.3-alpha.4")
        self.assertEqual(request["pluginDownloadURL"], "https://example.com/plugins")
        self.sent(shop.Store("b", pulumi.ResourceOptions(version="9.0.0"), display_name="d"))
        self.assertEqual(self.request()["version"], "9.0.0")

    def test_outputs_are_typed_and_references_rebuilt(self):
        urn = "urn:pulumi:stack::project::shop:net/v1:Link::link"
        self.monitor.response = {
            "labels": {"myKey": {"labelText": "t", "items": ["i"]}},
            "tier": "ON",
            "itemCount": 2,
            "peer": {SIGNATURE: "5cf8f73096256a8f31e491e813e4eb8e", "urn": urn, "id": "id"},
        }
        store = shop.Store("a", display_name="d", tier=shop.Tier.ASTERISK, policy=shop.Policy("p"))
        self.assertEqual([self.sent(store)[key] for key in ("tier", "policy")], ["*", "p"])
        label = settle(store.labels)["myKey"]
        self.assertEqual((type(label), label.label_text, label.items), (shop.outputs.Label, "t", ["i"]))
        self.assertIs(settle(store.tier), shop.Tier.ON_)
        self.assertIs(type(settle(store.item_count)), int)
        peer = settle(store.peer)
        self.assertEqual((type(peer), settle(peer.display_name)), (shop.net.v1.Link, "rebuilt"))

    def test_properties_named_like_methods_of_dict(self):
        for wire in ({"keys": "k", "values": ["v"], "items": False}, {"keys": "k"}):
            self.monitor.response = {"filter": wire}
            output = shop.Gate("a").filter
            self.assertEqual(settle(pulumi.Output.all(output)), [wire])
            self.assertEqual(json.loads(settle(pulumi.Output.json_dumps({"f": output}))), {"f": wire})
            value = settle(output)
            self.assertEqual(json.loads(json.dumps(value)), wire)
            self.assertEqual(json.loads(pulumi.runtime.to_json(value)), wire)
            expected = [wire.get(name) for name in ("keys", "values", "items")]
            self.assertEqual([value.keys, value.values, value.items], expected)
            self.assertEqual(settle(output.values), wire.get("values"))
            for copied in (copy.copy(value), copy.deepcopy(value)):
                self.assertEqual([copied.keys, copied.values, copied.items], expected)
            self.assertEqual(pprint.pformat(value, width=20), pprint.pformat(wire, width=20))

    @mock.patch.dict(os.environ, SHOP_KEY="k")
    def test_a_dict_gets_the_defaults_of_the_member_that_its_tag_names(self):
        login = {"probeKind": "ssh", "maxTries": 2, "apiKey": secret("k")}
        for given, wire in [
            ({"probe_kind": "ping"}, {"probeKind": "ping", "maxTries": 1, "apiKey": "k"}),
            ({"probe_kind": "ssh"}, login),
            ({"probeKind": "ssh"}, login),
            ({"probe_kind": "newer", "max_tries": 3}, {"probeKind": "newer", "maxTries": 3}),
        ]:
            self.assertEqual(self.sent(shop.Watch("a", probes=[given]))["probes"], [wire])
        later = {"probe_kind": pulumi.Output.from_input("ssh")}
        sent = self.sent(shop.Watch("b", probes=[later]))
        self.assertEqual(sent["probes"], [login])

    def test_a_tag_is_never_overwritten_by_another_member_s_constant(self):
        for tag, kind in [(pulumi.Output.from_input("square"), "square"), ("star", "star")]:
            store = shop.Store("a", display_name="d", shape={"kind": tag})
            self.assertEqual(self.sent(store)["shape"], {"kind": kind})

    @mock.patch.dict(os.environ, SHOP_KEY="k")
    def test_a_secret_union_hides_what_the_environment_puts_inside_it(self):
        ping = {"maxTries": 1, "apiKey": "k"}
        watch = shop.Watch("a", locker={"either": {}, "preset": {}, "inner": {"either": [{}]}})
        self.assertEqual(
            self.sent(watch)["locker"],
            {"either": secret(ping), "preset": secret(ping), "inner": secret({"either": [ping]})},
        )

    def test_a_union_arrives_as_the_class_that_its_tag_names(self):
        future = {"protocol": "sctp", "portRange": "3"}
        ports = [{"protocol": "udp", "portRange": "1"}, {"protocol": "tcp", "added": 1}, future]
        self.monitor.response = {"ports": ports, "shape": {"kind": "square", "lineWidth": "2"}}
        gate = shop.Gate("a")
        udp, tcp, unknown = settle(gate.ports)
        self.assertEqual([type(udp), type(tcp), unknown], [shop.outputs.Udp, shop.outputs.Tcp, future])
        self.assertEqual([udp.port_range, udp["portRange"], udp.get("portRange")], ["1"] * 3)
        self.assertEqual(["portRange" in udp, "portRange" in tcp, tcp.get("portRange", 0)], [True, False, 0])
        self.assertIs(udp.protocol, shop.Protocol.UDP)
        self.assertEqual((type(settle(gate.shape)), settle(gate.shape.line_width)), (shop.outputs.Square, "2"))
        self.monitor.response = {"shape": "text"}
        self.assertEqual(settle(shop.Gate("b").shape), "text")

    def test_other_places_of_settings_and_enums(self):
        from pulumi_shop.config import vars as settings
        from pulumi_shop.outputs import Protocol
        from pulumi_shop.store import Tier

        self.assertEqual((settings.max_retries, shop.config.vars.max_retries), (3, 3))
        self.assertEqual((Protocol, Tier), (shop.Protocol, shop.Tier))

    def test_readable_enum_members(self):
        members = {name: member.value for name, member in shop.Scope.__members__.items()}
        self.assertEqual(members, {
            "TAG_S_ONLY": "TAGS_ONLY", "TAGS_ONLY": "TAGS_ONLY", "TL_S_V1": "TLS-v1", "TLS_V1": "TLS-v1",
            "A_B_C": "A_B_C", "A_B_C_": "AB_C", "AB_C": "AB_C",
        })
        self.assertEqual(shop.Scope.TAGS_ONLY.name, "TAG_S_ONLY")

    def test_get(self):
        self.monitor.response = {"displayName": "found"}
        store = shop.Store.get("a", "the-id", access_key="k", main_label={"label_text": "t"})
        self.assertEqual(settle(store.display_name), "found")
        state = {"accessKey": secret("k"), "mainLabel": {"labelText": "t"}}
        self.assertEqual((self.request()["id"], self.request()["properties"]), ("the-id", state))

    def test_exists(self):
        self.assertIs(settle(shop.Store.exists("other")), False)
        self.assertIs(settle(shop.Store.exists("the-id", main_label={"label_text": "t"})), True)
        self.assertEqual(self.request()["properties"], {"mainLabel": {"labelText": "t"}})
        self.assertEqual(self.request()["version"], "1.2.3-alpha.4")

    def test_functions(self):
        self.monitor.response = {"mainLabel": {"labelText": "out"}}
        args = {"filters": [{"labelText": "in"}], "pageSize": 10}

        async def awaited():
            return await shop.get_store(filters=[shop.LabelArgs(label_text="in")])

        for call in (
            lambda: shop.get_store(filters=[{"label_text": "in"}]),
            lambda: settle(shop.get_store_output([{"label_text": pulumi.Output.from_input("in")}])),
            lambda: _sync_await(awaited()),
        ):
            self.assertEqual(call().main_label.label_text, "out")
            self.assertEqual((self.request()["args"], self.request()["version"]), (args, "1.2.3-alpha.4"))

    def test_positional_arguments_and_a_result_that_is_no_object(self):
        self.monitor.response = {"result": [{"labelText": "t"}]}
        self.assertEqual(shop.list_labels("z", "a")[0].label_text, "t")
        self.assertEqual(self.request()["args"], {"zone": "z", "area": "a"})
        self.assertEqual(settle(shop.list_labels_output("z"))[0].label_text, "t")

    def test_methods(self):
        cart = shop.Cart("cart")
        self.assertTrue(self.request()["remote"])
        self.monitor.response = {"ruleCount": 1}
        self.assertEqual(settle(cart.add_rule(new_rule={"rule_name": "r"})).rule_count, 1)
        self.assertEqual(self.request()["args"]["newRule"], {"ruleName": "r", "maxAge": 60})
        self.assertIn("::cart", self.request()["args"]["__self__"]["urn"])
        self.monitor.response = {"res": 7}
        self.assertEqual(repr(cart.total()), "7")
        self.monitor.response = {"res": secret(7)}
        with self.assertRaisesRegex(ValueError, "secret result"):
            cart.total()

    def test_parameterized_package_with_external_types(self):
        import pulumi_branch

        sent = self.sent(pulumi_branch.Outlet("a", rule={"rule_name": "r"}))
        self.assertEqual(sent, {"rule": {"ruleName": "r", "maxAge": 60}})
        self.assertEqual(self.request()["packageRef"], "mock-uuid")
        parameter = {"name": "branch", "version": "2.0.0", "value": "aGk="}
        package = {"name": "base", "version": "1.0.0", "parameterization": parameter}
        self.assertIn(package, self.monitor.requests)
        self.assertIsNone(pulumi_branch.ping())
        self.assertEqual(self.request()["packageRef"], "mock-uuid")


# An Output that fails inside Pulumi's runtime can leave a test waiting for ever.
faulthandler.dump_traceback_later(180, exit=True)
unittest.main()
