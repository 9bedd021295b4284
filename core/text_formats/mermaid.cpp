#include "core/text_formats/readers.h"
#include "core/text_formats/state_diagram.h"

#include <algorithm>

namespace pathfront {

using namespace reading;

namespace {

using MermaidLine = std::vector<Line>::const_iterator;

bool isMermaidHeader(const Line& line) {
    std::string_view text = line.text;
    return (take(text, "stateDiagram-v2") || take(text, "stateDiagram")) &&
           (text.empty() || text == ";" || text.starts_with("%%") || text.starts_with("direction"));
}

bool isMermaidFence(const Line& line) {
    return line.text.starts_with("```") || line.text.starts_with("~~~") || line.text.starts_with(":::") ||
           line.text.starts_with("</") || line.text.starts_with("{{<");
}

/// The last line of the note, description or directive that starts at `line`; or `end` if it is none of them.
MermaidLine endOfMermaidAside(MermaidLine line, MermaidLine end) {
    const auto through = [&](std::string_view closing) {
        const auto last =
            std::find_if(line, end, [&](const Line& next) { return lowered(next.text).ends_with(closing); });
        if (last == end) {
            refuseAt(line->number, "expected " + cited(closing) + " to close " + cited(line->text));
        }
        return last;
    };
    std::string_view rest = line->text;
    if (rest.starts_with("%%{")) {
        return through("}%%");
    }
    if (rest.starts_with("%%") || rest.starts_with('#')) {
        return line;
    }
    const std::string_view word = takeWord(rest);
    if (isAnyOf(word, {"acctitle", "accdescr", "title"})) {
        return rest.starts_with('{') ? through("}") : line;
    }
    if (rest.empty() || rest.starts_with(':')) {
        return end;
    }
    if (isAnyOf(word, {"note"})) {
        return rest.starts_with('"') || rest.find(':') != std::string_view::npos ? line : through("end note");
    }
    return isAnyOf(word, {"direction", "classdef", "class", "style", "hide", "scale", "click"}) ? line : end;
}

} // namespace

Chart readMermaid(std::string_view bytes) {
    const std::string text = decoded(bytes);
    const std::vector<Line> lines = linesOf(text);
    const auto header = std::ranges::find_if(lines, isMermaidHeader);
    if (header == lines.end()) {
        refuseAt(1, "there is no Mermaid state diagram here: no line says 'stateDiagram' or 'stateDiagram-v2', and a "
                    "flowchart is not read");
    }
    StateDiagram diagram(StateDiagram::Dialect::Mermaid);
    auto opening = header;
    for (; opening != lines.begin() && !isMermaidFence(*opening); --opening) {
        if (std::string_view title = opening->text; take(title, "title:")) {
            const bool quoted = !title.empty() && endOfQuoted(title, 0) == title.size();
            diagram.setTitle(quoted ? withoutQuotes(title) : std::string(title));
        }
    }
    const auto end = std::find_if(header, lines.end(), isMermaidFence);
    if (end == lines.end() && isMermaidFence(*opening)) {
        refuseAt(opening->number, "this block of code is never closed");
    }
    bool noted = false;
    for (auto line = header + 1; line != end; ++line) {
        const auto aside =
            diagram.isArrow(line->text) && !line->text.starts_with("%%") ? end : endOfMermaidAside(line, end);
        if (aside == end) {
            diagram.read({withoutMargins(line->text.substr(0, line->text.find("%%"))), line->number});
            continue;
        }
        if (!noted && line->text.starts_with("note")) {
            noted = true;
            diagram.remark(line->number, "notes are read as comments, which have no effect");
        }
        line = aside;
    }
    if (const auto next = std::find_if(end, lines.end(), isMermaidHeader); next != lines.end()) {
        diagram.remark(next->number, "only the first state diagram of the file is read");
    }
    return std::move(diagram).finish();
}

} // namespace pathfront
