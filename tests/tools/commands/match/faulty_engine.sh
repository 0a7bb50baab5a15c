#!/usr/bin/env bash
# A tiny engine that plays the first empty cell, and misbehaves on request.
#
# usage: faulty_engine.sh FAULT [FOLDER]
# With FOLDER, the fault strikes only while FOLDER/struck does not exist, and
# every command heard is added to FOLDER/heard.
fault=$1
folder=${2:-}
taken=

strikes() {
  [[ -z $folder ]] && return 0
  [[ ! -e $folder/struck ]] && : >"$folder/struck"
}

set_position() {
  local rows i
  taken=" $* "
  [[ $1 == fen ]] || return 0
  rows=${2//\//}
  for ((i = 0; i < 64; i++)); do
    [[ ${rows:i:1} == - ]] || taken+="$((i / 4 % 4))$((i / 16))$((i % 4)) "
  done
}

move() {
  local cell
  for cell in {0..3}{0..3}{0..3}; do
    [[ $taken == *" $cell "* ]] || break
  done
  echo "info depth 1 score cp 7 pv $cell"
  echo "bestmove $cell"
}

misbehave() {
  case $fault in
    crash) echo "out of cheese" >&2 && exit 3 ;;
    killed) kill -s KILL $$ ;;
    hang) sleep 600 ;;
    slow) sleep 0.02 && move ;;
    flood) yes "info string $(printf '%01000d' 0)" ;;
    endless-line) yes | tr -d '\n' ;;
    taken) echo "bestmove 000" ;;
    off-board) echo "bestmove 400" ;;
    gibberish) printf 'bestmove \033[2J\377\n' ;;
    no-move) echo "bestmove (none)" ;;
    twice) move && move ;;
    noisy) head -c 1000000 /dev/zero >&2 && move ;;
    *) move ;;
  esac
}

while read -r command arguments; do
  [[ -z $folder ]] || echo "$command $arguments" >>"$folder/heard"
  case $command in
    ugi)
      [[ $fault != scripted ]] || echo "option name MultiPV type spin"
      [[ $fault == uci-only ]] || printf 'id name Faulty\r\nugiok\r\n'
      ;;
    uci)
      [[ $fault != uci-only ]] ||
        printf 'option name Skill Level type spin\nuciok\n'
      ;;
    isready) echo readyok ;;
    uginewgame) [[ $fault != crash-between-games ]] || ! strikes || exit 4 ;;
    position)
      read -ra words <<<"$arguments"
      set_position "${words[@]}"
      ;;
    go)
      # "stall" hangs on the second move, in a child that holds FOLDER/pipe.
      if [[ $fault == stall && -e $folder/struck && -p $folder/pipe ]]; then
        sleep 600 >"$folder/pipe"
      fi
      if [[ $fault == scripted ]]; then
        cat "$folder/script"
      elif strikes; then
        misbehave
      else
        move
      fi
      ;;
    quit) exit 0 ;;
  esac
done
