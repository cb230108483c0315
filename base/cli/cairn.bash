# Bash completion for cairn. Commands and options come from its own help, so they can't go stale.

_cairn() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words= context=()
    [ "$COMP_CWORD" = 1 ] || context=("${COMP_WORDS[1]}")
    [[ $COMP_CWORD -lt 3 || ! ${COMP_WORDS[1]} =~ ^(git|slot)$ ]] || context+=("${COMP_WORDS[2]}")
    if [ "$previous" = --to ]; then
        words="xml binary json csv"
    elif [ "$previous" = --decimal ]; then
        words="point comma"
    elif [ "$previous" = --format-version ]; then
        words="1 2"
    elif [ "$previous" = --others ]; then
        words="fail skip copy"
    elif [ "$previous" = --type ]; then
        words=$(echo bool char {u,s}_int{8,16,32,64} float double string blob null list array)
    elif [[ $current == -* ]]; then
        words=$("$1" "${context[@]}" --help 2>/dev/null | sed -n '/^Examples/q; /^ *-/p' | grep -oE -- '--[a-z-]+')
    elif [ "$COMP_CWORD" = 1 ] || [[ "$COMP_CWORD $previous" =~ ^2\ (config|git|schema|slot)$ ]]; then
        words=$("$1" "${context[@]}" --help | sed -nE '/^S(ubcommands|UBCOMMANDS)/,/^$/ s/^  ([a-z]+) .*/\1/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _cairn cairn
