# An installed Carom and its compilers, on which a game's own Dockerfile builds.
# From the root of the checkout: docker build -f docker/sdk.Dockerfile -t carom-sdk .
ARG BASE=debian:bookworm-slim

FROM ${BASE}
COPY .ci/install /tmp/install
RUN sed -i 's/\r$//' /tmp/install && bash /tmp/install server
COPY . /tmp/carom
RUN grep -rlIZP '\r$' /tmp/carom | xargs -0r sed -i 's/\r$//' && \
    make -C /tmp/carom -j"$(nproc)" install && rm -r /tmp/carom
