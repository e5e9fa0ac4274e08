# Bash completion for clcheck. Commands, options and ids come from the program itself.
_clcheck() {
    local program=$1 word=$2 previous=$3 choices=
    if ((COMP_CWORD == 1)); then
        choices="--help --version $("$program" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')"
    elif [[ $previous == --profile ]]; then
        choices="quick full exhaustive"
    elif [[ $word == -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o -- ' --[a-z][a-z-]*' | sort -u)
    elif [[ ${COMP_WORDS[1]} == @(run|list) && ! $previous =~ ^--(out|baseline|flakes|skips|icd|tap|xml)$ ]]; then
        # One level of the id at a time.
        local typed=${word//[^\/]/}
        choices=$("$program" list | sed -E "s,^(([^/]*/){$((${#typed} + 1))}).*,\\1," | sort -u)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
    if [[ ${COMPREPLY[0]-} == */ ]]; then
        compopt -o nospace 2>/dev/null
    fi
    return 0
}
complete -o default -F _clcheck clcheck
