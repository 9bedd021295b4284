#include "core/system/logs/csv_rows.h"

#include "core/model/input_error.h"

#include <csv.h>

#include <algorithm>

namespace pathfront::inline system {

CsvRows::CsvRows(char delimiter) : parser_(std::make_unique<csv_parser>()) {
    constexpr std::size_t kGrowth = std::size_t{1} << 16U; // of its buffer, at a time
    csv_init(parser_.get(), CSV_REPALL_NL);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(delimiter));
    csv_set_blk_size(parser_.get(), kGrowth);
}

CsvRows::~CsvRows() {
    csv_free(parser_.get());
}

bool CsvRows::addLine(std::string_view line) {
    if (hasEnded_) {
        text_.clear();
        ends_.clear();
    }
    const auto addCell = [](void* bytes, std::size_t size, void* self) {
        CsvRows& rows = *static_cast<CsvRows*>(self);
        rows.ends_.push_back(rows.text_.append(static_cast<const char*>(bytes), size).size());
    };
    const auto endRow = [](int /*terminator*/, void* self) { static_cast<CsvRows*>(self)->hasEnded_ = true; };
    for (const std::string_view part : {line, std::string_view("\n")}) {
        hasEnded_ = false;
        if (csv_parse(parser_.get(), part.data(), part.size(), addCell, endRow, this) != part.size()) {
            throw std::bad_alloc();
        }
    }
    cells_.clear();
    for (std::size_t i = 0; hasEnded_ && i < ends_.size(); ++i) {
        const std::size_t begin = i == 0 ? 0 : ends_[i - 1];
        cells_.push_back(withoutBlanks(std::string_view(text_).substr(begin, ends_[i] - begin)));
    }
    return hasEnded_;
}

std::optional<CsvHeader> logHeaderIn(std::string_view line) {
    std::optional<CsvHeader> widest;
    for (const char delimiter : {',', ';', '\t', '|'}) {
        CsvRows rows(delimiter);
        rows.addLine(line);
        CsvHeader header{delimiter, {rows.cells().begin(), rows.cells().end()}};
        std::string repeated;
        for (std::size_t column = 0; column < header.headings.size(); ++column) {
            if (!header.columns.offer(header.headings[column], column)) {
                repeated = header.headings[column];
            }
        }
        if (header.columns[LogField::Input] && !repeated.empty()) {
            throw InputError("two columns have the heading '" + repeated + "'");
        }
        if (header.columns[LogField::Input] && (!widest || header.headings.size() > widest->headings.size())) {
            widest = std::move(header);
        }
    }
    return widest;
}

} // namespace pathfront::inline system
