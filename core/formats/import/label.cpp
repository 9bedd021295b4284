#include "core/formats/import/label.h"

#include "core/formats/import/scanning.h"
#include "core/model/duration.h"
#include "core/model/limits.h"
#include "core/model/syntax/lexer.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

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

/// The names in a label that holds nothing but bare calls between slashes; else none. Other words do not count, as a
/// Mealy machine's output may have slashes of its own.
std::vector<std::string> slashedCalls(const ChartTransition& transition) {
    if (transition.events.size() != 1 || transition.actions.size() != 1 || !transition.guard.empty() ||
        !transition.parameters.empty()) {
        return {};
    }
    std::vector<std::string> names = transition.events;
    for (const std::string_view call : splitOutside(transition.actions.front().text, "/")) {
        const std::size_t end = call.find_first_of("( =;");
        if (end == std::string_view::npos || end == 0 || call.substr(end) != "()") {
            return {};
        }
        names.emplace_back(call.substr(0, end));
    }
    return names;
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

std::int64_t durationIn(std::string_view text) {
    static const QRegularExpression duration(
        QStringLiteral(R"(^\s*(\d+(?:\.\d+)?|\.\d+)[\s,]*(?:(ms|msecs?|millis|milliseconds?)|(s|secs?|seconds?)|)"
                       R"((m|mins?|minutes?)|(h|hrs?|hours?)|(d|days?))\s*$)"),
        QRegularExpression::CaseInsensitiveOption);
    constexpr std::array<double, 5> kUnits{1, 1000, 60'000, 3'600'000, 86'400'000};
    const QRegularExpressionMatch match = duration.match(QString::fromUtf8(QByteArrayView(text)));
    if (!match.hasMatch()) {
        return 0;
    }
    const double ms = match.captured(1).toDouble() * kUnits[match.lastCapturedIndex() - 2];
    return ms >= 1 && ms <= static_cast<double>(limits::kLongestTime) ? std::llround(ms) : 0;
}

void readDeadline(ChartTransition& transition) {
    static const QRegularExpression after(QStringLiteral(R"(^after(?|\s*\((.*)\)|[\s:]+(.*))$)"),
                                          QRegularExpression::CaseInsensitiveOption);
    if (transition.events.size() != 1 || qstrnicmp(transition.events[0].c_str(), "after", 5) != 0) {
        return;
    }
    transition.after = durationIn(after.match(QString::fromStdString(transition.events[0])).captured(1).toStdString());
    if (transition.after > 0) {
        transition.events[0] = "after " + printDuration(transition.after);
    }
}

void resolveEventLists(Chart& chart) {
    if (std::ranges::none_of(chart.transitions, [](const auto& each) { return slashedCalls(each).size() > 2; })) {
        return;
    }
    std::set<std::string> events;
    for (const ChartTransition& transition : chart.transitions) {
        events.insert(transition.events.begin(), transition.events.end());
        if (const std::vector<std::string> names = slashedCalls(transition); names.size() > 2) {
            events.insert(names.begin(), names.end());
        }
    }
    for (ChartTransition& transition : chart.transitions) {
        std::vector<std::string> names = slashedCalls(transition);
        if (names.size() > 1 && std::ranges::all_of(names, [&](const auto& name) { return events.contains(name); })) {
            transition.events = std::move(names);
            transition.actions.clear();
            chart.remark(transition.line,
                         "the calls between slashes are read as events, any of which takes this arrow");
        }
    }
}

} // namespace pathfront::inline formats
