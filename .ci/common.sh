# shellcheck shell=bash
# What the scripts in this folder share.

# shellcheck disable=SC2034  # They use it.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/somata-ci
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

step() { printf '\n== %s\n' "$*"; }

fail() {
  echo "ci: $*" >&2
  exit 1
}
