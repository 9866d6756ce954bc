# Untested: this image has not been built or run. See docs/operating.md.
FROM python:3.11-slim

RUN --mount=type=bind,target=/source \
    pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --create-home cardhall \
    && install --directory --owner cardhall --mode 700 /data

USER cardhall
ENV CARDHALL_HOST=0.0.0.0 CARDHALL_DATA=/data CARDHALL_LOG_JSON=1
VOLUME /data
EXPOSE 8052
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8052/healthz')"]
ENTRYPOINT ["cardhall"]
CMD ["serve"]
