#pragma once

#include "core/formats/model_formats.h"
#include "core/formats/models/reading/raw_diagram.h"

#include <map>
#include <span>

namespace pathfront::inline formats {

struct TableRow {
    std::vector<std::string> cells; ///< without margins, and without the blank ones at the end
    int line = 0;
    std::size_t width = 0; ///< with the blank cells
    bool ended = true;     ///< by a line end, which only the last row may lack

    /// Blank for a column that the row lacks, and for -1.
    std::string_view at(std::ptrdiff_t column) const {
        return column >= 0 && column < std::ssize(cells) ? cells[column] : std::string_view();
    }
};

/// A sketch of states that are known by their names.
class RawTableDiagram : public RawDiagram {
public:
    int stateNamed(std::string_view name, int line);
    /// `[*]` is the start as a source, and the end as a target.
    ChartTransition& connect(std::string_view source, std::string_view target, std::string_view label, int line);

private:
    std::map<std::string, int, std::less<>> byName_;
    std::map<std::string, std::string> byPlainName_;
    int start_ = -1;
    int end_ = -1;
};

bool isHeaderOfNotes(std::string_view header);
/// A dash or the like, which stands for nothing.
bool isEmptyMark(std::string_view cell);

[[noreturn]] void refuseWideRow(const TableRow& row);
/// Refuses if the text ends inside the last row: that has no line end, and fewer cells than each of the others.
void requireWholeLastRow(std::span<const TableRow> rows);

enum class ListColumn { Source, Target, Event, Guard, Action, Output, Name, Tags, Other };

ListColumn meaningOfHeader(std::string_view header);
/// Whether a row holds headers for both the source and the target.
bool isListHeader(const TableRow& row);
/// A row for each transition.
Chart readTransitionList(const TableRow& header, std::span<const TableRow> rows);

/// A list that has no headers, or unknown ones.
struct GuessedList {
    TableRow header; ///< what it would have said
    std::span<const TableRow> rows;
    std::string assumption;
    bool mayBeMatrix = false;
};

std::optional<GuessedList> guessTransitionList(std::span<const TableRow> rows);
/// States by events, events by states, or states by states; nothing if the rows are none of them.
std::optional<Chart> readTransitionMatrix(std::span<const TableRow> rows);

WrittenModel writeCsv(const SyntaxTree& syntax, const Model& model);

} // namespace pathfront::inline formats
