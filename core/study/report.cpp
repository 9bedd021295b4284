#include "core/study/report.h"

#include <fmt/format.h>

#include <cmath>

namespace pathfront::inline study {
namespace {

std::string latexText(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (std::string_view("#$%&_{}").find(c) != std::string_view::npos) {
            escaped += {'\\', c};
        } else if (std::string_view("\\^~<>|[]*\"").find(c) != std::string_view::npos) {
            escaped += fmt::format("\\texttt{{\\symbol{{{}}}}}", static_cast<int>(c));
        } else {
            escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
        }
    }
    return escaped;
}

} // namespace

std::string printEntry(const StudyTable::Entry& entry) {
    const auto* number = std::get_if<double>(&entry);
    if (number == nullptr) {
        return std::get<std::string>(entry);
    }
    if (std::isnan(*number)) {
        return "not computable";
    }
    if (*number == std::round(*number) || std::abs(*number) >= 1000) {
        return fmt::format("{:.0f}", *number);
    }
    return std::abs(*number) < 0.001 ? fmt::format("{:.1e}", *number) : fmt::format("{:.3f}", *number);
}

std::string printLatex(const StudyTable& table) {
    const auto line = [](const auto& entries) {
        std::string text;
        for (const auto& entry : entries) {
            text += (text.empty() ? "    " : " & ") + latexText(printEntry(entry));
        }
        return text + " \\\\\n";
    };
    std::string alignment;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        alignment += table.holdsNumbers(column) ? 'r' : 'l';
    }
    std::string body;
    for (const auto& row : table.rows) {
        body += line(row);
    }
    return fmt::format("\\begin{{table}}\n  \\centering\n  \\caption{{{}}}\n  \\begin{{tabular}}{{{}}}\n    "
                       "\\toprule\n{}    \\midrule\n{}"
                       "    \\bottomrule\n  \\end{{tabular}}\n\\end{{table}}\n",
                       latexText(table.title), alignment, line(table.columns), body);
}

} // namespace pathfront::inline study
