#pragma once

#include <string>
#include <string_view>
#include <vector>

// All text for people passes through here, so that a model or a file's name cannot send commands to a terminal.

namespace pathfront::cli {

/// Writes control characters, line breaks and the marks that reorder text as \u001b and so on. JSON keeps its meaning.
std::string printable(std::string_view text);
/// The same, but keeps line feeds.
std::string printableLines(std::string_view lines);

/// Lines for standard output. Throws InputError if they cannot be written.
void printLines(std::string_view lines);
void printLine(std::string_view line = {});
/// A line for standard error.
void printMessage(std::string_view line);

class Table {
public:
    enum class Align { Left, Right };

    struct Column {
        std::string heading;
        Align align = Align::Left;
    };

    explicit Table(const std::vector<Column>& columns);

    void addRow(std::vector<std::string> cells);
    void print() const;

    bool hasRows() const { return rows_.size() > 1; }

private:
    std::vector<Align> aligns_;
    std::vector<std::size_t> widths_;
    std::vector<std::vector<std::string>> rows_; ///< the first has the headings
};

} // namespace pathfront::cli
