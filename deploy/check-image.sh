#!/usr/bin/env bash
# Builds the image with no Docker engine and no registry, and runs a job in it under its own UID and under another.
# Needs root, and Debian's buildah and debootstrap.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp --directory --tmpdir="${TMPDIR:-/var/tmp}" orthocall-image-XXXXXX)
trap 'rm -rf --one-file-system "$work"' EXIT
export BUILDAH_ISOLATION=chroot
buildah=(buildah --storage-driver vfs --root "$work/storage" --runroot "$work/run")

# A stand-in for the base image: the same Debian and Python, trusting the authorities that this machine trusts.
base=$("${buildah[@]}" from scratch)
root=$("${buildah[@]}" mount "$base")
debootstrap --variant=minbase --include=python3-venv,ca-certificates bookworm "$root" >/dev/null
cp /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/certs/"
chroot "$root" python3 -m venv /usr/local
"${buildah[@]}" config --env PATH=/usr/local/bin:/usr/sbin:/usr/bin --env PIP_CERT=/etc/ssl/certs/ca-certificates.crt "$base"
"${buildah[@]}" commit --quiet --rm "$base" "docker.io/library/$(awk '$1 == "FROM" {print $2}' Dockerfile)"

"${buildah[@]}" build --pull-never --format docker --tag orthocall .

# These containers share this machine's network, so the port must be a free one.
job='
    set -e
    port=$(python -c "import socket; print(socket.create_server((\"127.0.0.1\", 0)).getsockname()[1])")
    export ORTHOCALL_API_KEY=$(python -c "import secrets; print(secrets.token_hex())") ORTHOCALL_URL=http://127.0.0.1:$port
    echo "As UID $(id -u):"
    orthocall serve --port "$port" & server=$!
    trap "kill $server; wait" EXIT
    job=$(orthocall submit --retries 10 /examples/simulated-batch.json)
    orthocall export "$job" --output /tmp/calls.xlsx
'
for user in orthocall 54321:54321; do
    container=$("${buildah[@]}" from --pull-never orthocall)
    "${buildah[@]}" run --user "$user" --volume "$PWD/examples:/examples:ro" "$container" -- sh -c "$job"
    "${buildah[@]}" rm "$container" >/dev/null
done
echo "The image ran a job under its own UID and under another."
