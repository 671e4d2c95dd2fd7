# Build from the project's root: docker build -f deploy/Dockerfile .
FROM python:3.13-slim
COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && rm -rf /src \
    && useradd --system outpost \
    && install --directory --owner outpost /data
USER outpost
ENV OUTPOST_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["outpost"]
CMD ["serve", "--host", "0.0.0.0"]
