#!/usr/bin/env bash
# Runs rustc on a cell, optimised as the book's cells are, and so that a cell which ends by consuming
# a variable still shows its figure.
#
# evcxr learns that a variable was moved from the error in its own line that stores it. When that
# error also points into the cell's last expression, evcxr concludes that the value has no display
# and prints it with Debug. So this hides from that one error every place but the storing line.
place='"file_name":"src/lib.rs"'
hidden='"file_name":"hidden"'
storing='"is_primary":true,"text":\[\{"text":"evcxr_variable_store.put_variable'
read -ra optimisation <<< "${MATHIA_OPTIMISATION:?}"

exec "$@" "${optimisation[@]}" 2> >(
  sed -E "/\"code\":\"E0382\".*$storing/ {
    s|$place|$hidden|g
    s|$hidden([^{}]*$storing)|$place\\1|
  }" >&2
)
