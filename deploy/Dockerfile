# From the repository's root: docker build -f deploy/Dockerfile -t brink-server .
FROM docker.io/library/rust:1.95-slim-bookworm AS build
# For scripts/build-web.
RUN apt-get update && apt-get install -y --no-install-recommends brotli clang git llvm
WORKDIR /source
COPY . .
ARG BRINK_JOIN_PAGE
RUN cargo install --locked --path server --root /built
RUN scripts/build-web
RUN cargo install --debug --locked --version 5.0.0 cargo-bundle-licenses \
    && cargo-bundle-licenses --format yaml --output third-party.txt

FROM docker.io/library/debian:bookworm-slim
RUN useradd --uid 7413 --home-dir /var/lib/brink --shell /usr/sbin/nologin brink \
    && install -d -m 700 -o brink -g brink /var/lib/brink
COPY --from=build /built/bin/brink-server /usr/local/bin/
COPY --from=build /source/target/web /usr/local/share/brink/web
COPY --from=build /source/LICENSE /source/third-party.txt /source/client/fonts/OFL.txt /usr/local/share/doc/brink/
COPY deploy/brink.toml /etc/brink/brink.toml
USER 7413
VOLUME /var/lib/brink
EXPOSE 7413/tcp 7413/udp
HEALTHCHECK --start-period=2m CMD ["brink-server", "admin", "status", "--config", "/etc/brink/brink.toml"]
ENTRYPOINT ["brink-server"]
CMD ["serve", "--config", "/etc/brink/brink.toml"]
