#!/bin/sh
# Stands in for the swivel command in test_cli, and runs the one in SWIVEL_EXE under Wine.
trap '' XFSZ # a limit on file size then looks like a full disk
exec wine "$SWIVEL_EXE" "$@"
