# A multilang bolt that emits each id again, anchored, and acks it.
receive() {
  message=
  while IFS= read -r line && [ "$line" != end ]; do message+=$line; done
  [ -n "$message" ]
}

send() {
  printf '%s\nend\n' "$1"
}

receive
[[ $message =~ \"pidDir\":\"([^\"]*)\" ]] && touch "${BASH_REMATCH[1]//\\/}/$$"
send "{\"pid\":$$}"

while receive; do
  if [[ $message == *__heartbeat* ]]; then
    send '{"command":"sync"}'
  else
    [[ $message =~ \"id\":(\"[^\"]*\") ]] && id=${BASH_REMATCH[1]}
    [[ $message =~ \"tuple\":(\[[0-9]+\]) ]] && values=${BASH_REMATCH[1]}
    send "{\"command\":\"emit\",\"anchors\":[$id],\"tuple\":$values,\"need_task_ids\":false}"
    send "{\"command\":\"ack\",\"id\":$id}"
  fi
done
