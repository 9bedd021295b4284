#include "core/formats/import/label.h"
#include "core/formats/models/csv/table.h"
#include "core/formats/models/reading/reading.h"

#include <algorithm>
#include <map>
#include <set>

namespace pathfront::inline formats {

using namespace reading;

namespace {

enum class MatrixShape { StatesByEvents, EventsByStates, StatesByStates };

/// A heading such as `-> Idle` or `* Done`, marked as textbooks mark the initial and the final states.
struct MatrixHeading {
    explicit MatrixHeading(std::string_view text) : name(text) {
        const auto takeStar = [this] { return name.size() > 1 && take(name, "*"); };
        isFinal = takeStar();
        isInitial = take(name, "->") || take(name, "\u2192");
        isFinal = takeStar() || isFinal;
    }

    std::string_view name;
    bool isInitial = false;
    bool isFinal = false;
};

class MatrixReader {
public:
    explicit MatrixReader(std::span<const TableRow> rows) : header_(rows.front()), body_(rows.subspan(1)) {
        for (const TableRow& row : body_) {
            corner_ = std::min(corner_, std::ranges::find_if_not(row.cells, &std::string::empty) - row.cells.begin());
        }
        for (const TableRow& row : body_) {
            rowNames_.insert(MatrixHeading(row.at(corner_)).name);
        }
        for (auto column = corner_ + 1; column < std::ssize(header_.cells); ++column) {
            columnNames_.insert(MatrixHeading(header_.at(column)).name);
        }
        rowNames_.erase("");
        columnNames_.erase("");
        findDescriptiveColumns();
    }

    std::optional<MatrixShape> shape() const {
        // Under a title, the row that follows is wider.
        if (columnNames_.empty() || rowNames_.empty() || isWider(body_.front()) ||
            2 * std::ranges::count_if(body_, [this](const TableRow& row) { return isWider(row); }) >
                std::ssize(body_)) {
            return std::nullopt;
        }
        const auto shared = std::ranges::count_if(columnNames_, [this](auto name) { return rowNames_.contains(name); });
        const std::set<std::string> dead = sinks();
        std::ptrdiff_t entries = 0;
        std::ptrdiff_t toRows = 0;
        std::ptrdiff_t toColumns = 0;
        forEachEntry([&](std::string_view, std::string_view, std::string_view entry, int) {
            const std::string target = parseLabel(entry).event;
            ++entries;
            toRows += rowNames_.contains(target) || dead.contains(target) ? 1 : 0;
            toColumns += columnNames_.contains(target) ? 1 : 0;
        });
        if (entries == 0) {
            return std::nullopt;
        }
        const bool namesTargets = 2 * std::max(toRows, toColumns) >= entries;
        const bool sameNames = 2 * shared > std::min(std::ssize(rowNames_), std::ssize(columnNames_));
        // Numbered states and numbered inputs share names by chance, and then the cells tell.
        if (sameNames && (!namesTargets || rowNames_ == columnNames_) && toRows < entries) {
            return MatrixShape::StatesByStates;
        }
        if (!namesTargets || (toRows >= toColumns && hasColumnsOfOtherThings())) {
            return std::nullopt;
        }
        return toRows >= toColumns ? MatrixShape::StatesByEvents : MatrixShape::EventsByStates;
    }

