FROM python:3.11-slim-bookworm

# The font labels the PNG plots.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home orthocall \
    && install --directory --owner orthocall /var/cache/orthocall \
    && install --directory --owner orthocall --mode 1777 /data

COPY requirements.txt /source/
RUN pip install --no-cache-dir --no-deps --requirement /source/requirements.txt
COPY pyproject.toml README.md /source/
COPY migrations /source/migrations
COPY service /source/service
RUN pip install --no-cache-dir --no-deps /source

USER orthocall
# Another UID works from its own copy of this cache. numba compiles again if the processor differs from the builder's.
ENV NUMBA_CACHE_DIR=/var/cache/orthocall ORTHOCALL_DATA_DIR=/data
RUN python -c "from orthocall.server.runtime.service import load_engine; load_engine()" \
    && chmod -R a+rX /var/cache/orthocall

VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["orthocall"]
CMD ["serve", "--host", "0.0.0.0"]
