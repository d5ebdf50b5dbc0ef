# Bash completion for blockcl. It reads the commands and flags from `blockcl --help`.
# shellcheck shell=bash

_blockcl_add() { mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "$word"); }

# _blockcl_paths PATTERN: folders, and the files that match.
_blockcl_paths() {
  local path
  compopt -o filenames 2>/dev/null
  while IFS= read -r path; do
    # shellcheck disable=SC2053
    if [[ -d ${path/#\~/$HOME} || $path == $1 ]]; then COMPREPLY+=("$path"); fi
  done < <(compgen -f -- "$word")
}

# _blockcl_value NAME: for what the help calls so.
_blockcl_value() {
  case $1 in
    DIR) _blockcl_paths '' ;;
    FILE.cl) _blockcl_paths '*.cl' ;;
    FILE) _blockcl_paths '*.xml' ;;
    PATH | FILE.*) _blockcl_paths '*' ;;
    SPEC) _blockcl_add -W 'cpu gpu' ;;
    L) _blockcl_add -W 'en pt-BR ja ru' ;;
    LESSON)
      _blockcl_add -W "$("$program" lessons --json 2>/dev/null |
        grep -o '"id": "[A-Za-z0-9_.-]*"' | cut -d '"' -f 4)"
      [ ${#COMPREPLY[@]} -gt 0 ] || _blockcl_paths '*'
      ;;
  esac
}

_blockcl() {
  local program=${1/#\~/$HOME} word=$2 help line flag i operand=0
  local -a usage operands=()
  local -A values=()
  COMPREPLY=()
  if [ "$COMP_CWORD" = 1 ]; then
    _blockcl_add -W "$("$program" --help | sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p') --help --version"
    return
  fi
  help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null) || return 0

  # A line such as "  -o, --output DIR   what it does".
  local pattern='^  (-[A-Za-z], )?(--[a-z-]+|-[A-Za-z])( ?[A-Z][A-Z=]*(\.[a-z]+)?)?'
  while IFS= read -r line; do
    [[ $line =~ $pattern ]] || continue
    for flag in ${BASH_REMATCH[1]%, } "${BASH_REMATCH[2]}"; do
      values[$flag]=${BASH_REMATCH[3]# }
    done
  done <<<"$help"

  # Bash makes a word of each "=", so what follows one belongs to the word before it.
  local value='' is_joined=''
  for ((i = 2; i <= COMP_CWORD; i++)); do
    line=${COMP_WORDS[i]}
    if [ "$line" = = ]; then
      is_joined=1 value=${value#*=}
    elif [ -n "$is_joined" ]; then
      is_joined=''
    else
      flag=${COMP_WORDS[i - 1]}
      value=${values[${flag:-none}]-}
      [[ $line != -?* || -n $value ]] || { value=${values[$line]-} && continue; }
      [[ -n $value || $i == "$COMP_CWORD" ]] || operand=$((operand + 1))
    fi
  done

  if [[ $word == -* ]]; then
    _blockcl_add -W "${!values[*]} --help"
  elif [[ -n $value || -n $is_joined || ${COMP_WORDS[COMP_CWORD - 1]} == = ]]; then
    _blockcl_value "$value"
  else
    # The operands follow the command in the first line. One that ends in dots repeats.
    read -ra usage <<<"$help"
    for line in "${usage[@]:3}"; do
      [[ $line =~ ^\[?([A-Z]+(\.[a-z]+)?)(…|\.\.\.)? ]] || break
      operands+=("${BASH_REMATCH[1]}")
      [[ -z ${BASH_REMATCH[3]} || $operand -lt ${#operands[@]} ]] || operand=$((${#operands[@]} - 1))
    done
    _blockcl_value "${operands[operand]-}"
  fi
}

complete -F _blockcl blockcl
