#!/bin/sh
# Installs those of the given Debian packages that are missing, and PoCL where there is no OpenCL driver.
set -eu
if [ -z "${OCL_ICD_VENDORS:-}${OCL_ICD_FILENAMES:-}" ] && ! ls /etc/OpenCL/vendors/*.icd >/dev/null 2>&1; then
    set -- "$@" pocl-opencl-icd
fi
if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "setup installs only on Debian and Ubuntu. Install your system's equivalents of these packages," >&2
    echo "then run make without 'setup': $*" >&2
    exit 1
fi
for package; do
    shift
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || set -- "$@" "$package"
done
[ $# -gt 0 ] || exit 0

as_root=
if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || { echo "sudo is missing. As root, run: apt-get install $*" >&2; exit 1; }
    as_root=sudo
fi
echo "installing $*"
$as_root apt-get update -q
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends "$@"
