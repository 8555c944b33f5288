FROM python:3.11-slim AS build
COPY . /source
WORKDIR /source
RUN python -m venv /opt/neurodrill \
    && /opt/neurodrill/bin/pip install --no-cache-dir -c constraints.txt '.[all]'

FROM python:3.11-slim
COPY --from=build /opt/neurodrill /opt/neurodrill
RUN useradd --uid 10001 --no-create-home neurodrill && install -d -o neurodrill -m 700 /data
# Unless NEURODRILL_DATABASE_URL is set, the database is /data/neurodrill/neurodrill.db.
ENV PATH=/opt/neurodrill/bin:$PATH XDG_DATA_HOME=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["neurodrill"]
CMD ["serve", "--host", "0.0.0.0"]
