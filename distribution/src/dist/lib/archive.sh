# shellcheck shell=sh
# Java's class-data archive, which shortens the start. bin/ibscope reads this file, having set home, java and options.
#
# The cache has a folder for each pairing of a Java with an installation. It holds two layers, because Java 17 puts
# picocli's old class files only in a static archive, and the bundles' classes only in a dynamic one. top.jsa arrives
# last, by a rename, so a folder that has it is whole.
# Beside them lies client.jsa, with only what a client of the service loads: mapping the others would take a third of its time.

# Sets runtime to Java's own folder, and key to a folder's name that changes whenever Java or a file of the installation does.
fingerprint() {
  program=$(readlink -f -- "$(command -v "$java")")
  runtime=${program%/*/*}
  # stat prints times in the caller's zone.
  key=$(TZ=UTC0 stat -L -c '%n %s %y' -- "$program" "$runtime"/lib/modules "$runtime"/lib/jvm.cfg "$runtime"/lib/lib[jnz]*.so \
    "$runtime"/lib/server/libjvm.so "$home"/bin/ibscope "$home"/lib/* "$home"/bundles/*.jar | cksum)
  key=classes-${key% *}-${key#* }
}

# An archive is code. So no other user but root may be able to write to this path, or to swap a folder above it.
# The sticky bit, as on /tmp, prevents swapping.
private() {
  path=$1
  set --
  while [ -n "$path" ]; do
    [ -e "$path" ] && set -- "$@" "$path"
    path=${path%/*}
  done
  open=$(find "$@" / -maxdepth 0 \( -type l -o ! \( -user 0 -o -user "$(id -u)" \) \
    -o -perm /022 \( ! -perm -1000 -o -name "$key" -o -type f \) \) -print) && [ -z "$open" ]
}

train() {
  # shellcheck disable=SC2086 # It holds several words.
  nice "$java" $options -Djava.io.tmpdir="$folder/work" -Dibscope.home="$home" "$@" \
    -cp "$home/lib/*" org.ibscope.launcher.CdsTrainingRun
}

make_archive() {
  umask 077
  unset LD_PRELOAD JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS IBSCOPE_PROFILE IBSCOPE_FAULTS IBSCOPE_KEYS IBSCOPE_SOURCE IBSCOPE_MAX_AGE
  export IBSCOPE_SOCKET=off IBSCOPE_STATE="$folder/work"
  # The folder is the lock. After a failure it stays, empty, which puts off the next try.
  [ -d "$folder" ] && find "$folder" -maxdepth 0 -mmin +10 -exec rm -rf {} +
  mkdir -p "$cache" && mkdir "$folder" && private "$folder" && mkdir "$folder/work" && cd "$folder/work" || return
  trap 'rm -rf "$folder/work"; [ -e "$folder/top.jsa" ] || rm -f "$folder"/*' EXIT
  trap exit HUP TERM

  # The newest few stay: a user may have several installations, or several Javas.
  # shellcheck disable=SC2012 # The names are ours.
  ls -dt "$cache"/classes-[0-9]*-[0-9]* | tail -n +5 | while IFS= read -r old; do rm -rf "$cache/${old##*/}"; done

  train -XX:DumpLoadedClassList=classes -Dibscope.rehearse.client=client &&
    { [ ! -s client ] || train -Xshare:dump -XX:SharedClassListFile=client -XX:SharedArchiveFile=client.jsa; } &&
    train -Xshare:dump -XX:SharedClassListFile=classes -XX:SharedArchiveFile="$folder/base.jsa" &&
    train -Xshare:on -XX:SharedArchiveFile="$folder/base.jsa" -XX:ArchiveClassesAtExit=top.jsa &&
    "$java" -Xshare:on -XX:+UseSerialGC --enable-native-access=ALL-UNNAMED -XX:+VerifySharedSpaces \
      -XX:SharedArchiveFile="$folder/base.jsa:top.jsa" -cp "$home/lib/*" -version &&
    fingerprint && [ "$folder" = "$cache/$key" ] &&
    sync "$folder/base.jsa" ./* || return
  mv client.jsa "$folder"
  mv top.jsa "$folder"
}

# Sets archive to its folder. If there is none yet, it is made in the background.
find_archive() {
  cache=${IBSCOPE_CACHE:-${XDG_CACHE_HOME:-${HOME:-/dev/null}/.cache}/ibscope}
  [ "$cache" != off ] && cache=$(readlink -m -- "$cache") || return
  # To Java a colon ends the name.
  case $cache in *:*) return ;; esac
  fingerprint
  folder=$cache/$key
  private "$folder/top.jsa" || return
  if [ -f "$folder/top.jsa" ]; then
    archive=$folder
  else
    # It keeps none of the caller's pipes or locks open.
    (
      exec </dev/null >/dev/null 2>&1 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-
      make_archive &
    )
  fi
}
