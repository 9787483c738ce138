# Once, in Carom's checkout: docker build -f docker/sdk.Dockerfile -t carom-sdk .
# Then here:                 docker build -t @NAME@ . && docker run -p 8080:8080 @NAME@
ARG SDK=carom-sdk

FROM ${SDK} AS build
WORKDIR /src
COPY . .
RUN make CAROM_HOME=/usr/local image-files

FROM scratch
COPY --from=build /src/build/.image/root /
COPY --from=build --chown=10001:10001 /src/build/.image/data /data
ENV CAROM_HOST=0.0.0.0 CAROM_DATA=/data SQLITE_TMPDIR=/data
USER 10001:10001
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["/usr/bin/@NAME@", "health"]
ENTRYPOINT ["/usr/bin/@NAME@"]
