"""The routes of the browser's modules and fonts, and their addresses.

An address is relative to the page, so it holds under a base URL path and behind a proxy. A module's address has the
checksum of all the modules in it, so a browser may keep them for good and still gets new ones after an upgrade.
"""

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from simcore.render import web
from simcore.runtime.paths import ASSETS

_KEEP_FOR_GOOD = {"Cache-Control": "max-age=31536000, immutable"}
_KEEP_FOR_A_WEEK = {"Cache-Control": "max-age=604800"}


def module_url(name: str) -> str:
    """The address of a module of assets/web."""
    return f"_simcore/modules/{web.modules_version()}/{name}"


def font_url(name: str) -> str:
    """The address of a font of assets/fonts."""
    return f"_simcore/fonts/{name}"


async def _module(request: Request) -> Response:
    name = request.path_params["name"]
    is_this_version = request.path_params["version"] == web.modules_version()
    if not is_this_version or name not in web.modules():
        return Response(status_code=404)
    return Response(web.modules()[name], media_type="text/javascript", headers=_KEEP_FOR_GOOD)


async def _font(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in web.FONTS:
        return Response(status_code=404)
    return FileResponse(ASSETS / "fonts" / name, headers=_KEEP_FOR_A_WEEK)


ROUTES = [
    Route("/{base:path}_simcore/modules/{version}/{name:path}", _module),
    Route("/{base:path}_simcore/fonts/{name}", _font),
]
