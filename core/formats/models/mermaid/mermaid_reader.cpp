#include "core/formats/model_formats.h"
#include "core/formats/models/mermaid/flowchart.h"
#include "core/formats/models/uml/diagram_labels.h"
#include "core/formats/models/uml/state_diagram.h"

#include <algorithm>

namespace pathfront::inline formats {

using namespace reading;

namespace {

using MermaidLine = std::vector<Line>::const_iterator;

bool isMermaidHeader(const Line& line) {
    std::string_view text = line.text;
    return (take(text, "stateDiagram-v2") || take(text, "stateDiagram")) &&
           (text.empty() || text == ";" || text.starts_with("%%") || text.starts_with("direction"));
}

/// What follows `graph TD` on its line; nothing if the line is no such header.
std::optional<std::string_view> afterFlowchartHeader(const Line& line) {
    std::string_view text = line.text;
    if (!take(text, "flowchart-elk") && !take(text, "flowchart") && !take(text, "graph")) {
        return std::nullopt;
    }
    const bool directed = isAnyOf(takeWord(text), {"td", "tb", "bt", "lr", "rl"});
    return directed || isAnyOf(line.text, {"graph", "flowchart"}) ? std::optional(text) : std::nullopt;
}

bool isFlowchartHeader(const Line& line) {
    return afterFlowchartHeader(line).has_value();
}

bool isMermaidFence(const Line& line) {
    return line.text.starts_with("```") || line.text.starts_with("~~~") || line.text.starts_with(":::") ||
           line.text.starts_with("</") || line.text.starts_with("{{<");
}

/// The last line of the note, description or directive that starts at `line`; or `end` if it is none of them.
MermaidLine endOfMermaidAside(MermaidLine line, MermaidLine end) {
    const auto through = [&](std::string_view closing) {
        const auto last =
            std::find_if(line, end, [&](const Line& next) { return inLowerCase(next.text).ends_with(closing); });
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

Chart readFlowchartAt(MermaidLine header, MermaidLine end, std::string_view title) {
    std::vector<Line> statements{{afterFlowchartHeader(*header).value_or(""), header->number}};
    for (auto line = header + 1; line != end; ++line) {
        const bool mayBeAside =
            line->text.starts_with("%%") || line->text.starts_with("accTitle") || line->text.starts_with("accDescr");
        if (const auto aside = mayBeAside ? endOfMermaidAside(line, end) : end; aside != end) {
            line = aside;
        } else {
            statements.push_back(*line);
        }
    }
    return readFlowchart(statements, onOneLine(shownText(title)), header->number);
}

Chart readStateDiagramAt(MermaidLine header, MermaidLine end, std::string_view title) {
    StateDiagram diagram(StateDiagram::Dialect::Mermaid);
    diagram.setTitle(title);
    bool noted = false;
    for (auto line = header + 1; line != end; ++line) {
        const auto aside =
            diagram.isArrow(line->text) && !line->text.starts_with("%%") ? end : endOfMermaidAside(line, end);
        if (aside == end) {
            diagram.read({withoutMargins(line->text.substr(0, line->text.find("%%"))), line->number});
            continue;
        }
        if (line->text.starts_with("note") && !diagram.readNote(*line) && !noted) {
            noted = true;
            diagram.remark(line->number, "notes are read as comments, which have no effect");
        }
        line = aside;
    }
    return std::move(diagram).finish();
}

/// A diagram by itself or in a Markdown page: the first state diagram, or else the first flowchart.
Chart readMermaid(std::string_view bytes) {
    const std::string text = decoded(bytes);
    const std::vector<Line> lines = linesOf(text);
    const bool hasStates = std::ranges::any_of(lines, isMermaidHeader);
    const auto isHeader = hasStates ? isMermaidHeader : isFlowchartHeader;
    const auto header = std::ranges::find_if(lines, isHeader);
    if (header == lines.end()) {
        refuseAt(1, "there is no Mermaid state diagram or flowchart here: no line says 'stateDiagram', 'flowchart' or "
                    "'graph'");
    }
    std::string title;
    auto opening = header;
    for (; opening != lines.begin() && !isMermaidFence(*opening); --opening) {
        if (std::string_view rest = opening->text; take(rest, "title:")) {
            title = !rest.empty() && endOfQuoted(rest, 0) == rest.size() ? withoutQuotes(rest) : std::string(rest);
        }
    }
    const auto end = std::find_if(header, lines.end(), isMermaidFence);
    if (end == lines.end() && isMermaidFence(*opening)) {
        refuseAt(opening->number, "this block of code is never closed");
    }
    Chart chart = hasStates ? readStateDiagramAt(header, end, title) : readFlowchartAt(header, end, title);
    if (const auto next = std::find_if(end, lines.end(), isHeader); next != lines.end()) {
        chart.remark(next->number, hasStates ? "only the first state diagram of the file is read"
                                             : "only the first flowchart of the file is read");
    }
    return chart;
}

} // namespace

template <>
ModelFormat describeFormat<struct MermaidFormat>() {
    return {.name = "mermaid",
            .title = "Mermaid",
            .extensions = {"mmd", "mermaid"},
            .signature = R"(^\h*+stateDiagram\b)",
            .read = readMermaid,
            .write = writeMermaid,
            .hint = R"(^\h*+(?:graph|flowchart)\h++(?:T[DB]|BT|LR|RL)\b)"};
}

} // namespace pathfront::inline formats
