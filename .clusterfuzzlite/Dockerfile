FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends \
    g++ ninja-build zip libabsl-dev libprotobuf-dev protobuf-compiler \
    librapidcheck-dev libcli11-dev nlohmann-json3-dev libbenchmark-dev \
    libboost-dev libboost-iostreams-dev
COPY . $SRC/hlofuzz
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/hlofuzz
