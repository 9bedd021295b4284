#include "core/formats/import/label.h"

#include "core/formats/import/scanning.h"
#include "core/model/syntax/lexer.h"

namespace pathfront::inline formats {
namespace {

std::optional<ChartVariable> labelParameter(std::string_view text, int line) {
    std::string_view name = text;
    std::string_view type;
    if (const std::size_t colon = text.find(':'); colon != std::string_view::npos && text.substr(colon, 2) != "::") {
        name = withoutMargins(text.substr(0, colon));
        type = withoutMargins(text.substr(colon + 1));
    } else if (const std::size_t gap = text.find(' '); gap != std::string_view::npos) {
        type = text.substr(0, gap);
        name = withoutMargins(text.substr(gap));
        if (!isIdentifier(type)) {
            return std::nullopt;
        }
    }
    if (!isIdentifier(name) || name == "true" || name == "false") {
        return std::nullopt;
    }
    return ChartVariable{.name = std::string(name), .type = std::string(type), .line = line};
}

void readLabelEvent(std::string_view text, int line, TransitionLabel& label) {
    const std::size_t open = findOutside(text, "(");
    if (open != std::string_view::npos && open > 0 && text[open - 1] != ' ' &&
        findOutside(text, ")", open + 1) == text.size() - 1) {
        const auto parts = splitOutside(text.substr(open + 1, text.size() - open - 2), ",");
        for (const std::string_view part : parts) {
            if (auto parameter = labelParameter(part, line)) {
                label.parameters.push_back(std::move(*parameter));
            }
        }
        if (label.parameters.size() == parts.size()) {
            text = text.substr(0, open);
        } else {
            label.parameters.clear();
        }
    }
    const bool quoted = text.starts_with('"') && endOfQuoted(text, 0) == text.size();
    label.event = quoted ? withoutQuotes(text) : onOneLine(text);
}

} // namespace

TransitionLabel parseLabel(std::string_view text, int line) {
    TransitionLabel label;
    const std::size_t slash = findOutside(text, "/");
    std::string head(text.substr(0, slash));
    if (slash != std::string_view::npos) {
        label.action = withoutMargins(text.substr(slash + 1));
    }
    if (const std::size_t open = findOutside(head, "["); open != std::string::npos) {
        if (const std::size_t close = findOutside(head, "]", open + 1); close != std::string::npos) {
            label.guard = withoutMargins(std::string_view(head).substr(open + 1, close - open - 1));
            head.replace(open, close - open + 1, " ");
        }
    }
    readLabelEvent(withoutMargins(head), line, label);
    return label;
}

void applyLabel(const TransitionLabel& label, ChartTransition& transition) {
    if (!label.event.empty()) {
        transition.events.push_back(label.event);
    }
    transition.parameters = label.parameters;
    transition.guard = label.guard;
    if (!label.action.empty()) {
        transition.actions.push_back({.text = label.action, .line = transition.line});
    }
}

} // namespace pathfront::inline formats
