"""What all the pages share: their words, and smaller downloads. None of it is the owner's."""

import functools
import gzip

from flask import Blueprint, Response, render_template, request

from companion.kit import language
from web import words

TEXT = "text/css", "text/javascript"


@functools.lru_cache(maxsize=128)
def _zipped(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6, mtime=0)


def page_routes() -> Blueprint:
    routes = Blueprint("pages", __name__)
    for function in language.say, language.say_count, language.say_as, language.translated:
        routes.add_app_template_global(function)
    routes.add_app_template_global(language.language)

    @routes.get("/")
    def dashboard() -> str:
        return render_template("dashboard.html")

    @routes.get("/tv")
    def tv() -> str:
        return render_template("tv.html")

    @routes.get("/help")
    def rules() -> str:
        return render_template("help.html")

    @routes.get("/static/catalogue.js")
    def catalogue() -> Response:
        script = words.script(language.language(), language.catalogue())
        return Response(script, mimetype="text/javascript")

    @routes.after_app_request
    def compress(response: Response) -> Response:
        if response.status_code == 200 and response.mimetype in TEXT:
            response.vary.add("Accept-Encoding")
            if request.accept_encodings["gzip"]:
                response.direct_passthrough = False
                response.set_data(_zipped(response.get_data()))
                response.content_encoding = "gzip"
        return response

    return routes
