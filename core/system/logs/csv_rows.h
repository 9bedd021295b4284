#pragma once

#include "core/system/logs/log_fields.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

struct csv_parser;

namespace pathfront::inline system {

/// Cuts lines of CSV into cells.
class CsvRows {
public:
    explicit CsvRows(char delimiter);
    ~CsvRows();
    CsvRows(const CsvRows&) = delete;
    CsvRows& operator=(const CsvRows&) = delete;

    /// False if a quote is open, so that the row goes on in the next line.
    bool addLine(std::string_view line);

    /// Of the row that has just ended, without their margins.
    std::span<const std::string_view> cells() const { return cells_; }

private:
    std::unique_ptr<csv_parser> parser_;
    std::string text_;              ///< of all the row's cells
    std::vector<std::size_t> ends_; ///< of each one in there
    std::vector<std::string_view> cells_;
    bool hasEnded_ = true;
};

struct CsvHeader {
    char delimiter = ',';
    std::vector<std::string> headings;
    LogFields<std::size_t> columns;
};

/// Nothing unless the line has a heading `input`. Throws InputError for a heading that is there twice.
std::optional<CsvHeader> logHeaderIn(std::string_view line);

} // namespace pathfront::inline system
