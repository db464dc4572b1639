"""Feishu and Lark. Importing this package lets its modules import single modules of the SDK, and pay only for those.

A plain `import lark_oapi` loads every API that Feishu has, which takes seconds and about 150 MB. So the SDK's packages
that import all of their contents are registered here without being run. Import a name from the module that defines it.
"""

import sys
from importlib.util import find_spec, module_from_spec
from types import ModuleType

SCOPES = ("im:message:send_as_bot", "im:message.p2p_msg:readonly", "im:message.group_at_msg:readonly", "im:resource")
_EAGER_PACKAGES = ("", ".api", ".api.im", ".api.im.v1", ".api.im.v1.model", ".api.im.v1.resource")


def _trim_sdk() -> None:
    for name in (f"lark_oapi{suffix}" for suffix in _EAGER_PACKAGES):
        if spec := find_spec(name):
            sys.modules[name] = module_from_spec(spec)
    # The dispatcher imports the events of every API. The long connection names it only in type hints.
    dispatcher = ModuleType("lark_oapi.event.dispatcher_handler")
    vars(dispatcher)["EventDispatcherHandler"] = object
    sys.modules[dispatcher.__name__] = dispatcher


if "lark_oapi" not in sys.modules:
    _trim_sdk()
