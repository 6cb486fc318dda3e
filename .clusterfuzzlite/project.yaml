language: c++
# The image that runs the targets must be the one that the Dockerfile builds on.
base_os_version: ubuntu-24-04
