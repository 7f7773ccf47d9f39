"""librdkafka's mock cluster and its producer, driven by one JSON command per line.

Usage: kafka-mock.py LIBRDKAFKA [BROKERS]. Given BROKERS, it starts no mock and only produces.
"""
import base64
import ctypes
import json
import sys
from ctypes import c_char_p, c_int, c_size_t, c_void_p

# The newest version of each request, by API key, that the mock and @platformatic/kafka read alike.
API_VERSIONS = {0: 7, 1: 11, 2: 3, 3: 2, 8: 7, 9: 5, 10: 2, 11: 5, 12: 3, 13: 1, 14: 3}
ANY_PARTITION, COPY_AND_BLOCK, FLUSH_MS = -1, 0x2 | 0x4, 60_000

library = ctypes.CDLL(sys.argv[1])


def call(name, *arguments, returns=c_int):
    function = getattr(library, f"rd_kafka_{name}")
    function.restype = returns
    result = function(*(each.encode() if isinstance(each, str) else each for each in arguments))
    return c_void_p(result) if returns is c_void_p else result


def new_producer(settings):
    conf, error = call("conf_new", returns=c_void_p), ctypes.create_string_buffer(512)
    for name, value in {"log_level": "0", **settings}.items():
        if call("conf_set", conf, name, value, error, c_size_t(512)):
            raise ValueError(error.value)
    return call("new", 0, conf, error, c_size_t(512), returns=c_void_p)


if len(sys.argv) > 2:
    brokers = sys.argv[2]
else:
    cluster = call("mock_cluster_new", new_producer({}), 1, returns=c_void_p)
    for key, version in API_VERSIONS.items():
        call("mock_set_apiversion", cluster, key, 0, version)
    brokers = call("mock_cluster_bootstraps", cluster, returns=c_char_p).decode()

producers = {}


def produce(topic, messages, compression):
    if compression not in producers:
        settings = {"bootstrap.servers": brokers, "compression.type": compression, "batch.size": "65536"}
        producers[compression] = new_producer(settings)
    handle = call("topic_new", producers[compression], topic, None, returns=c_void_p)
    for message in messages:
        key, value = (None if part is None else base64.b64decode(part) for part in message)
        sizes = c_size_t(len(value or b"")), c_size_t(len(key or b""))
        if call("produce", handle, ANY_PARTITION, COPY_AND_BLOCK, value, sizes[0], key, sizes[1], None):
            return call("last_error")
    return call("flush", producers[compression], FLUSH_MS)


def mock(name, *arguments):
    return call(f"mock_{name}", cluster, *arguments, returns=None) or 0


print(brokers, flush=True)
for line in sys.stdin:
    command, *arguments = json.loads(line)
    print(produce(*arguments) if command == "produce" else mock(command, *arguments), flush=True)