    Chart read(MatrixShape shape) && {
        for (const TableRow& row : body_) {
            if (isWider(row)) {
                refuseWideRow(row);
            }
        }
        if (shape == MatrixShape::EventsByStates) {
            for (auto column = corner_ + 1; column < std::ssize(header_.cells); ++column) {
                declare(header_.at(column), header_.line);
            }
        } else {
            for (const TableRow& row : body_) {
                if (std::ssize(row.cells) > corner_ + 1) {
                    declare(row.at(corner_), row.line);
                    addStateOutputs(row);
                } else {
                    raw_.remark(row.line, "the row " + cited(row.at(corner_)) + " holds no transition");
                }
            }
        }
        raw_.remark(header_.line,
                    shape == MatrixShape::StatesByStates   ? "rows are read as sources, and columns as targets"
                    : shape == MatrixShape::StatesByEvents ? "rows are read as states, and columns as events"
                                                           : "rows are read as events, and columns as states");
        for (const std::string_view heading : columnNames_) {
            if (isAside(heading)) {
                raw_.remark(header_.line, "the column " + cited(heading) + " is not read");
            }
        }
        forEachEntry([&](std::string_view row, std::string_view column, std::string_view entry, int line) {
            if (row.empty() || column.empty()) {
                refuseAt(line, cited(entry) + " stands in a row or column that has no heading");
            }
            if (shape == MatrixShape::StatesByStates) {
                addBetween(MatrixHeading(row).name, MatrixHeading(column).name, entry, line);
            } else if (shape == MatrixShape::StatesByEvents) {
                addOnEvent(MatrixHeading(row).name, column, entry, line);
            } else {
                addOnEvent(MatrixHeading(column).name, row, entry, line);
            }
        });
        return finished(std::move(raw_));
    }

private:
    bool isWider(const TableRow& row) const { return row.cells.size() > header_.cells.size(); }

    /// One for each line, or for each member of a set such as `{A, B}` or `[A, B]`.
    std::vector<std::string_view> entriesOf(std::string_view cell) const {
        const bool braced = cell.starts_with('{') && cell.ends_with('}');
        if (braced || (cell.starts_with('[') && cell.ends_with(']'))) {
            std::vector<std::string_view> members = splitOutside(cell.substr(1, cell.size() - 2), ",;");
            if (braced || std::ranges::any_of(members, [this](auto name) { return rowNames_.contains(name); })) {
                return members;
            }
        }
        return splitOutside(cell, "\n");
    }

    /// As in a Moore machine's table.
    static bool holdsOutputs(std::string_view heading) { return isAnyOf(heading, {"output", "outputs"}); }

    void addStateOutputs(const TableRow& row) {
        for (auto column = corner_ + 1; column < std::ssize(row.cells) && !row.at(corner_).empty(); ++column) {
            if (holdsOutputs(header_.at(column)) && !isEmptyMark(row.at(column))) {
                const int state = raw_.stateNamed(MatrixHeading(row.at(corner_)).name, row.line);
                raw_.states[state].entry.push_back(
                    {.kind = ChartAction::Kind::Output, .text = row.cells[column], .line = row.line});
                raw_.remark(header_.line,
                            "the column " + cited(header_.at(column)) + " is what a state puts out on entry");
            }
        }
    }

    /// Several columns with several values each, none of which has a row, list something other than targets.
    bool hasColumnsOfOtherThings() const {
        std::map<std::string_view, std::set<std::string>> values;
        forEachEntry([&](std::string_view, std::string_view column, std::string_view entry, int) {
            values[column].insert(parseLabel(entry).event);
        });
        return std::ranges::count_if(values, [this](const auto& column) {
                   return column.second.size() > 1 &&
                          std::ranges::none_of(column.second,
                                               [this](const std::string& value) { return rowNames_.contains(value); });
               }) > 1;
    }

    bool isAside(std::string_view heading) const { return isHeaderOfNotes(heading) || descriptive_.contains(heading); }

    /// Such a heading could name an event too, but then its column would lead to some row.
    void findDescriptiveColumns() {
        for (auto column = corner_ + 1; column < std::ssize(header_.cells); ++column) {
            const auto leadsToARow = [&](const TableRow& row) {
                return rowNames_.contains(parseLabel(row.at(column)).event);
            };
            if (isAnyOf(header_.at(column), {"name", "state_name", "state name", "token", "type", "comment", "final",
                                             "is_final", "accepting", "is_accepting", "initial"}) &&
                std::ranges::none_of(body_, leadsToARow)) {
                descriptive_.insert(header_.at(column));
            }
        }
    }

