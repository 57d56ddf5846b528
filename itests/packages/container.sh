# shellcheck shell=bash
# A script that reads this file goes on in a container that runs this host's systemd. The container has no network, an
# overlay of /usr, and an /etc and a /var of its own, so nothing changes on this host. There, the built package is
# /root/new.deb, and the script's argument is /root/old.deb.
set -E
root=$(cd "$(dirname "$0")/../.." && pwd)
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR

if [ "${1-}" != inside ] || [ "$root" != /source ]; then
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  guest=$work/guest
  mkdir -p "$work"/{upper,scratch} "$guest"/{usr,root,etc/systemd/system,var/lib/dpkg,var/tmp}
  cp "$root"/packages/target/ibscope_"$(sed -n 's|^  <version>\(.*\)</version>|\1|p' "$root/pom.xml")"_"$(dpkg --print-architecture)".deb "$guest/root/new.deb"
  [ $# = 0 ] || cp "$1" "$guest/root/old.deb"
  for link in bin sbin lib lib64; do ln -s usr/$link "$guest/$link"; done
  cp -a /etc/{alternatives,java-*,ld.so.*,os-release} "$guest/etc"
  echo root:x:0:0::/root:/bin/sh >"$guest/etc/passwd"
  echo root:x:0: >"$guest/etc/group"
  cat >"$guest/etc/systemd/system/trial.service" <<END
[Unit]
SuccessAction=poweroff-immediate
FailureAction=poweroff-immediate
[Service]
Type=oneshot
KillSignal=SIGKILL
ExecStart=/source/itests/packages/${0##*/} inside
StandardOutput=file:/root/log
Environment=HOME=/root
END
  # shellcheck disable=SC2016 # For the inner shell.
  unshare -m sh -c 'mount -t tmpfs none /run &&
    mount -t overlay -o "lowerdir=/usr,upperdir=$1/upper,workdir=$1/scratch" overlay "$1/guest/usr" &&
    exec timeout -k 5 600 systemd-nspawn -q -b --kill-signal=KILL -D "$1/guest" --register=no --keep-unit --private-network --link-journal=no \
      --resolv-conf=off --timezone=off --console=pipe --bind-ro="$2:/source" -- systemd.unit=trial.service systemd.firstboot=off' \
    - "$work" "$root" </dev/null || true
  cat "$guest/root/log"
  grep -q "^The .* passed" "$guest/root/log"
  exit
fi

trap 'echo "failed at line $LINENO: $BASH_COMMAND"; journalctl -u ibscope --no-pager -n 20' ERR
await() { for _ in $(seq 120); do "$@" >/dev/null 2>&1 && return; sleep 1; done; "$@"; }
says() { "${@:2}" >/root/out 2>&1 || true; grep -q -- "$1" /root/out || { cat /root/out; echo "wanted '$1' from: ${*:2}"; return 1; }; }
iblab=$root/itests/lab/iblab
export IBLAB=/var/tmp/lab
cd /root

start_on_lab() {
  "$iblab" up "$root/itests/lab/mixed.topo"

  # The only change to the unit: the lab's stand-in for the kernel needs its variables and a folder to write in.
  "$iblab" run env | grep -E '^(LD_PRELOAD|SIM_HOST|IBLAB_SPOOL|IBSIM_SOCKNAME)=' >>/etc/ibscope/serve.conf
  printf '%s\n' "SERVE_OPTIONS=--interval 1" IBSCOPE_CACHE=off >>/etc/ibscope/serve.conf
  mkdir /etc/systemd/system/ibscope.service.d
  printf '[Service]\nReadWritePaths=%s\nWorkingDirectory=%s\n' $IBLAB $IBLAB >/etc/systemd/system/ibscope.service.d/lab.conf
  systemctl daemon-reload
  systemctl start ibscope
  export IBSCOPE_CACHE=off
  await test -S /run/ibscope/socket
}
