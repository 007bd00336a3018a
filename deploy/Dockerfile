# Untried: this file has never been built. Its context is the repository's root.
FROM python:3.14-trixie AS build
COPY --from=node:26-trixie-slim /usr/local /opt/node
ENV PATH=/opt/node/bin:$PATH
COPY . /source
RUN python -m venv /opt/centroid \
    && /opt/centroid/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.14-slim-trixie
RUN apt-get update && apt-get install -y --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --create-home centroid \
    && install -d -o centroid -m 700 /data /cache
COPY --from=build /opt/centroid /opt/centroid
ENV PATH=/opt/centroid/bin:$PATH CENTROID_DATA=/data CENTROID_CACHE=/cache
USER centroid
VOLUME /data /cache
EXPOSE 8000
ENTRYPOINT ["centroid"]
CMD ["serve", "--host", "0.0.0.0"]
