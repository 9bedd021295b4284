#include "core/formats/models/mermaid/flowchart.h"

#include <algorithm>
#include <array>

namespace pathfront::inline formats {

using namespace reading;

namespace {

struct FlowBrackets {
    std::string_view open;
    std::string_view close;
    FlowShape shape = FlowShape::Plain;
};

constexpr std::array<FlowBrackets, 10> kFlowBrackets{{{"(((", ")))", FlowShape::DoubleCircle},
                                                      {"((", "))"},
                                                      {"([", "])"},
                                                      {"[[", "]]"},
                                                      {"[(", ")]"},
                                                      {"{{", "}}"},
                                                      {"{", "}", FlowShape::Diamond},
                                                      {"(", ")"},
                                                      {"[", "]"},
                                                      {">", "]"}}};

bool startsShaft(std::string_view text) {
    return isAnyOf(text.substr(0, 2), {"--", "==", "-.", "~~"});
}

std::string_view takeFlowId(std::string_view& text) {
    std::size_t end = 0;
    while (end < text.size() && !startsShaft(text.substr(end)) &&
           std::string_view(" \t[](){}<>|&;:@\"").find(text[end]) == std::string_view::npos) {
        ++end;
    }
    const std::string_view id = text.substr(0, end);
    take(text, id);
    return id;
}

/// Up to `close`, which may also stand inside quotes.
std::string_view takeFlowText(std::string_view& text, std::string_view close, int line) {
    const std::size_t quoted = text.starts_with('"') ? text.find('"', 1) + 1 : 0;
    const std::string_view whole = text;
    text.remove_prefix(quoted);
    return withoutFlowQuotes(whole.substr(0, quoted + takeThrough(text, close, line).size()));
}

/// `@{ shape: diamond, label: "Paid?" }`
void readFlowProperties(std::string_view& text, FlowNode& node, int line) {
    const std::size_t end = findOutside(text, "}");
    if (end == std::string_view::npos) {
        refuseAt(line, "expected '}' after " + cited(text));
    }
    for (std::string_view property : splitOutside(text.substr(0, end), ",")) {
        const std::string_view key = takeWord(property);
        take(property, ":");
        node.stylesLink = node.stylesLink || isAnyOf(key, {"animate", "animation", "curve"});
        if (key == "label") {
            node.text = withoutFlowQuotes(property);
        } else if (isAnyOf(property, {"diam", "diamond", "decision", "question"})) {
            node.shape = FlowShape::Diamond;
        } else if (isAnyOf(property, {"start", "sm-circ", "small-circle", "stop", "fr-circ", "framed-circle"})) {
            node.shape = FlowShape::Dot;
        } else if (isAnyOf(property, {"dbl-circ", "double-circle"})) {
            node.shape = FlowShape::DoubleCircle;
        }
    }
    text = withoutMargins(text.substr(end + 1));
}

void readFlowBrackets(std::string_view& text, FlowNode& node, int line) {
    const auto brackets = std::ranges::find_if(kFlowBrackets, [&](const auto& b) { return text.starts_with(b.open); });
    if (brackets == kFlowBrackets.end()) {
        return;
    }
    take(text, brackets->open);
    node.text = takeFlowText(text, brackets->close, line);
    node.shape = brackets->shape;
    const auto slants = [](char byte) { return byte == '/' || byte == '\\'; };
    if (node.text.size() > 1 && slants(node.text.front()) && slants(node.text.back())) {
        node.text = withoutFlowQuotes(node.text.substr(1, node.text.size() - 2));
    }
    if (isAnyOf(node.text, {"", "*", "\u25CF"})) {
        node.text = {};
        node.shape = FlowShape::Dot;
    }
}

/// Whether the shaft is a whole link, and not the `--` before a label.
bool takeShaft(std::string_view& text, FlowLink& link) {
    const std::string_view shaft = text.substr(0, text.find_first_not_of("-=.~"));
    text.remove_prefix(shaft.size());
    link.invisible = shaft.starts_with('~');
    link.hasHead = take(text, ">") || take(text, "o") || take(text, "x");
    text = withoutMargins(text);
    return link.hasHead || shaft.size() > 2;
}

} // namespace

std::string_view withoutFlowQuotes(std::string_view text) {
    text = withoutMargins(text);
    for (const char mark : {'"', '`'}) {
        if (text.size() > 1 && text.starts_with(mark) && text.find(mark, 1) == text.size() - 1) {
            text = withoutMargins(text.substr(1, text.size() - 2));
        }
    }
    return text;
}

FlowNode takeFlowNode(std::string_view& text, int line) {
    FlowNode node{.id = takeFlowId(text)};
    if (node.id.empty()) {
        refuseAt(line, text.empty() ? "this arrow has no box at its end" : "expected a box, but found " + cited(text));
    }
    if (take(text, "@{")) {
        readFlowProperties(text, node, line);
    } else {
        readFlowBrackets(text, node, line);
    }
    if (take(text, ":::")) {
        takeFlowId(text);
    }
    return node;
}

std::optional<FlowLink> takeFlowLink(std::string_view& text, int line) {
    std::string_view rest = text;
    if (takeFlowId(rest).empty() || !take(rest, "@")) {
        rest = text;
    }
    FlowLink link;
    link.bothWays = take(rest, "<") || take(rest, "o") || take(rest, "x");
    if (!startsShaft(rest)) {
        return std::nullopt;
    }
    text = rest;
    const std::string_view closing = text.starts_with("-.") ? ".-" : text.substr(0, 2);
    const bool opensLabel = text.size() > 2 && std::string_view("-=.~>").find(text[2]) == std::string_view::npos &&
                            !isAnyOf(text.substr(2, 2), {"o ", "x ", "o|", "x|"}) &&
                            text.find(closing, 2) != std::string_view::npos;
    if (opensLabel) {
        text = withoutMargins(text.substr(2));
        link.label = takeFlowText(text, closing, line);
        text.remove_prefix(std::min(text.find_first_not_of("-=."), text.size()));
        link.hasHead = take(text, ">") || take(text, "o ") || take(text, "x ");
        text = withoutMargins(text);
    } else if (!takeShaft(text, link)) {
        refuseAt(line, "this arrow has no head");
    }
    if (take(text, "|")) {
        link.label = takeFlowText(text, "|", line);
    }
    return link;
}

} // namespace pathfront::inline formats
