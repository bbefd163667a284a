"""The API's own page, drawn by Swagger UI."""

from fastapi import Request, Response

from orthocall.server.dashboard.rendering import page_router, render

router = page_router()


@router.get("/docs")
def show_api(request: Request) -> Response:
    page = render(request, "api.html")
    policy = page.headers["Content-Security-Policy"].replace("img-src 'self'", "img-src 'self' data: blob:")
    page.headers["Content-Security-Policy"] = policy.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")
    return page
