#pragma once

#include "core/system/logs/csv_rows.h"
#include "core/system/logs/signal_names.h"

namespace pathfront::inline system {

/// Writes a row of CSV as the line of JSON that says the same, so that a log's meaning is given once.
class RowTranslator {
public:
    RowTranslator(const Model& model, CsvHeader header);

    /// Empty for a blank row, and for the header if it comes again. It lasts until the next call. Throws InputError.
    std::string_view jsonFor(std::span<const std::string_view> cells);

private:
    std::string_view cellOf(LogField field) const;
    void beginField(LogField field);
    void appendInput(std::string_view input);
    void appendReset(std::string_view reset);

    CsvHeader header_;
    SignalNames inputs_;
    SignalNames outputs_;
    std::span<const std::string_view> cells_;
    std::string json_;
};

} // namespace pathfront::inline system
