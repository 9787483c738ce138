# Drops the comments and the spare white space of a script, a style sheet or markup, so that the
# sources can be generous with both. `kind` is the file's suffix. Names are left alone.
#
# It reads only what Biome writes, with two more rules: a string ends on the line that it began
# on, and a regular expression holds no quote, space or comment mark.

function is_word(character) { return character ~ /[A-Za-z0-9_$]/ }

function needs_space(before, after) {
    if (kind == ".css") return before !~ /[{};,:>(]/ && after !~ /[{};,>)]/
    return (is_word(before) && is_word(after)) || (before == after && before ~ /[-+\/]/)
}

function emit(token) {
    if (spaced && last != "" && needs_space(last, substr(token, 1, 1))) printf " "
    printf "%s", token
    last = substr(token, length(token))
    spaced = 0
}

function shrink_code(rest) {
    for (spaced = 1; rest != ""; rest = substr(rest, RLENGTH + 1)) {
        if (in_comment) {
            if (!match(rest, /\*\//)) return
            RLENGTH += RSTART - 1
            in_comment = 0
        } else if (match(rest, /^\/\*/)) in_comment = 1
        else if (match(rest, /^\/\//)) return
        else if (match(rest, /^ +/)) spaced = 1
        else if (match(rest, /^('([^'\\]|\\.)*'|"([^"\\]|\\.)*"|`[^`]*`|[^ '"`\/]+|.)/))
            emit(substr(rest, 1, RLENGTH))
    }
}

kind == ".js" || kind == ".css" { shrink_code($0); next }

{ sub(/^ +/, ""); sub(/<!--.*-->/, "") }
$0 != "" { print }
