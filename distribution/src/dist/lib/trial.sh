# shellcheck shell=sh
# A Java that cannot start exits 1, which from ibscope means "findings", and after exec nothing can change that. So where
# there is doubt, Java is tried first. bin/ibscope reads this file, having set java, runtime, archive and command.

# An archive shows that this very Java has run this installation. It says nothing of other options, of a limit on
# memory, of serve's own heap, or of the Java that a wrapper script picks today.
known_to_start() {
  [ -n "$archive" ] && [ -f "$runtime/lib/modules" ] && [ "$command" != serve ] &&
    [ -z "$IBSCOPE_JAVA_OPTS$JAVA_TOOL_OPTIONS$JDK_JAVA_OPTIONS$_JAVA_OPTIONS" ] || return
  read -r overcommit </proc/sys/vm/overcommit_memory
  # shellcheck disable=SC3045 # dash, bash and BusyBox have both.
  [ "$overcommit" != 2 ] && [ "$(ulimit -v && ulimit -d)" = "unlimited
unlimited" ]
}

# Starts Java with these arguments but runs nothing. If that fails, says why.
try_java() {
  said=$("$java" --dry-run "$@" 2>&1 </dev/null) && return
  release=$("$java" -version 2>&1 </dev/null | sed -n 's/^[a-z]* version "\(1\.\)\{0,1\}\([0-9][0-9]*\).*/\2/p')
  if [ "${release:-17}" -lt 17 ]; then
    echo "ibscope: $java is Java $release; install Java 17 or later, or set JAVA_HOME to one"
  else
    echo "ibscope: $java cannot start; check JAVA_HOME, IBSCOPE_JAVA_OPTS and the limit on memory (ulimit -v). It said:"
    printf '%s\n' "${said:-nothing}" | sed '/^[[:space:]]*at /d; s/^/  /' | head -n 5
  fi >&2
  return 1
}
