# Bash completion for cairn. Commands, options and their choices come from its own help, so they can't go stale.

_cairn() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=() help words
    if [[ $COMP_CWORD -gt 1 ]]; then
        command=("${COMP_WORDS[1]}")
    fi
    if [[ $COMP_CWORD -gt 2 && ${COMP_WORDS[1]} =~ ^(config|git|schema|slot)$ ]]; then
        command+=("${COMP_WORDS[2]}")
    fi
    help=$("$1" "${command[@]}" --help 2>/dev/null | sed '/^Examples/q')

    if [[ $current == -* ]]; then
        words=$(grep '^ *-' <<<"$help" | grep -oE -- '--[a-z-]+')
    elif [[ $previous == --type ]]; then
        words=$(echo bool char {u,s}_int{8,16,32,64} float double string blob null list array)
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
        # The help gives an option's choices as in `--to TEXT:{xml,binary}`.
        words=$(sed -nE "s/^ *$previous TEXT:\{([^}]*)\}.*/\1/p" <<<"$help" | grep -oE '[a-z]+')
    else
        words=$(sed -nE '/^S(ubcommands|UBCOMMANDS)/,/^$/ s/^  ([a-z]+) .*/\1/p' <<<"$help")
    fi
    # The bash of macOS has no mapfile. No word has a space or a wildcard.
    COMPREPLY=($(compgen -W "$words" -- "$current"))
}

complete -o default -F _cairn cairn
