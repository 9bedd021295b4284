#include "core/formats/import/label.h"
#include "core/formats/models/csv/table.h"
#include "core/formats/models/reading/reading.h"

#include <algorithm>
#include <set>

namespace pathfront::inline formats {
namespace {

/// Finds the source and the target among columns that no known header names: they are the two that hold the same names.
class ColumnGuesser {
public:
    explicit ColumnGuesser(std::span<const TableRow> rows) {
        std::map<std::size_t, int> widths;
        for (const TableRow& row : rows) {
            ++widths[row.cells.size()];
        }
        const auto usual =
            std::ranges::max_element(widths, {}, [](const auto& w) { return std::pair(w.second, w.first); });
        width_ = usual == widths.end() ? 0 : usual->first;
        const auto isFull = [this](const TableRow& row) { return row.cells.size() >= width_; };
        rows_ = {std::ranges::find_if(rows, isFull), rows.end()};
        constexpr std::size_t kMostColumns = 12;
        values_.resize(width_ <= kMostColumns ? width_ : 0);
        filled_.resize(values_.size(), true);
        for (const TableRow& row : rows_) {
            for (std::size_t column = 0; column < values_.size() && isFull(row); ++column) {
                values_[column].insert(row.cells[column]);
                filled_[column] = filled_[column] && !isEmptyMark(row.cells[column]);
            }
            fullRows_ += isFull(row) ? 1 : 0;
        }
    }

    std::optional<GuessedList> guess() {
        if (fullRows_ < 2 || !findEnds()) {
            return std::nullopt;
        }
        const TableRow& first = rows_.front();
        const auto recurs = [&](std::string_view name) {
            return std::ranges::any_of(rows_.subspan(1), [&](const TableRow& row) {
                return row.at(source_) == name || row.at(target_) == name;
            });
        };
        const bool hasHeader = !recurs(first.at(source_)) && !recurs(first.at(target_));
        const bool rowsAreHeadings = values_[0].size() == fullRows_;
        if (rowsAreHeadings && hasThirdColumnOfStates()) {
            return std::nullopt;
        }
        GuessedList list{.header = hasHeader ? first : TableRow{.line = first.line},
                         .rows = rows_.subspan(hasHeader ? 1 : 0)};
        for (const TableRow& row : rows_) {
            list.header.cells.resize(hasHeader ? first.cells.size()
                                               : std::max(list.header.cells.size(), row.cells.size()));
        }
        list.mayBeMatrix = rowsAreHeadings && (source_ != 0 || hasHeader) &&
                           !(hasHeader && source_ == 0 && namesColumn(list.header, ListColumn::Event));
        nameColumns(list);
        return list;
    }

private:
    static bool namesColumn(const TableRow& header, ListColumn meaning) {
        return std::ranges::any_of(header.cells, [&](const auto& cell) { return meaningOfHeader(cell) == meaning; });
    }

    bool findEnds() {
        for (source_ = 0; source_ < std::ssize(values_); ++source_) {
            double best = 0;
            for (int column = source_ + 1; column < std::ssize(values_) && filled_[source_]; ++column) {
                const auto& sources = values_[source_];
                const auto& targets = values_[column];
                const std::size_t shared = std::ranges::count_if(targets, [&](auto v) { return sources.contains(v); });
                const double overlap =
                    static_cast<double>(shared) / static_cast<double>(sources.size() + targets.size() - shared);
                if (filled_[column] && 2 * shared >= std::min(sources.size(), targets.size()) && overlap >= best) {
                    best = overlap;
                    target_ = column;
                }
            }
            if (best > 0) {
                return true;
            }
        }
        return false;
    }

    bool hasThirdColumnOfStates() const {
        const auto isState = [this](std::string_view cell) {
            const std::string name = parseLabel(cell).event;
            return values_[source_].contains(name) || values_[target_].contains(name);
        };
        for (int column = source_ + 1; column < std::ssize(values_); ++column) {
            if (column != target_ &&
                2 * std::ranges::count_if(values_[column], isState) >= std::ssize(values_[column])) {
                return true;
            }
        }
        return false;
    }

    bool holdsGuards(int column) const {
        return std::ranges::any_of(rows_, [&](const TableRow& row) {
            const std::string_view cell = row.at(column);
            return cell.size() > 2 && (cell.starts_with('[') || cell.find_first_of("<>") != std::string_view::npos ||
                                       cell.find("==") != std::string_view::npos);
        });
    }

    /// Writes the headers that the list reader knows over those that it does not.
    void nameColumns(GuessedList& list) const {
        std::vector<std::string>& cells = list.header.cells;
        std::map<int, std::string> named{{source_, "source"}, {target_, "target"}};
        const auto offer = [&](int column, ListColumn meaning, const char* word) {
            const bool isFree = !named.contains(column) && meaningOfHeader(cells[column]) == ListColumn::Other;
            if (isFree && !namesColumn(list.header, meaning)) {
                cells[column] = named[column] = word;
            }
        };
        cells[source_] = named[source_];
        cells[target_] = named[target_];
        for (int i = 1; i < std::ssize(cells); ++i) {
            const int column = (source_ + i) % static_cast<int>(cells.size());
            const bool hadHeader = !cells[column].empty();
            if (namesColumn(list.header, ListColumn::Event) && holdsGuards(column)) {
                offer(column, ListColumn::Guard, "guard");
            }
            offer(column, ListColumn::Event, "event");
            if (!hadHeader) {
                offer(column, ListColumn::Output, "output");
                offer(column, ListColumn::Action, "action");
                cells[column] = cells[column].empty() ? "number " + std::to_string(column + 1) : cells[column];
            }
        }
        list.assumption = "no headers name the source and the target, so columns are read by what they hold";
        for (const auto& [column, word] : named) {
            list.assumption +=
                (column == named.begin()->first ? ": " : ", ") + std::to_string(column + 1) + " as " + word;
        }
    }

    std::span<const TableRow> rows_;
    std::size_t width_ = 0; ///< of most rows
    std::size_t fullRows_ = 0;
    std::vector<std::set<std::string_view>> values_; ///< of each column
    std::vector<bool> filled_;
    int source_ = 0;
    int target_ = 0;
};

} // namespace

std::optional<GuessedList> guessTransitionList(std::span<const TableRow> rows) {
    return ColumnGuesser(rows).guess();
}

} // namespace pathfront::inline formats
