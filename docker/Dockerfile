# From the root of the checkout: docker build -f docker/Dockerfile -t carom .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY .ci/install .ci/
# A checkout on Windows may have CRLF line ends, which scripts and makefiles cannot bear.
RUN sed -i 's/\r$//' .ci/install && bash .ci/install server
COPY . .
RUN grep -rlIZP '\r$' . | xargs -0r sed -i 's/\r$//' && \
    make -j"$(nproc)" build/carom && docker/collect build/carom /image

# The server, the libraries that it loads, and nothing else: no shell and no package manager.
FROM scratch
COPY --from=build /image/root /
COPY --from=build --chown=10001:10001 /image/data /data
LABEL org.opencontainers.image.title="Carom" \
      org.opencontainers.image.description="A real-time game server" \
      org.opencontainers.image.licenses="MIT"
# /data is the only folder that is ever written to, so SQLite's scratch files go there too.
ENV CAROM_HOST=0.0.0.0 CAROM_DATA=/data SQLITE_TMPDIR=/data
USER 10001:10001
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/usr/bin/carom", "health"]
ENTRYPOINT ["/usr/bin/carom"]
