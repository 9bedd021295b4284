#pragma once

#include "core/model/value.h"

#include <optional>

// What a study gives, as plain values.

namespace pathfront::inline study {

struct StudyTable {
    /// A number that is NaN could not be computed.
    using Entry = std::variant<std::string, double>;

    std::string name; ///< fit for a file's name
    std::string title;
    std::vector<std::string> columns;
    std::vector<std::vector<Entry>> rows;

    bool holdsNumbers(std::size_t column) const {
        return !rows.empty() && std::holds_alternative<double>(rows.front()[column]);
    }
};

/// A whole number as it is, any other with three decimals or, if it is tiny, two digits.
std::string printEntry(const StudyTable::Entry& entry);
/// A `table` environment that needs only the booktabs package.
std::string printLatex(const StudyTable& table);

struct StudyFigure {
    std::string name; ///< fit for a file's name
    std::string title;
    std::string svg;
};

struct StudyReport {
    StudyTable runs;                    ///< the raw measurements
    std::optional<StudyTable> moreRuns; ///< those of a side experiment
    std::vector<StudyTable> tables;
    std::vector<StudyFigure> figures;
    Value::Record summary; ///< beyond the tables
};

} // namespace pathfront::inline study
