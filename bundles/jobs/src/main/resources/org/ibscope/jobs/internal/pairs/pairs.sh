#!/bin/sh
# Written by ibscope pairs. Run it in an allocation of the hosts:
#   salloc --exclusive -w HOSTS sh THIS_FILE > results.csv
#   ibscope explain --pairs results.csv
# DURATION is the seconds of a round, and STARTUP the seconds that its servers get to start.
# With SNAPSHOTS=FOLDER, ibscope saves the counters of each round there.
set -u
DURATION=${DURATION:-20}
STARTUP=${STARTUP:-5}
work=$(mktemp -d) || exit 2
trap 'rm -rf "$work"' EXIT
round=1
began=$(date -u +%Y-%m-%dT%H:%M:%SZ)

pair() { echo "$*" >>"$work/pairs"; }

# HOST DEVICE GUID PORT TCP_PORT [SERVER]. The GUID goes first, since a description may not hold the device's name.
bandwidth() {
    host=$1
    shift
    srun --overlap --nodes=1 --ntasks=1 --cpu-bind=none --nodelist="$host" sh -c '
        found=$(grep -ls "$3" /sys/class/infiniband/*/node_guid | head -n 1 | cut -d/ -f5)
        exec timeout $(($1 + 60)) ib_write_bw -b -F --report_gbits -D "$1" -d "${found:-$2}" -i "$4" -p "$5" ${6:+"$6"}
    ' sh "$DURATION" "$@" </dev/null
}

run_round() {
    echo "Round $round" >&2
    tcp=18515
    while read -r _ _ _ _ _ _ server device guid port; do
        tcp=$((tcp + 1))
        bandwidth "$server" "$device" "$guid" "$port" $tcp >"$work/server$tcp" 2>&1 &
    done <"$work/pairs"
    sleep "$STARTUP"
    tcp=18515
    while read -r _ client device guid port _ server _; do
        tcp=$((tcp + 1))
        bandwidth "$client" "$device" "$guid" "$port" $tcp "$server" >"$work/client$tcp" 2>&1 &
    done <"$work/pairs"
    if [ -n "${SNAPSHOTS:-}" ]; then
        mkdir -p "$SNAPSHOTS" && ibscope snapshot --routes --window $((DURATION / 2 + 1)) "$SNAPSHOTS/round$round.json" >&2
    fi
    wait
    tcp=18515
    while read -r from _ _ _ _ to _; do
        tcp=$((tcp + 1))
        # ib_write_bw adds up both directions. Status 12 is a path that failed; after any other error the pair is untested.
        result=$(LC_ALL=C awk '/Failed status 12/ { r = "fail" }
            $1 ~ /^[0-9]+$/ && $4 ~ /^[0-9]+\.[0-9]+$/ { r = sprintf("%.1f", $4 / 2) } END { print r }' "$work/client$tcp")
        [ -n "$result" ] || { echo "$from to $to did not run:"; tail -q -n 3 "$work/server$tcp" "$work/client$tcp"; } >&2
        echo "$round,$from,$to,$result"
    done <"$work/pairs"
    rm "$work"/*
    round=$((round + 1))
}

echo "round,from,to,Gb/s"
# ROUNDS
echo "# Ran: --since $began --until $(date -u +%Y-%m-%dT%H:%M:%SZ)"
