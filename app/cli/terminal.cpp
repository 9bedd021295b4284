#include "app/cli/terminal.h"

#include "core/model/input_error.h"
#include "core/model/spelling.h"

#include <QString>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace pathfront::cli {
namespace {

bool steersTerminal(QChar character) {
    const char16_t code = character.unicode();
    const bool breaksOrReorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return breaksOrReorders || character.category() == QChar::Other_Control;
}

void writeOut(const std::string& text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw InputError("cannot write to standard output: " + std::generic_category().message(errno));
    }
}

} // namespace

std::string printable(std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) {
        return std::string(text);
    }
    QString result;
    for (const QChar character : QString::fromUtf8(QByteArrayView(text))) {
        if (steersTerminal(character)) {
            result += QString::asprintf("\\u%04x", character.unicode());
        } else {
            result += character;
        }
    }
    return result.toStdString();
}

std::string printableLines(std::string_view lines) {
    std::string text;
    text.reserve(lines.size() + 1);
    for (std::size_t begin = 0; begin < lines.size();) {
        const std::size_t end = std::min(lines.find('\n', begin), lines.size());
        text += printable(lines.substr(begin, end - begin)) + '\n';
        begin = end + 1;
    }
    return text;
}

void printLines(std::string_view lines) {
    writeOut(printableLines(lines));
}

void printLine(std::string_view line) {
    writeOut(printable(line) + '\n');
}

void printMessage(std::string_view line) {
    std::fputs((printable(line) + '\n').c_str(), stderr);
}

Table::Table(const std::vector<Column>& columns) : widths_(columns.size()) {
    std::vector<std::string> headings;
    for (const Column& column : columns) {
        headings.push_back(column.heading);
        aligns_.push_back(column.align);
    }
    addRow(std::move(headings));
}

void Table::addRow(std::vector<std::string> cells) {
    constexpr std::size_t kWidest = 60; // one long cell pushes its own row aside, not every row
    for (std::size_t i = 0; i < cells.size(); ++i) {
        cells[i] = printable(cells[i]);
        widths_[i] = std::max(widths_[i], std::min(characterCount(cells[i]), kWidest));
    }
    rows_.push_back(std::move(cells));
}

void Table::print() const {
    std::string text;
    for (const std::vector<std::string>& row : rows_) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths_[i] - std::min(widths_[i], characterCount(row[i])), ' ');
            text += aligns_[i] == Align::Left ? row[i] + padding : padding + row[i];
            text += "  ";
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    writeOut(text);
}

} // namespace pathfront::cli