    /// Names without a row of their own, to which most columns lead: the dead states of a complete table.
    std::set<std::string> sinks() const {
        std::map<std::string, std::set<std::string_view>> columnsOf;
        bool reachesARow = false;
        forEachEntry([&](std::string_view, std::string_view column, std::string_view entry, int) {
            const std::string target = parseLabel(entry).event;
            columnsOf[target].insert(column);
            reachesARow = reachesARow || rowNames_.contains(target);
        });
        std::set<std::string> found;
        for (const auto& [name, columns] : columnsOf) {
            if (reachesARow && !columnNames_.contains(name) && 2 * columns.size() > columnNames_.size()) {
                found.insert(name);
            }
        }
        return found;
    }

    /// Calls `visit(row's heading, column's heading, entry, line)` for each line of each cell.
    template <typename Visit>
    void forEachEntry(Visit visit) const {
        std::string_view heading;
        for (const TableRow& row : body_) {
            heading = row.at(corner_).empty() ? heading : row.at(corner_);
            for (auto column = corner_ + 1; column < std::ssize(row.cells); ++column) {
                for (const std::string_view entry : entriesOf(row.at(column))) {
                    if (!isEmptyMark(entry) && !isAside(header_.at(column)) && !holdsOutputs(header_.at(column))) {
                        visit(heading, header_.at(column), entry, row.line);
                    }
                }
            }
        }
    }

    void declare(std::string_view text, int line) {
        const MatrixHeading heading(text);
        if (heading.name.empty() || heading.name == "[*]") {
            return;
        }
        const int state = raw_.stateNamed(heading.name, line);
        if (heading.isInitial) {
            raw_.initial = {state};
        }
        if (heading.isFinal) {
            raw_.remark(line, "an accepting state is read as an ordinary one", std::string(heading.name));
        }
    }

    void addBetween(std::string_view source, std::string_view target, std::string_view entry, int line) {
        if (!isAnyOf(entry, {"0", "no", "false"})) {
            const bool isTick = isAnyOf(entry, {"1", "x", "yes", "true", "\u2713", "\u2714"});
            raw_.connect(source, target, isTick ? "" : entry, line);
        }
    }

    void addOnEvent(std::string_view source, std::string_view event, std::string_view entry, int line) {
        const TransitionLabel label = parseLabel(entry, line);
        const bool isState = rowNames_.contains(label.event) || columnNames_.contains(label.event);
        if (!isState && isAnyOf(label.event, {"x", "ignore", "ignored", "can't happen", "impossible", "invalid"})) {
            raw_.remark(line, cited(entry) + " is read as no transition");
            return;
        }
        requireIntact(entry, line);
        ChartTransition& transition =
            raw_.connect(source, isEmptyMark(label.event) ? source : label.event, event, line);
        transition.targets.resize(isEmptyMark(label.event) ? 0 : 1);
        if (!label.guard.empty()) {
            transition.guard =
                transition.guard.empty() ? label.guard : "(" + transition.guard + ") && (" + label.guard + ")";
        }
        if (!label.action.empty()) {
            transition.actions.push_back({.text = label.action, .line = line});
        }
    }

    const TableRow& header_;
    std::span<const TableRow> body_;
    std::ptrdiff_t corner_ = std::ssize(header_.cells); ///< the column of the rows' headings
    std::set<std::string_view> rowNames_;
    std::set<std::string_view> columnNames_;
    std::set<std::string_view> descriptive_;
    RawTableDiagram raw_;
};

} // namespace

std::optional<Chart> readTransitionMatrix(std::span<const TableRow> rows) {
    MatrixReader reader(rows);
    const std::optional<MatrixShape> shape = reader.shape();
    return shape ? std::optional(std::move(reader).read(*shape)) : std::nullopt;
}

} // namespace pathfront::inline formats
