"""Pulumi's mock monitor, made to record requests as they are on the wire."""

import asyncio
import logging

import pulumi
from google.protobuf import json_format, struct_pb2
from pulumi.runtime import mocks
from pulumi.runtime.proto import provider_pb2, resource_pb2
from pulumi.runtime.sync_await import _sync_await

SIGNATURE = "4dabf18193072939515e22adb298388d"
UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9"


def secret(value):
    return {SIGNATURE: "1b47061264138c4ac30d75fd1eb44270", "value": value}


class Monitor(mocks.MockMonitor):
    def __init__(self):
        super().__init__(None)
        self.requests = []
        self.response = {}

    def _answer(self, request):
        self.requests.append(json_format.MessageToDict(request))
        return json_format.ParseDict(self.response, struct_pb2.Struct())

    def RegisterResource(self, request):
        urn = self.make_urn("", request.type, request.name)
        return resource_pb2.RegisterResourceResponse(urn=urn, id="id", object=self._answer(request))

    def ReadResource(self, request):
        urn = self.make_urn("", request.type, request.name)
        return resource_pb2.ReadResourceResponse(urn=urn, properties=self._answer(request))

    def ExistsResource(self, request):
        self._answer(request)
        return resource_pb2.ExistsResourceResponse(exists=request.id == "the-id")

    def Invoke(self, request):
        if request.tok != "pulumi:pulumi:getResource":
            return resource_pb2.ResourceInvokeResponse(**{"return": self._answer(request)})
        found = {"urn": request.args["urn"], "id": "id", "state": {"displayName": "rebuilt"}}
        state = json_format.ParseDict(found, struct_pb2.Struct())
        return resource_pb2.ResourceInvokeResponse(**{"return": state})

    def Call(self, request):
        return provider_pb2.CallResponse(**{"return": self._answer(request)})

    def RegisterPackage(self, request):
        self._answer(request)
        return super().RegisterPackage(request)


def start(preview=False):
    asyncio.set_event_loop(asyncio.new_event_loop())
    monitor = Monitor()
    logger = logging.getLogger("engine")
    logger.addHandler(logging.NullHandler())
    pulumi.runtime.set_mocks(None, preview=preview, monitor=monitor, logger=logger)
    settle(pulumi.runtime.get_root_resource().urn)
    return monitor


def settle(output):
    return _sync_await(output.future())


def drain():
    _sync_await(pulumi.runtime.stack.wait_for_rpcs())
