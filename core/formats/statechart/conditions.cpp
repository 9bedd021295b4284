#include "core/formats/statechart/conditions.h"

#include "core/formats/statechart/chart_events.h"
#include "core/model/print/printer.h"

#include <QRegularExpression>

namespace pathfront::inline formats {
namespace {

std::string_view withoutMargins(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n;");
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n;") - first + 1);
}

/// Splits where `separator` stands outside brackets and strings.
std::vector<std::string_view> outermostParts(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    int depth = 0;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (quote != 0) {
            at += letter == '\\' ? 1 : 0;
            quote = letter == quote ? '\0' : quote;
        } else if (letter == '"' || letter == '\'') {
            quote = letter;
        } else if (letter == '(' || letter == '[') {
            ++depth;
        } else if (depth == 0 && at >= start && text.substr(at).starts_with(separator)) {
            parts.push_back(withoutMargins(text.substr(start, at - start)));
            start = at + separator.size();
        } else if (letter == ')' || letter == ']') {
            --depth;
        }
    }
    parts.push_back(withoutMargins(text.substr(start)));
    return parts;
}

bool isTruthValue(std::string_view text) {
    return text == "true" || text == "false";
}

std::string truthValue(bool holds) {
    return holds ? "true" : "false";
}

std::string foldedCondition(std::string_view text, int depth);

std::string foldedChain(const std::vector<std::string_view>& parts, const std::string& joint, int depth) {
    const bool decisive = joint == "||";
    std::string rest;
    for (const std::string_view part : parts) {
        std::string folded = foldedCondition(part, depth + 1);
        if (folded == truthValue(decisive)) {
            return folded;
        }
        if (!isTruthValue(folded)) {
            if (!rest.empty()) {
                rest.append(" ").append(joint).append(" ");
            }
            rest += folded;
        }
    }
    return rest.empty() ? truthValue(!decisive) : rest;
}

/// Drops the parts of a condition that are constant.
std::string foldedCondition(std::string_view text, int depth) {
    text = withoutMargins(text);
    if (depth > Hierarchy::kMaxDepth || outermostParts(text, "?").size() > 1) {
        return std::string(text);
    }
    for (const char* joint : {"||", "&&"}) {
        if (const auto parts = outermostParts(text, joint); parts.size() > 1) {
            return foldedChain(parts, joint, depth);
        }
    }
    if (text.starts_with('!')) {
        const std::string inner = foldedCondition(text.substr(1), depth + 1);
        return isTruthValue(inner) ? truthValue(inner == "false") : "!" + inner;
    }
    if (text.starts_with('(')) {
        if (const auto parts = outermostParts(text.substr(1), ")"); parts.size() == 2 && parts[1].empty()) {
            const std::string inner = foldedCondition(parts[0], depth + 1);
            return isTruthValue(inner) ? inner : "(" + inner + ")";
        }
    }
    static const QRegularExpression comparison(R"(^(["'])([^"'\\]*)\1\s*([=!])==?\s*(["'])([^"'\\]*)\4$)");
    const auto match = comparison.match(QString::fromUtf8(text.data(), std::ssize(text)));
    return match.hasMatch() ? truthValue((match.captured(2) == match.captured(5)) == (match.captured(3) == "="))
                            : std::string(text);
}

} // namespace

std::string KnownFacts::inCode(const std::string& code) const {
    if (code.find("In") == std::string::npos && code.find("_event.") == std::string::npos) {
        return code;
    }
    // Strings are matched too, so that what is in them is passed over.
    static const QRegularExpression question(
        R"((?<![\w.])(?:In\s*\(\s*(["']?)([^"'()]+?)\1\s*\)|(_event\.name\b)|_event\.data\.(\w+)))"
        R"(|"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+')");
    const QString text = QString::fromStdString(code);
    std::string result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : question.globalMatch(text)) {
        std::string answer;
        if (match.hasCaptured(2)) {
            const std::string name = match.captured(2).toStdString();
            if (const auto state = hierarchy.stateNamed(name)) {
                answer = hierarchy.isHistory(*state) ? truthValue(false) : "In(" + printString(name) + ")";
            }
        } else if (match.hasCaptured(3) && event != nullptr) {
            answer = printString(*event);
        } else if (match.hasCaptured(4) && event != nullptr) {
            const std::string variable = sentDataVariable(*event, match.captured(4).toStdString());
            answer = hierarchy.hasVariable(variable) ? variable : "";
        }
        if (!answer.empty()) {
            result += text.sliced(copied, match.capturedStart() - copied).toStdString() + answer;
            copied = match.capturedEnd();
        }
    }
    return result + text.sliced(copied).toStdString();
}

std::string KnownFacts::inCondition(const std::string& condition) const {
    const std::string answered = inCode(condition);
    return answered == condition ? answered : foldedCondition(answered, 0);
}

std::string conjunctionOf(const std::vector<std::string>& conditions) {
    if (conditions.size() == 1) {
        return conditions.front();
    }
    std::string all;
    for (const std::string& condition : conditions) {
        all += (all.empty() ? "(" : " && (") + std::string(withoutMargins(condition)) + ")";
    }
    return all;
}

} // namespace pathfront::inline formats
