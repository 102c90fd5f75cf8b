# usage: awk -f filter.awk EVERY_HEADER... HEADER
# Turns a public header into what Doxygen reads, line for line, so that the headers need no markup:
# - the _d, batch and degree forms of a name share the comment of its first form;
# - `typedef int32_t NAME;` and the enum after it become one type;
# - comments are plain text, in which a line that starts with a status and two spaces is an item,
#   and a name is a link, with or without its _f.

# The name that a line declares, if it is a function's or a struct's.
function declared_name(line) {
    if (line ~ /^typedef struct swv_[a-z0-9_]+ (\{|swv_)/) {
        match(line, /swv_[a-z0-9_]+/)
        return substr(line, RSTART, RLENGTH)
    }
    if (line ~ /^(SWV_(API|IO_API|INLINE) |swv_)/ && match(line, /swv_[a-z0-9_]+\(/))
        return substr(line, RSTART, RLENGTH - 1)
    return ""
}

# What all forms of a name have in common. A batch may have the plural.
function family(name) {
    sub(/_[fd]$/, "", name)
    sub(/_n$/, "", name)
    sub(/_deg$/, "", name)
    sub(/s$/, "", name)
    return name
}

function differs(name, first, pattern) {
    return name ~ pattern && first !~ pattern
}

function shared_comment(name, first,    form) {
    if (differs(name, first, "_n_[fd]$")) form = form ", as a [batch](@ref types.h)"
    if (differs(name, first, "_deg_")) form = form ", in degrees"
    if (differs(name, first, "_d$")) form = form ", in double"
    return "/** @brief #" first form ". @details @copybrief " first " @copydetails " first " */ "
}

function with_links(text,    done, name, target) {
    while (match(text, /swv_[a-z0-9_]+(\(\))?/)) {
        done = done substr(text, 1, RSTART - 1)
        name = substr(text, RSTART, RLENGTH)
        text = substr(text, RSTART + RLENGTH)
        target = name in declared ? name : name "_f"
        done = done (target in declared ? "@ref " target " \"" name "\"" : name)
    }
    return done text
}

function as_plain_text(line,    start, text) {
    match(line, /\/\*\*<?|^ *\*/)
    start = substr(line, 1, RSTART + RLENGTH - 1)
    text = substr(line, RSTART + RLENGTH)
    if (text !~ /`|@file/) gsub(/[<>%|]/, "\\\\&", text)
    if (text ~ /^ +SWV_[A-Z_]+  /) sub(/SWV_[A-Z_]+/, "- &:", text)
    gsub(/SWV_ERR_[A-Z_]*[A-Z]/, "::&", text)
    return start (text ~ /`swv_/ ? text : with_links(text))
}

{
    declared[declared_name($0)] = 1
    lines[FNR] = $0
}

END {
    for (i = 1; i <= FNR; i++) {
        line = lines[i]
        starts_comment = line ~ /^ *\/\*\*[^<]/
        if (in_comment || line ~ /\/\*\*/) {
            line = as_plain_text(line)
            in_comment = line !~ /\*\//
        }
        if (starts_comment) commented = line ~ /^\//
        else if (line == "") commented = 0

        if (line ~ /^typedef u?int[0-9]+_t swv_[a-z_]+;$/ && lines[i + 1] ~ /^enum \{/) {
            split(line, words, /[ ;]/)
            sub(/^enum/, "enum " words[3] " : " words[2], lines[i + 1])
            line = ""
        }

        # A long return type has a line to itself.
        name = declared_name(line ~ /^SWV_[A-Z_]+ [^(]*$/ ? lines[i + 1] : line)
        if (name != "" && !(name in seen)) {
            seen[name] = 1
            if (commented) first = name
            else if (family(name) == family(first)) line = shared_comment(name, first) line
            commented = 0
        }
        print line
    }
}
